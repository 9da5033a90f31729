"""The process around the window: fonts, the collector, signals, and errors that nobody caught."""

import logging
import signal
import socket
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QSocketNotifier, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

from gui.demos.lessons import LECTURE
from gui.plot.collector import GuiThreadCollector
from gui.scene.fonts import FAMILY, font_file
from gui.spec.text import Language
from gui.window.failures import describe, log
from gui.window.main_window import MainWindow
from gui.window.preferences import data_folder
from resources import FOLDER


def prepare(application: QApplication) -> object:
    """Keep what this returns for as long as the application runs."""
    application.setApplicationName("Decision Lab")
    application.setStyle("Fusion")
    for bold in (False, True):
        QFontDatabase.addApplicationFont(str(font_file(bold)))
    application.setFont(QFont(FAMILY))
    application.setWindowIcon(QIcon(str(FOLDER / "icon.svg")))
    # While another thread computes, this one waits so long for the interpreter at each call.
    sys.setswitchinterval(0.0005)
    return GuiThreadCollector(interval=1.0)


def run(file: str | None, language: Language | None) -> int:
    application = QApplication(sys.argv[:1])
    collector = prepare(application)
    folder = data_folder()
    _log_to(folder)
    window = MainWindow(folder, language)
    sys.excepthook = lambda _kind, error, _trace: window.tab.banner.warn(describe(error))
    window.setGeometry(window.screen().availableGeometry())
    window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    if file == LECTURE:
        window.documents.open_lecture()
    elif file:
        window.documents.open(Path(file), preview=False)
    window.documents.recovery.offer()
    wakeup = _close_on_signals(window)
    status = application.exec()
    window.shut_down(keep_work=True)
    del collector, wakeup
    return status


def _log_to(folder: Path) -> None:
    with suppress(OSError):  # errors then go to standard error
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            folder / "errors.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)


def _close_on_signals(window: MainWindow) -> object:
    """Python hears a signal only when it runs, so a socket wakes it: no timer ticks while idle."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda _number, _frame: None)
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(lambda: (reader.recv(1), QApplication.exit(0)))
    return reader, writer, notifier
