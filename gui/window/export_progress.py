"""A strip over the plots for each export under way. It takes no focus and moves nothing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from gui.spec.text import Text, tr
from gui.window.look import Look
from gui.window.parts import filled, plain_label


class ExportProgress(QWidget):
    def __init__(
        self, look: Look, plots: QWidget, what: Text, cancel: Callable[[], object]
    ) -> None:
        super().__init__(plots)
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        label = plain_label(wrap=False)
        label.setText(
            plots.fontMetrics().elidedText(
                look.say(what), Qt.TextElideMode.ElideMiddle, plots.width() // 3
            )
        )
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(look.say(what))
        self.bar.setFixedWidth(8 * look.em)
        name, tip = tr("Cancel"), tr("Stop this export and write nothing")
        self.cancel = look.described(QPushButton(look.say(name)), name, tip)
        self.cancel.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.cancel.clicked.connect(lambda: cancel())  # noqa: PLW0108 - drops Qt's `checked`
        filled(QHBoxLayout(self), label, self.bar, self.cancel, margin=5, spacing=10)
        self.show()

    def advance(self, progress: float) -> None:
        self.bar.setValue(max(self.bar.value(), round(100 * progress)))

    def place(self, row: int, right: int) -> None:
        self.adjustSize()
        self.move(right - self.width(), row * self.height())
        self.raise_()
