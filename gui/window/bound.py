"""A widget for each kind of control, bound to the session."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gui.spec import controls
from gui.window.canvas import Canvas
from gui.window.keys import trigger
from gui.window.look import Look, as_tip
from gui.window.matrix import Cell, MatrixTable
from gui.window.numbers import NumberBox, Track
from gui.window.parts import button, filled, plain_label
from model.settings import fields
from model.state import State


class Bound(QWidget):
    label: QLabel | None = None

    def __init__(self, control: controls.Control, canvas: Canvas, look: Look) -> None:
        super().__init__()
        self.control, self.canvas, self.session, self.look = control, canvas, canvas.session, look
        self._demo = self.session.demo

    def display(self, state: State[Any]) -> None:
        """Show the state without causing an edit."""

    def _set(self, value: object, run: object = None) -> None:
        # A drag, or a half-typed number, can outlive its demo when the clicker is pressed.
        if self._demo is self.session.demo:
            self.session.edit(self.session.state.changed(**{self.control.name: value}), run)

    def _label(self) -> QLabel:
        label = self.label = plain_label()
        self.look.bind(label.setText, self.control.label)
        self.look.bind(lambda words: label.setToolTip(as_tip(words)), self.control.tip)
        return label

    def _describe(self, widget: QWidget) -> None:
        self.look.describe(widget, self.control.label, self.control.tip)


class BoundNumber(Bound):
    def __init__(
        self, control: controls.Slider | controls.Number, canvas: Canvas, look: Look
    ) -> None:
        super().__init__(control, canvas, look)
        field = fields(self.session.state.settings)[control.name]
        slid = control if isinstance(control, controls.Slider) else None
        self.box = NumberBox(look, field, slid.decimals if slid else 0)
        self.box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.box.valueChanged.connect(self._set)
        self._describe(self.box)
        column = filled(
            QVBoxLayout(self), filled(QHBoxLayout(), self._label(), self.box, spacing=4)
        )
        self.track = Track(field, slid.decimals, log=slid.log) if slid else None
        if self.track:
            self._describe(self.track)
            self.track.valueChanged.connect(self._slide)
            self.track.sliderPressed.connect(canvas.begin_drag)
            self.track.sliderReleased.connect(canvas.end_drag)
            canvas.moved_on.connect(self.track.let_go)
            column.addWidget(self.track)

    def _slide(self, notch: int) -> None:
        assert self.track
        self._set(self.track.number_at(notch), self if self.track.isSliderDown() else None)

    def display(self, state: State[Any]) -> None:
        value = getattr(state.settings, self.control.name)
        self.box.show_value(value)
        if self.track:
            self.track.show_value(value)


class _Menu(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.view().installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """An open list takes all keys, but the clicker's must still step."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp)
        ):
            self.hidePopup()
            trigger(self.window(), QKeySequence(event.key()))
            return True
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the side panel must not swap the data


class BoundChoice(Bound):
    def __init__(self, control: controls.Choice, canvas: Canvas, look: Look) -> None:
        super().__init__(control, canvas, look)
        self.menu, self._values = _Menu(), list(control.options)
        self.menu.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.menu.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for index, text in enumerate(control.options.values()):
            self.menu.addItem("")
            look.bind(partial(self.menu.setItemText, index), text)
        self.menu.activated.connect(lambda index: self._set(self._values[index]))
        self._describe(self.menu)
        filled(QVBoxLayout(self), self._label(), self.menu, spacing=3)

    def display(self, state: State[Any]) -> None:
        self.menu.setCurrentIndex(self._values.index(getattr(state.settings, self.control.name)))


class BoundCheck(Bound):
    def __init__(
        self, control: controls.Toggle | controls.Show, canvas: Canvas, look: Look
    ) -> None:
        super().__init__(control, canvas, look)
        self.check = QCheckBox()
        self.check.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        look.bind(self.check.setText, control.label)
        self._describe(self.check)
        self.check.clicked.connect(self._switch)
        filled(QVBoxLayout(self), self.check)

    def _switch(self, on: bool) -> None:
        state = self.session.state
        if isinstance(self.control, controls.Show):
            self.session.edit(state.with_view(state.view.toggled(self.control.name, on)))
        else:
            self._set(on)

    def display(self, state: State[Any]) -> None:
        name, layer = self.control.name, isinstance(self.control, controls.Show)
        self.check.setChecked(name in state.view.layers if layer else getattr(state.settings, name))


class BoundButton(Bound):
    def __init__(self, control: controls.Button, canvas: Canvas, look: Look) -> None:
        super().__init__(control, canvas, look)
        session = self.session
        self.button = button(
            look, control.label, control.tip, lambda: session.edit(control.apply(session.state))
        )
        filled(QVBoxLayout(self), self.button)


class BoundPlay(Bound):
    """Any other change, or a second press, stops it. The whole play is one undo step."""

    def __init__(self, control: controls.Play, canvas: Canvas, look: Look) -> None:
        super().__init__(control, canvas, look)
        self._play = control
        self._frames: Iterator[State[Any]] = iter(())
        self._expected: object = None
        self._timer = QTimer(self, interval=round(1000 * control.seconds))
        self._timer.timeout.connect(self._advance)
        self.button = button(look, control.label, control.tip, self._press)
        self.button.setCheckable(True)
        filled(QVBoxLayout(self), self.button)

    def _press(self) -> None:
        if self._timer.isActive():
            self._stop()
            return
        self._frames, self._expected = (
            iter(self._play.frames(self.session.state)),
            self.session.document,
        )
        self._timer.start()
        self._advance()

    def _advance(self) -> None:
        if self.session.document is not self._expected:
            self._stop()
        elif self.canvas.settled:
            if (state := next(self._frames, None)) is None:
                self._stop()
                return
            self.session.edit(state, self._frames)
            self._expected = self.session.document

    def _stop(self) -> None:
        self._timer.stop()
        self.button.setChecked(False)


class BoundMatrix(Bound):
    def __init__(self, control: controls.Matrix, canvas: Canvas, look: Look) -> None:
        super().__init__(control, canvas, look)
        self._matrix = control
        self.table = MatrixTable(look, fields(self.session.state.settings)[control.name])
        self.table.entered.connect(self._enter)
        filled(QVBoxLayout(self), self._label(), self.table, spacing=3)

    def display(self, state: State[Any]) -> None:
        settings = state.settings
        self.table.display(self._matrix.values(settings), self._matrix.headings(settings))

    def _enter(self, cell: Cell, value: float) -> None:
        if self._demo is not self.session.demo:
            return
        rows = [list(values) for values in self._matrix.values(self.session.state.settings)]
        rows[cell[0]][cell[1]] = value
        self._set(tuple(tuple(values) for values in rows))


def bound(control: controls.Control, canvas: Canvas, look: Look) -> Bound:
    match control:
        case controls.Slider() | controls.Number():
            return BoundNumber(control, canvas, look)
        case controls.Choice():
            return BoundChoice(control, canvas, look)
        case controls.Toggle() | controls.Show():
            return BoundCheck(control, canvas, look)
        case controls.Button():
            return BoundButton(control, canvas, look)
        case controls.Play():
            return BoundPlay(control, canvas, look)
        case controls.Matrix():
            return BoundMatrix(control, canvas, look)
    raise TypeError(control)
