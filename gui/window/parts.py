"""Small widgets that several parts of the window are built from."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QPushButton, QWidget

from gui.plot.items import symbol_path
from gui.spec.text import Text
from gui.spec.theme import STYLES, Role, Theme
from gui.window.look import Look


def filled[L: QBoxLayout](
    layout: L, *items: QWidget | QLayout | None, margin: int = 0, spacing: int = 0
) -> L:
    """None among the items is stretchable space."""
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def pane(name: str = "") -> QWidget:
    widget = QWidget()
    widget.setObjectName(name)
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    return widget


def plain_label(name: str = "", *, wrap: bool = True) -> QLabel:
    """Its text is never taken for HTML."""
    label = QLabel()
    label.setObjectName(name)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    return label


def button(
    look: Look, text: Text, tip: Text, action: Callable[[], object], name: str = ""
) -> QPushButton:
    widget = QPushButton()
    widget.setObjectName(name)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    look.bind(widget.setText, text)
    look.describe(widget, text, tip)
    widget.clicked.connect(lambda: action())  # noqa: PLW0108 - drops Qt's `checked`
    return widget


@cache
def marker_icon(theme: Theme, role: Role) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(32, 34)
        painter.scale(42, 42)
        painter.fillPath(symbol_path(STYLES[role].symbol), QColor(*theme.color(role)))
    return QIcon(pixmap)


class Fold(QPushButton):
    """A heading that shows or hides its body."""

    def __init__(self, look: Look, title: Text, tip: Text, body: QWidget, *, opened: bool) -> None:
        super().__init__()
        self.body, self._title, self._look = body, title, look
        self.setObjectName("fold")
        self.setCheckable(True)
        self.setChecked(opened)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        look.describe(self, title, tip)
        look.bind(lambda _words: self._retitle(), title)
        self.toggled.connect(self._unfold)
        if not opened:
            body.hide()

    def _unfold(self, opened: bool) -> None:
        self.body.setVisible(opened)
        self._retitle()

    def _retitle(self) -> None:
        self.setText(f"{'▾' if self.isChecked() else '▸'} {self._look.say(self._title)}")
