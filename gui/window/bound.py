"""A widget for each kind of control, bound to the session."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gui.spec import controls
from gui.spec.text import tr
from gui.window.canvas import Canvas
from gui.window.keys import trigger
from gui.window.look import Look, as_tip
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
        self._field = fields(self.session.state.settings)[control.name]
        self._grid = QGridLayout()
        self._grid.setSpacing(2)
        self.cells: dict[tuple[int, int], NumberBox] = {}
        self._headings: dict[tuple[int, int], QLabel] = {}
        self._shown: object = None
        self._column = filled(QVBoxLayout(self), self._label(), self._grid, spacing=3)

    def display(self, state: State[Any]) -> None:
        rows = self._matrix.values(state.settings)
        names = [self.look.say(name) for name in self._matrix.headings(state.settings)]
        if self._shown == (rows, names, self.look.language):
            return
        self._shown = rows, names, self.look.language
        # Or else the whole side panel is laid out again for each cell that appears.
        self._column.setEnabled(False)
        for index in range(len(self._headings) // 2, len(rows)):
            self._grow(index)
        for (row, column), cell in self.cells.items():
            cell.setVisible(max(row, column) < len(rows))
            if max(row, column) < len(rows):
                cell.show_value(rows[row][column])
                what = tr("truly {row}, called {column}", row=names[row], column=names[column])
                cell.setAccessibleName(self.look.say(what))
                cell.setToolTip(as_tip(self.look.say(what)))
        letters = {2: 7, 3: 4, 4: 3}.get(len(rows), 1)
        for place, heading in self._headings.items():
            index = max(place) - 1
            heading.setVisible(index < len(rows))
            if index < len(rows):
                heading.setText(names[index][:letters] if letters > 1 else str(index + 1))
                heading.setToolTip(as_tip(names[index]))
        self._column.setEnabled(True)
        self._column.invalidate()

    def _grow(self, last: int) -> None:
        for place in ((0, last + 1), (last + 1, 0)):
            heading = self._headings[place] = plain_label("quiet", wrap=False)
            self._grid.addWidget(heading, *place, Qt.AlignmentFlag.AlignCenter)
        for row, column in {(last, n) for n in range(last + 1)} | {(n, last) for n in range(last)}:
            cell = self.cells[row, column] = NumberBox(self.look, self._field, 0)
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.valueChanged.connect(partial(self._enter, row, column))
            self._grid.addWidget(cell, row + 1, column + 1)
        order = [self.cells[place] for place in sorted(self.cells)]
        for before, after in itertools.pairwise(order):
            QWidget.setTabOrder(before, after)

    def _enter(self, row: int, column: int, value: float) -> None:
        if self._demo is not self.session.demo:
            return
        rows = [list(values) for values in self._matrix.values(self.session.state.settings)]
        rows[row][column], self._shown = value, None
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
