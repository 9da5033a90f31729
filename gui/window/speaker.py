"""A second window, for the laptop's own screen: the notes, and what the next press brings."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from gui.spec.script import PLACEHOLDER
from gui.spec.text import tr
from gui.window.desk import Desk
from gui.window.headline import spoken
from gui.window.keys import trigger_by_twin
from gui.window.parts import button, filled, plain_label
from model.steps import worded


class SpeakerWindow(QWidget):
    def __init__(self, desk: Desk, step: Callable[[int], None]) -> None:
        # It has no parent, or the window manager would keep it over the full-screen lecture.
        super().__init__()
        self._desk, look = desk, desk.look
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        look.bind(self.setWindowTitle, tr("Speaker's notes"))
        self.place, self.headline, self.coming = (
            plain_label("quiet"),
            plain_label("lead"),
            plain_label(),
        )
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setObjectName("script")
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        look.describe(self.notes, tr("Speaker's notes"), tr("Speaker's notes"))
        back = button(look, tr("Back"), tr("Previous (Page Up)"), lambda: step(-1))
        forward = button(look, tr("Next"), tr("Next (Page Down)"), lambda: step(1))
        row = filled(QHBoxLayout(), back, forward, spacing=8)
        filled(
            QVBoxLayout(self),
            self.place,
            self.headline,
            self.notes,
            self.coming,
            row,
            margin=16,
            spacing=10,
        )
        self.resize(640, 520)
        for signal in (desk.canvas.answered, desk.session.changed, look.changed):
            signal.connect(self.display)

    def present(self) -> None:
        others = [
            screen
            for screen in QGuiApplication.screens()
            if screen is not self._desk.window.screen()
        ]
        if others and self.isHidden():
            self.move(others[0].availableGeometry().center() - self.rect().center())
        self.show()
        self.raise_()
        self.display()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        trigger_by_twin(self, event)

    def display(self) -> None:
        if self.isHidden():
            return
        desk, say = self._desk, self._desk.look.say
        document = desk.session.document
        place, headline, notes = say(tr("No step is open")), "", ""
        if document.step and document.position:
            place = say(
                tr(
                    "Step {number} of {count}",
                    number=document.position.step + 1,
                    count=len(document.steps),
                )
            )
            headline = spoken(
                document.step.reveals[document.position.reveal].headline, desk.canvas, desk.look
            )
            notes = spoken(document.step.notes, desk.canvas, desk.look)
        coming = say(tr("This is the end"))
        if position := document.neighbor(1):
            words = worded(
                document.steps[position.step].reveals[position.reveal].headline, desk.look.language
            )
            coming = say(tr("Next: {headline}", headline=PLACEHOLDER.sub("…", words)))
        self.place.setText(place)
        self.headline.setText(headline)
        self.coming.setText(coming)
        if notes != self.notes.toPlainText():
            self.notes.setPlainText(notes)
