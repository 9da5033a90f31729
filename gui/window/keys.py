"""Shortcuts that work under a Russian keyboard layout too."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

_SAME_KEY = dict(zip("QWERTYUIOPASDFGHJKLZXCVBNM.", "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬЮ", strict=True))


def sequences(*keys: str) -> list[QKeySequence]:
    """Each key, and then its Cyrillic twin."""
    twins = []
    for key in keys:
        modifiers, plus, last = key.rpartition("+")
        if last in _SAME_KEY:
            twins.append(modifiers + plus + _SAME_KEY[last])
    return [QKeySequence(key) for key in (*keys, *twins)]


def takes_arrows(focused: QWidget | None) -> bool:
    """Whether a control is being edited. A slider that was only dragged with the mouse is not."""
    if isinstance(focused, QAbstractSpinBox | QLineEdit | QPlainTextEdit):
        return True
    by_keyboard = QApplication.mouseButtons() == Qt.MouseButton.NoButton
    window = focused.window() if focused else None
    return (
        by_keyboard
        and window is not None
        and window.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    )
