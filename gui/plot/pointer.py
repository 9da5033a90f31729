"""The mouse, and the keyboard in its place, turned into gestures."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsPathItem

from gui.plot.items import path_of
from gui.plot.view import SceneView
from gui.scene.marks import SHAPES, Plot, segments
from gui.spec.editing import BRUSH
from gui.spec.frame import Frame
from gui.spec.gesture import GRIP, Gesture, Tool
from gui.spec.theme import Color
from model.arrays import Floats

_Key, _Cursor, _Modifier = Qt.Key, Qt.CursorShape, Qt.KeyboardModifier
_ARROWS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


class PlotView(SceneView):
    pressed = Signal()
    gestured = Signal(object)  # a Gesture: at the press, at each move, and finished
    zoomed = Signal(object)  # (Frame, factor, x, y)
    resized = Signal()

    def __init__(self, paper: Color) -> None:
        super().__init__(paper)
        self.tool, self.label = Tool.ADD, 0
        self._gesture: Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self._aim = np.zeros(2)  # the keyboard's pointer
        self._sight = QGraphicsPathItem()
        self._sight.setZValue(2)
        self.scene().addItem(self._sight)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)

    def _plot_at(self, place: Floats) -> Plot | None:
        plots = self.shown.plots if self.shown else ()
        return next((p for p in plots if p.frame.box.holds(place[0], place[1], margin=2)), None)

    def _begin(self, place: Floats, tool: Tool, *, secondary: bool, shift: bool) -> None:
        plot = self._plot_at(place)
        if plot and not self._gesture:
            trail = _within(plot.frame, place)[None]
            self._gesture = Gesture(plot.frame, trail, tool, self.label, secondary, shift)
            self.pressed.emit()
            self.gestured.emit(self._gesture)

    def _carry(self, place: Floats) -> None:
        if gesture := self._gesture:
            if gesture.tool is not Tool.PAN:
                place = _within(gesture.frame, place)
            self._gesture = replace(gesture, trail=np.vstack([gesture.trail, place]))
            self.gestured.emit(self._gesture)

    def _finish(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            self.gestured.emit(replace(gesture, finished=True))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == event.button():
            self._finish()  # a release can be lost to a dialog or to another window
        if self._gesture:
            return
        if focused := self.window().focusWidget():
            focused.clearFocus()
        self._button, modifiers = event.button(), event.modifiers()
        pans = self._button == Qt.MouseButton.MiddleButton or modifiers & _Modifier.ControlModifier
        self._begin(
            _place(event.position()),
            Tool.PAN if pans else self.tool,
            secondary=self._button == Qt.MouseButton.RightButton,
            shift=bool(modifiers & _Modifier.ShiftModifier),
        )

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # two fast clicks are two clicks

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = _place(event.position())
        if self._gesture and not self.hasFocus():
            self._carry(place)
        self._hover(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._finish()

    def wheelEvent(self, event: QWheelEvent) -> None:
        place = _place(event.position())
        if (plot := self._plot_at(place)) and not self._gesture:
            self.zoomed.emit((plot.frame, 1.25 ** (event.angleDelta().y() / 120), *place))

    def leaveEvent(self, _event: QEvent) -> None:
        if not self.hasFocus():
            self._sight.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def _hover(self, place: Floats) -> None:
        plot, shape = self._plot_at(place), _Cursor.ArrowCursor
        if plot and self.tool is Tool.PAN:
            shape = _Cursor.OpenHandCursor
        elif plot:
            shape, reach = _Cursor.CrossCursor, GRIP * plot.frame.em
            for x, y in plot.grips:
                if all(
                    at is None or abs(at - p) <= reach for at, p in zip((x, y), place, strict=True)
                ):
                    upright = _Cursor.SizeHorCursor if y is None else _Cursor.SizeAllCursor
                    shape = _Cursor.SizeVerCursor if x is None else upright
        if self.viewport().cursor().shape() != shape:
            self.viewport().setCursor(shape)
        if plot and self.tool in (Tool.SPRAY, Tool.ERASE):
            ring = SHAPES["circle"] * 2 * BRUSH * plot.frame.em
            self._show_sight(place + np.vstack([ring, ring[0]]))
        elif not self.hasFocus():
            self._sight.hide()

    def _show_sight(self, xy: Floats) -> None:
        assert self.shown
        self._sight.setPen(QPen(QColor(*self.shown.page.theme.ink), self.shown.page.line * 0.6))
        self._sight.setPath(path_of(xy))
        self._sight.show()

    def focusInEvent(self, _event: QFocusEvent) -> None:
        if self.shown:
            box = self.shown.plots[0].frame.box
            if not self._plot_at(self._aim):
                self._aim = np.array([box.left + box.width / 2, box.top + box.height / 2])
            self._move_aim((0, 0))

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._finish()
        self._sight.hide()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return bool(self.parentWidget().focusNextPrevChild(forward))  # not among the scene's items

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows aim, Enter clicks, Space takes hold and lets go, Delete removes."""
        key, shift = _Key(event.key()), bool(event.modifiers() & _Modifier.ShiftModifier)
        if key in _ARROWS and self.shown:
            step = self.shown.page.em * (0.1 if shift else 0.8)
            self._move_aim((_ARROWS[key][0] * step, _ARROWS[key][1] * step))
            self._carry(self._aim)
        elif key == _Key.Key_Space and not self._gesture:
            self._begin(self._aim, self.tool, secondary=False, shift=False)
        elif key in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter, _Key.Key_Delete):
            self._begin(self._aim, self.tool, secondary=False, shift=key == _Key.Key_Delete)
            self._finish()
        else:
            event.ignore()

    def _move_aim(self, step: tuple[float, float]) -> None:
        assert self.shown
        self._aim = np.clip(self._aim + step, 0, [self.width(), self.height()])
        rays = self.shown.page.em * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
        self._show_sight(self._aim + segments(0.3 * rays, 1.1 * rays))


def _place(point: QPointF) -> Floats:
    return np.array([point.x(), point.y()])


def _within(frame: Frame, place: Floats) -> Floats:
    box = frame.box
    return np.asarray(np.clip(place, [box.left, box.top], [box.right, box.bottom]))
