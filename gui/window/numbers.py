"""Widgets for one bounded number."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QStyle

from gui.spec.text import format_number
from gui.window.look import Look
from model.settings import Field

_NOTCHES = 2000


class NumberBox(QDoubleSpinBox):
    """Takes a decimal point or a comma in either language."""

    def __init__(self, look: Look, field: Field, decimals: int) -> None:
        self._look, self._spec = look, f".{0 if field.whole else decimals}f"
        super().__init__()
        assert field.low is not None
        assert field.high is not None
        self.setObjectName("value")
        self.setDecimals(0 if field.whole else max(decimals, 6))
        self.setRange(field.low, field.high)
        self.setSingleStep(1 if field.whole else 10**-decimals)
        self.setKeyboardTracking(False)
        self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: float) -> None:
        if value != self.value() or self.text() != self.textFromValue(value):
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def textFromValue(self, value: float) -> str:
        text = format_number(value, self._spec, self._look.language)
        # Qt reads the text back on leaving the box, so it must not round a finer value.
        return (
            text
            if _parsed(text) == value
            else format_number(value, ".6f", self._look.language).rstrip("0")
        )

    def valueFromText(self, text: str) -> float:
        value = _parsed(text)
        return self.value() if value is None else min(max(value, self.minimum()), self.maximum())

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if _parsed(text) is not None:
            return QValidator.State.Acceptable, text, position
        begun = not text.strip("-−+., ")
        return QValidator.State.Intermediate if begun else QValidator.State.Invalid, text, position

    def fixup(self, _text: str) -> str:
        return self.textFromValue(self.value())

    def sizeHint(self) -> QSize:
        texts = (format(bound, self._spec) for bound in (self.minimum(), self.maximum()))
        width = self.fontMetrics().horizontalAdvance("0" * max(3, *map(len, texts)))
        return QSize(width + 14, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clearFocus()  # gives the digits, the arrows and Undo back to the window

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the side panel


def _parsed(text: str) -> float | None:
    try:
        value = float(text.replace(",", ".").replace("−", "-").replace(" ", ""))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


class Track(QSlider):
    """A slider over a field's range. A press anywhere on it takes the knob there."""

    def __init__(self, field: Field, decimals: int, *, log: bool) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        assert field.low is not None
        assert field.high is not None
        self._low, self._high, self._log = field.low, field.high, log
        self._decimals = 0 if field.whole else decimals
        self._shift = 0.0 if field.low > 0 else 10.0**-self._decimals - field.low
        self.number = field.low
        self.setRange(0, _NOTCHES)
        self.setPageStep(_NOTCHES // 10)
        self.setSingleStep(_NOTCHES // 100)

    def show_value(self, value: float) -> None:
        self.number = value
        low, here, high = (self._spread(v) for v in (self._low, value, self._high))
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(round(_NOTCHES * (here - low) / (high - low)))
            self.blockSignals(False)

    def number_at(self, notch: int) -> float:
        low, high = self._spread(self._low), self._spread(self._high)
        spread = low + (high - low) * notch / _NOTCHES
        value = math.exp(spread) - self._shift if self._log else spread
        if self._log and self._decimals == 0 and value > 300 and notch < _NOTCHES:
            return round(value, 1 - int(math.log10(value)))  # 1,200 reads better than 1,187
        return round(value, self._decimals)

    def _spread(self, value: float) -> float:
        return math.log(value + self._shift) if self._log else value

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow always reaches the next value, however many notches away it is."""
        keys = Qt.Key
        ways = {keys.Key_Right: 1, keys.Key_Up: 1, keys.Key_Left: -1, keys.Key_Down: -1}
        way = ways.get(Qt.Key(event.key()))
        if way is None:
            super().keyPressEvent(event)
            return
        notch = self.value() + way * (1 if self._decimals == 0 else self.singleStep())
        while 0 < notch < _NOTCHES and (self.number_at(notch) - self.number) * way <= 0:
            notch += way
        self.setValue(notch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            knob = self.height() - 4
            place = round(event.position().x()) - knob // 2
            self.setValue(QStyle.sliderValueFromPosition(0, _NOTCHES, place, self.width() - knob))

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.let_go()

    def let_go(self) -> None:
        if self.isSliderDown():
            self.setSliderDown(False)
            self.show_value(self.number)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
