"""The line that states the point of a lesson's step."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gui.scene.fonts import fitted
from gui.spec.script import PLACEHOLDER, filled_in
from gui.spec.text import symbols, tr
from gui.spec.theme import Role
from gui.window.canvas import Canvas
from gui.window.look import Look
from gui.window.parts import button, filled, plain_label
from model.steps import Wording


def spoken(wording: Wording, canvas: Canvas, look: Look) -> str:
    """With the numbers of the picture on screen, or dots while that is of something else."""
    answer = canvas.answer
    if answer is None or answer.request.demo is not canvas.session.demo:
        return PLACEHOLDER.sub("…", filled_in(wording, look.language, {}))
    numbers: Mapping[str, object] = answer.request.state.settings.public() | dict(answer.readouts)
    return filled_in(wording, look.language, numbers)


class Headline(QWidget):
    """Two lines high whatever it says, so that the plots hold still from press to press."""

    stepped = Signal(object)  # 1 or −1
    left = Signal()

    def __init__(self, canvas: Canvas, look: Look) -> None:
        super().__init__()
        self._canvas, self._look = canvas, look
        self.text = ""
        self.counter = plain_label("quiet", wrap=False)
        self.counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.back = button(
            look, symbols("❮"), tr("Previous (Page Up)"), lambda: self.stepped.emit(-1), "flat"
        )
        self.next = button(
            look, symbols("❯"), tr("Next (Page Down)"), lambda: self.stepped.emit(1), "flat"
        )
        self.leave = button(look, symbols("✕"), tr("Leave the full screen"), self.left.emit, "flat")
        filled(QHBoxLayout(self), None, self.back, self.counter, self.next, self.leave, margin=4)
        canvas.answered.connect(self._reword)

    def display(self) -> None:
        canvas = self._canvas
        self.setVisible(canvas.presenting or canvas.session.document.step is not None)
        document = canvas.session.document
        self.leave.setVisible(canvas.presenting)
        self.counter.setFixedWidth(round(4.2 * self._look.em))
        for widget, direction in ((self.back, -1), (self.next, 1)):
            widget.setVisible(document.step is not None)
            widget.setEnabled(document.neighbor(direction) is not None)
        self.setFixedHeight(round(2.9 * self._size()))
        # New words wait for their picture, so that they never show the old one's numbers.
        if canvas.answer and canvas.answer.request.state == canvas.session.state:
            self._reword()

    def _size(self) -> float:
        return self._look.em * (1.75 if self._canvas.presenting else 1.15)

    def _reword(self) -> None:
        session = self._canvas.session
        text, counter = self._look.say(session.demo.title), ""
        if position := session.document.position:
            step = session.document.steps[position.step]
            text = spoken(step.reveals[position.reveal].headline, self._canvas, self._look)
            counter = f"{position.step + 1}/{len(session.document.steps)}"
            if len(step.reveals) > 1:
                counter += "\n" + ("●" * (position.reveal + 1)).ljust(len(step.reveals), "○")
        self.counter.setText(counter)
        if text != self.text:
            self.text = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, em = self._look.theme, self._look.em
        margin, corner = em, 11 * em
        lines, size = fitted(
            self.text, self._size(), 0.97 * (self.width() - margin - corner), 2, True
        )
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(*theme.paper))
            painter.fillRect(
                0, self.height() - 1, self.width(), 1, QColor(*theme.tint(Role.MUTED, 0.36))
            )
            font = self.font()
            font.setPixelSize(int(size))
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor(*theme.ink))
            painter.drawText(
                self.rect().adjusted(margin, 0, 0, 0),
                Qt.AlignmentFlag.AlignVCenter,
                "\n".join(lines),
            )
