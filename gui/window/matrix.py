"""A table of numbers with a row and a column for each class."""

from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from gui.scene.fonts import fitted
from gui.spec.text import Text, tr
from gui.spec.theme import CLASS_ROLES
from gui.window.look import Look, as_tip
from gui.window.numbers import NumberBox
from gui.window.parts import marker_icon
from gui.window.style import line_color
from model.settings import Field

Cell = tuple[int, int]  # row and column; −1 is the heading
_ROW = 1.35  # ems: a heading, and the lowest row
_STILL = 5  # up to so many rows the height is one, so the slider that adds them stays in the hand


class _Editor(NumberBox):
    focused = Signal(object)  # the event, as it gains or loses the focus

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focused.emit(event)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focused.emit(event)


class MatrixTable(QWidget):
    """The cells are painted, and one box goes to whichever is edited."""

    entered = Signal(object, object)  # a cell and its number

    def __init__(self, look: Look, field: Field) -> None:
        super().__init__()
        self._look, self._cell = look, (0, 0)
        self._rows: Sequence[Sequence[float]] = ((0.0,),)
        self._names: Sequence[Text] = ()
        self._shown: object = None
        self.box = _Editor(look, field, 0)
        self.box.setParent(self)
        self.box.setObjectName("cell")
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.box.valueChanged.connect(lambda value: self.entered.emit(self._cell, value))
        self.box.focused.connect(self._follow_focus)

    def display(self, rows: Sequence[Sequence[float]], names: Sequence[Text]) -> None:
        look = self._look
        shown = rows, names, look.language, look.theme, look.em
        if shown != self._shown:
            self._shown, self._rows, self._names = shown, rows, names
            self.setFixedHeight(round(_ROW * look.em * (1 + max(len(rows), _STILL))))
            self._edit(self._cell if max(self._cell) < len(rows) else (0, 0))
            self.update()

    def place_of(self, cell: Cell) -> QRect:
        heading, count = round(_ROW * self._look.em), len(self._rows)
        (top, bottom), (left, right) = (
            [0 if n < 0 else heading + (side - heading - 1) * n // count for n in (at, at + 1)]
            for at, side in zip(cell, (self.height(), self.width()), strict=True)
        )
        return QRect(left, top, right - left, bottom - top)

    def _cells(self, first: int = 0) -> list[Cell]:
        return list(product(range(first, len(self._rows)), range(first, len(self._rows))))

    def _cell_at(self, point: QPoint, first: int = 0) -> Cell | None:
        return next((c for c in self._cells(first) if self.place_of(c).contains(point)), None)

    def _meaning(self, cell: Cell) -> str:
        row, column = (self._names[index] for index in cell)
        words = tr("truly {row}, called {column}", row=row, column=column)
        return self._look.say(self._names[max(cell)] if min(cell) < 0 else words)

    def _edit(self, cell: Cell) -> None:
        self._cell = cell
        self.box.show_value(self._rows[cell[0]][cell[1]])
        self.box.setAccessibleName(self._meaning(cell))
        self.box.setToolTip(as_tip(self._meaning(cell)))
        self._place_box()

    def _place_box(self) -> None:
        """Out of use it has no size; hidden, it would lose its place in the tab order."""
        place = self.place_of(self._cell).adjusted(0, 0, 1, 1)
        self.box.setGeometry(place if self.box.hasFocus() else QRect())

    def _go_to(self, cell: Cell) -> None:
        self.box.interpretText()  # what is typed belongs to the cell that is left
        self._edit(cell)
        self.box.setFocus()
        self.box.selectAll()

    def _follow_focus(self, event: QFocusEvent) -> None:
        ends = {Qt.FocusReason.TabFocusReason: 0, Qt.FocusReason.BacktabFocusReason: -1}
        if event.gotFocus() and event.reason() in ends:
            self._edit(self._cells()[ends[event.reason()]])
        elif event.reason() != Qt.FocusReason.PopupFocusReason:
            self._place_box()

    def focusNextPrevChild(self, forward: bool) -> bool:
        cells = self._cells()
        index = cells.index(self._cell) + (1 if forward else -1)
        if index not in range(len(cells)):
            return super().focusNextPrevChild(forward)
        self._go_to(cells[index])
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event.position().toPoint()):
            self._go_to(cell)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._place_box()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            cell = self._cell_at(event.pos(), -1) or (-1, -1)
            tip = as_tip(self._meaning(cell)) if max(cell) >= 0 else ""
            QToolTip.showText(event.globalPos(), tip, self, self.place_of(cell))
            return True
        return super().event(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, em, font = self._look.theme, self._look.em, self.font()
        with QPainter(self) as painter:
            for label, role in enumerate(CLASS_ROLES[: len(self._rows)]):
                marker = QRect(0, 0, em, em)
                for heading in ((-1, label), (label, -1)):
                    marker.moveCenter(self.place_of(heading).center())
                    marker_icon(theme, role).paint(painter, marker)
            painter.setBrush(QColor(*theme.paper))
            for row, column in self._cells():
                place = self.place_of((row, column))
                painter.setPen(QColor(*line_color(theme)))
                painter.drawRect(place)
                written = self.box.textFromValue(self._rows[row][column])
                (text,), size = fitted(written, em, place.width() - 3)
                font.setPixelSize(int(size))
                painter.setFont(font)
                painter.setPen(QColor(*theme.ink))
                painter.drawText(
                    QRectF(place).translated(0.5, 0.5), Qt.AlignmentFlag.AlignCenter, text
                )
