"""The thread that answers gestures: one job running, one waiting."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Event, Lock
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from gui.scene.compose import compose, figure_of
from gui.scene.marks import Page, Scene
from gui.spec.demo import AnyDemo
from gui.spec.figure import Figure, Image
from gui.spec.text import Text
from gui.window.failures import describe
from model.runs import Readouts
from model.state import State

_PARTIAL_EVERY = 0.15  # seconds between the pictures of an unfinished job
_PAINTING = 0.02  # the longest that a job stands aside while its picture is painted


@dataclass(frozen=True)
class Request:
    demo: AnyDemo
    state: State[Any]
    page: Page


@dataclass(frozen=True)
class Answer:
    """A scene, or else a failure, with the request that it was computed from."""

    request: Request
    scene: Scene | None
    readouts: Readouts
    progress: float = 1.0
    failure: Text | None = None


class Worker(QObject):
    answered = Signal(object)  # on the GUI thread
    _computed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1, "worker")
        self._lock = Lock()
        self._waiting: Request | None = None
        self._closed = False
        self._may_go_on = Event()
        self._computed.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def ask(self, request: Request) -> None:
        """Replace the waiting request. GUI thread."""
        with self._lock:
            idle, self._waiting = self._waiting is None, request
        self.go_on()
        if idle and not self._closed:
            self._thread.submit(self._serve)

    def go_on(self) -> None:
        """The last picture is painted, or is no longer wanted."""
        self._may_go_on.set()

    def in_spare_time(self, chores: Iterator[object]) -> None:
        """Work through `chores` until a request comes."""

        def work() -> None:
            with suppress(Exception):  # it will fail again, and be reported, when it is asked for
                for _ in chores:
                    if self._waiting or self._closed:
                        return

        if not self._closed:
            self._thread.submit(work)

    def close(self) -> None:
        """Returns once the chunk in hand is finished."""
        self._closed = True
        self._thread.shutdown(cancel_futures=True)

    def _deliver(self, answer: Answer) -> None:
        if not self._closed:
            self.answered.emit(answer)

    def _serve(self) -> None:
        with self._lock:
            request, self._waiting = self._waiting, None
        assert request
        try:
            self._compute(request)
        except Exception as error:  # the lecture goes on, whatever broke
            self._computed.emit(Answer(request, None, {}, failure=describe(error)))

    def _compute(self, request: Request) -> None:
        demo, state = request.demo, request.state
        due, shown = time.monotonic(), False
        for stage in demo.model.run(state.settings):
            # A superseded job still shows one picture, or a long drag would show none at all.
            if self._closed or (shown and self._waiting):
                return
            if stage.progress >= 1 or time.monotonic() >= due:
                figure = figure_of(demo, stage.value, state)
                for page, progress in _passes(figure, request.page, stage.progress):
                    scene = compose(figure, state.view, page)
                    self._may_go_on.clear()
                    self._computed.emit(Answer(request, scene, stage.value.readouts, progress))
                    # Painting takes twice as long if it must share the interpreter.
                    if progress < 1 and not self._waiting:
                        self._may_go_on.wait(_PAINTING)
                    if self._waiting or self._closed:
                        return
                due, shown = time.monotonic() + _PARTIAL_EVERY, True


def _passes(figure: Figure, page: Page, progress: float) -> Iterator[tuple[Page, float]]:
    """Shading that needs every pixel is shown coarse first."""
    layers = (layer for panel in figure.panels for layer in panel.layers)
    if not page.draft and any(isinstance(x, Image) and x.coarse == 1 for x in layers):
        yield replace(page, draft=True), min(progress, 0.99)
    yield page, progress
