"""A real 1920×1080 window, and the time from an input event to its painted frame."""

import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from gui.window.application import prepare
from tests.driver import User


@cache
def application():
    instance = QApplication()
    return instance, prepare(instance)


@contextmanager
def lecturer():
    application()
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder), size=(1920, 1080))
        yield user
        user.leave()


def idle(seconds, until=None):
    """In Qt's own loop, as the app waits: polling would take the interpreter from the worker."""
    loop, timer = QEventLoop(), QTimer(singleShot=True, interval=round(1000 * seconds))
    timer.timeout.connect(loop.quit)
    if until:
        until.connect(loop.quit)
    timer.start()
    loop.exec()
    if until:
        until.disconnect(loop.quit)


def time_to_frame(user, event):
    """To the first picture of the new state; a long job's later ones are not waited for.

    None if the event changed nothing.
    """
    canvas, before = user.canvas, user.session.document
    start = time.perf_counter()
    event()
    if user.session.document is before:
        return None
    while (
        canvas.answer.request.state != user.session.state
        or canvas.answer.request.demo is not user.session.demo
    ):
        idle(60, canvas.answered)
    for _ in range(2):  # the scene marks what is stale; then the window paints it
        QApplication.processEvents()
    assert not canvas.answer.failure
    return time.perf_counter() - start
