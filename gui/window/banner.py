"""A quiet line for messages, at the foot of the tab. It never blocks, and never moves the plots."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gui.spec.text import Text, symbols, tr
from gui.window.look import Look
from gui.window.parts import button, filled, plain_label

_NEWS_SECONDS = 5


class Banner(QWidget):
    def __init__(self, look: Look, parent: QWidget) -> None:
        super().__init__(parent)
        self._look = look
        self.message: Text | None = None
        self._remark: Text | None = None
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.label = plain_label()
        close = button(look, symbols("✕"), tr("Close this message"), self.clear, "flat")
        row = filled(QHBoxLayout(self), self.label, close, spacing=8)
        row.setContentsMargins(12, 3, 4, 3)
        row.setStretch(0, 1)
        self._timer = QTimer(self, singleShot=True, interval=1000 * _NEWS_SECONDS)
        self._timer.timeout.connect(self.clear)
        self.hide()

    def warn(self, message: Text) -> None:
        """Stays until it is closed."""
        self.message = message
        self._timer.stop()
        self.display()

    def tell(self, message: Text) -> None:
        """Goes by itself."""
        self.warn(message)
        self._timer.start()

    def remark(self, message: Text) -> None:
        """About what is on screen: stays until it is closed, or that is left."""
        self.warn(message)
        self._remark = message

    def move_on(self) -> None:
        if self.message and self.message is self._remark:
            self.clear()

    def clear(self) -> None:
        self.message = None
        self.display()

    def display(self) -> None:
        self.setVisible(self.message is not None)
        if self.message and (parent := self.parentWidget()):
            words = self._look.say(self.message)
            self.label.setText(words[:1].upper() + words[1:])
            height = self.heightForWidth(parent.width())
            self.setGeometry(0, parent.height() - height, parent.width(), height)
            self.raise_()
