"""Under the plots: the typeset formulas, a few sentences and something to try."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from gui.scene.fonts import with_tidy_breaks
from gui.spec.formula import Formula, arranged, typeset
from gui.spec.notes import Notes
from gui.spec.text import tr
from gui.spec.theme import Theme
from gui.window.canvas import Canvas
from gui.window.errands import Errands
from gui.window.look import Look
from gui.window.parts import filled, pane, plain_label


class FormulaView(QWidget):
    """Formulas as large as fit, in a column or in a row. They arrive from the second thread."""

    def __init__(self, canvas: Canvas, look: Look, errands: Errands) -> None:
        super().__init__()
        self._canvas, self._look, self._errands = canvas, look, errands
        self._wanted: tuple[tuple[str, ...], Theme] | None = None
        self.formulas: list[Formula] = []
        self.largest = 1.25  # against the window's type
        self._picture: QPixmap | None = None

    def display(self, lines: tuple[str, ...]) -> None:
        wanted = (lines, self._look.theme)
        if wanted != self._wanted:
            self._wanted = wanted
            self._arrive(wanted, [])
            self._canvas.when_shown(lambda: self._typeset(wanted))

    def _typeset(self, wanted: tuple[tuple[str, ...], Theme]) -> None:
        lines, theme = wanted
        self._errands.run(
            lambda: [typeset(line, theme) for line in lines if self._wanted is wanted],
            lambda formulas: self._arrive(wanted, formulas),
        )

    def _arrive(self, wanted: object, formulas: list[Formula]) -> None:
        if wanted is self._wanted:
            self.formulas, self._picture = formulas, None
            self.update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._picture = None

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.formulas:
            return
        if self._picture is None:
            ratio = self.devicePixelRatioF()
            self._picture = QPixmap(
                QSize(round(self.width() * ratio), round(self.height() * ratio))
            )
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as painter:
                largest = self.largest * self._look.em
                boxes = arranged(self.formulas, self.width(), self.height(), largest)
                for formula, box in zip(self.formulas, boxes, strict=True):
                    place = QRectF(box.left, box.top, box.width, box.height)
                    QSvgRenderer(formula.svg.encode()).render(painter, place)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)


class Explanation(QWidget):
    def __init__(self, canvas: Canvas, look: Look, errands: Errands) -> None:
        super().__init__()
        self._look = look
        self.formulas = FormulaView(canvas, look, errands)
        self.text, self.exercise = plain_label("prose"), plain_label("prose")
        self._prose = pane("paper")
        filled(QVBoxLayout(self._prose), None, self.text, self.exercise, None, spacing=5)
        scroller = QScrollArea()
        scroller.setWidget(self._prose)
        scroller.setWidgetResizable(True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row = filled(QHBoxLayout(self), spacing=18)
        row.setContentsMargins(12, 0, 12, 6)
        for widget, share in ((self.formulas, 42), (scroller, 58)):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            row.addWidget(widget, share)

    def display(self, notes: Notes, room: QSize) -> None:
        """`room` is that of the plots and this together."""
        self.formulas.display(notes.formulas)
        exercise = self._look.say(tr("Try this: {exercise}", exercise=notes.exercise))
        self.text.setText(with_tidy_breaks(notes.text))
        self.exercise.setText(with_tidy_breaks(exercise))
        # Less a scroll bar's width, or one that had once appeared would keep itself needed.
        needed = self._prose.heightForWidth(round(0.58 * (room.width() - 42)) - 18) + 8
        self.setFixedHeight(round(min(max(needed, 0.145 * room.height()), 0.3 * room.height())))
