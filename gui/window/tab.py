"""The one generic tab. It shows whichever demo is open; no demo adds code here."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from gui.spec.notes import formulas_named, notes_for
from gui.spec.text import Text, tr
from gui.window.banner import Banner
from gui.window.canvas import Canvas
from gui.window.errands import Errands
from gui.window.explanation import Explanation, FormulaView
from gui.window.headline import Headline
from gui.window.look import Look
from gui.window.parts import Fold, filled, pane, plain_label
from gui.window.session import Session
from gui.window.sidebar import Sidebar
from gui.window.toolbar import Toolbar
from gui.window.worker import Answer


class DemoTab(QWidget):
    def __init__(self, session: Session, look: Look, errands: Errands) -> None:
        super().__init__()
        self._session, self._look = session, look
        self._failure: Text | None = None
        self.canvas = Canvas(session, look)
        self.sidebar = Sidebar(self.canvas, look)
        self.toolbar = Toolbar(self.canvas, look)
        self.headline = Headline(self.canvas, look)
        right = pane("paper")
        self.banner = Banner(look, right)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setObjectName("thin")
        self.step_formulas = FormulaView(self.canvas, look, errands)
        self.step_formulas.largest = 1.7
        self.explanation = Explanation(self.canvas, look, errands)
        tip = tr("Show or hide the formula and the explanation")
        self.fold = Fold(look, tr("Explanation"), tip, self.explanation, opened=True)
        self.hint = plain_label("quiet")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        self._foot = pane("notes")
        heading = filled(QHBoxLayout(), self.fold, self.hint, spacing=14)
        heading.setContentsMargins(12, 1, 12, 1)
        heading.setStretch(1, 1)
        filled(QVBoxLayout(self._foot), heading, self.explanation)
        column = (self.toolbar, self.canvas.view, self.progress, self.step_formulas, self._foot)
        filled(QVBoxLayout(right), *column).setStretch(1, 1)
        self._body = filled(QHBoxLayout(), self.sidebar, right)
        self._body.setStretch(1, 1)
        filled(QVBoxLayout(self), self.headline, self._body).setStretch(1, 1)

        session.changed.connect(self.display)
        look.changed.connect(self.display)
        self.canvas.answered.connect(self._answered)
        self.canvas.view.resized.connect(self.banner.display)
        self.canvas.moved_on.connect(self.banner.move_on)
        errands.failed.connect(self.banner.warn)

    def display(self) -> None:
        demo, state, document = self._session.demo, self._session.state, self._session.document
        presenting, step, only = self.canvas.presenting, document.step, None
        if presenting:
            main = [control.name for control in demo.controls if not control.more]
            only = main if step is None or step.controls is None else list(step.controls)
        # In the hall the controls lie along the bottom, and leave the plots the whole width.
        strip = only is not None and self.sidebar.fits_in_a_strip(only, self.width())
        way = QHBoxLayout.Direction
        self._body.setDirection(way.BottomToTop if strip else way.LeftToRight)
        self.sidebar.display(only, strip=strip)
        self.toolbar.display()
        self.headline.display()
        self.banner.display()
        self.hint.setText(self._look.say(demo.hint))
        notes = notes_for(demo.id, self._look.language, demo.variant(state.settings))
        self._foot.setVisible(not presenting)
        if not presenting:
            self.explanation.display(notes, self.size() - QSize(self.sidebar.width(), 0))
        # Room is kept through the whole step, so that the plots do not jump when it appears.
        typeset = presenting and step is not None and any(reveal.formula for reveal in step.reveals)
        self.step_formulas.setVisible(typeset)
        if typeset and step and document.position:
            self.step_formulas.setFixedHeight(round(0.125 * self.height()))
            wanted = step.reveals[document.position.reveal].formula
            self.step_formulas.display(formulas_named(wanted, notes, self._look.language))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.display()

    def _answered(self, answer: Answer) -> None:
        self.progress.setValue(0 if answer.progress >= 1 else max(1, round(100 * answer.progress)))
        if answer.failure:
            self.banner.warn(answer.failure)
        elif self._failure and self.banner.message is self._failure:
            self.banner.clear()
        self._failure = answer.failure
