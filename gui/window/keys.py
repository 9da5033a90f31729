"""Shortcuts that work under a Russian keyboard layout too."""

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

_SAME_KEY = dict(
    zip(map(ord, "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬЮ"), "QWERTYUIOPASDFGHJKLZXCVBNM.", strict=True)
)


def trigger_by_twin(window: QWidget, event: QKeyEvent) -> None:
    """For a key that nothing took: if it is Cyrillic, do what the Latin on the same key does.

    Qt does this itself on some systems, where a second shortcut would be ambiguous with the first.
    """
    if latin := _SAME_KEY.get(event.key()):
        trigger(window, QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(latin)))))


def trigger(window: QWidget, keys: QKeySequence) -> None:
    for action in window.actions():
        if keys in action.shortcuts():
            action.trigger()


def takes_arrows(focused: QWidget | None) -> bool:
    """Whether a control is being edited. A slider that was only dragged with the mouse is not."""
    if isinstance(focused, QAbstractSpinBox | QLineEdit | QPlainTextEdit):
        return True
    by_keyboard = QApplication.mouseButtons() == Qt.MouseButton.NoButton
    window = focused.window() if focused and not focused.isWindow() else None
    return (
        by_keyboard
        and window is not None
        and window.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    )
