"""Full screen for the hall, and stepping through a lesson."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gui.demos.registry import demo_named
from gui.spec.formula import typeset
from gui.spec.notes import formulas_named, notes_for
from gui.window.desk import Desk
from gui.window.documents import Documents
from gui.window.speaker import SpeakerWindow
from model.document import Position

_LULL = 250  # ms without a new picture, after which the next step is prepared


class _Curtain(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setStyleSheet("background: black")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setGeometry(0, 0, 16000, 16000)  # covers any window, through any resize
        self.hide()

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.hide()


class Presenter(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, documents: Documents) -> None:
        super().__init__()
        self._desk, self._documents = desk, documents
        self.curtain = _Curtain(desk.window)
        self.speaker = SpeakerWindow(desk, self.step)
        self._windowed = desk.window.windowState()
        self._bookmark = Position(0)
        self._lull = QTimer(self, singleShot=True, interval=_LULL)
        self._lull.timeout.connect(self._prepare_next)
        desk.canvas.answered.connect(self._follow)

    def present_lesson(self) -> None:
        """From where the lesson was left. With no lesson open, the built-in lecture."""
        if self._desk.session.document.steps:
            self._resume()
            self.present()
        else:
            self._documents.open_lecture(self.present)

    def present(self) -> None:
        desk = self._desk
        if not desk.canvas.presenting:
            self._windowed, desk.canvas.presenting = desk.window.windowState(), True
            self.changed.emit()
            desk.window.setFocus()  # hiding the lesson's panel would hand its focus to a control
            desk.window.showFullScreen()

    def leave(self) -> None:
        desk = self._desk
        if self.curtain.isVisible():
            self.curtain.hide()
        elif desk.canvas.presenting:
            desk.canvas.presenting = False
            self.changed.emit()
            desk.window.setWindowState(self._windowed)

    def blank(self) -> None:
        self.curtain.setVisible(self._desk.canvas.presenting and self.curtain.isHidden())
        self.curtain.raise_()

    def step(self, direction: int) -> None:
        session = self._desk.session
        if self.curtain.isVisible():
            self.curtain.hide()
        elif session.document.position is None:
            self._resume()
        elif position := session.document.neighbor(direction):
            if focused := self._desk.window.focusWidget():
                focused.clearFocus()  # what was being typed belongs to the step that is left
            session.go(session.document.at(position))

    def _resume(self) -> None:
        document = self._desk.session.document
        if document.steps and document.position is None:
            index = min(self._bookmark.step, len(document.steps) - 1)
            reveal = min(self._bookmark.reveal, len(document.steps[index].reveals) - 1)
            self._desk.session.go(document.at(Position(index, reveal)))

    def _follow(self) -> None:
        if position := self._desk.session.document.position:
            self._bookmark = position
            self._lull.start()

    def _prepare_next(self) -> None:
        """While the lecturer talks, compute what the next press will show."""
        desk, document = self._desk, self._desk.session.document
        if not (position := document.neighbor(1)):
            return
        step = document.steps[position.step]
        demo, state = demo_named(step.demo), step.at(position.reveal)
        notes = notes_for(demo.id, desk.look.language, demo.variant(state.settings))
        formulas = formulas_named(step.reveals[position.reveal].formula, notes, desk.look.language)
        theme = desk.look.theme

        def chores() -> Iterator[object]:
            yield from demo.model.run(state.settings)
            yield demo.figure(demo.model.solve(state.settings), state.view)
            yield from (typeset(line, theme) for line in formulas)

        desk.canvas.worker.in_spare_time(chores())
