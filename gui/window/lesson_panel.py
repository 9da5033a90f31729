"""The list of a lesson's steps, where they are added, retitled, annotated, moved and deleted."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from gui.spec.script import PLACEHOLDER
from gui.spec.text import LANGUAGES, symbols, tr
from gui.window.desk import Desk
from gui.window.look import as_tip
from gui.window.parts import button, filled, plain_label
from model.document import Position
from model.steps import Reveal, Step, Wording, worded


class LessonPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._session, self._look = desk.session, desk.look
        look = desk.look
        self.setObjectName("side")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.steps, self.headline, self.notes = QListWidget(), QLineEdit(), QPlainTextEdit()
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.notes.setTabChangesFocus(True)
        self._titles: list[str] = []
        numbers = tr("A name in braces, such as {{k}} or {{knn_true_error:.1%}}, shows that number")
        labels = []
        for widget, name, tip in (
            (self.steps, tr("Steps"), tr("Click a step to open it")),
            (self.headline, tr("Headline"), numbers),
            (self.notes, tr("Speaker's notes"), numbers),
        ):
            look.describe(widget, name, tip)
            labels.append(plain_label())
            look.bind(labels[-1].setText, name)
        self.add = button(
            look, tr("Add this as a step"), tr("Add what is on screen to the lesson"), self.add_step
        )
        self.keep = button(
            look, tr("Keep changes"), tr("Make what is on screen the step's start"), self._keep
        )
        self.up = button(look, symbols("↑"), tr("Move the step up"), partial(self._move, -1))
        self.down = button(look, symbols("↓"), tr("Move the step down"), partial(self._move, 1))
        self.delete = button(look, tr("Delete"), tr("Delete the step; can be undone"), self._delete)
        grid = QGridLayout()
        grid.setSpacing(4)
        for each, *place in (
            (self.add, 0, 0, 1, 4),
            (self.keep, 1, 0, 1, 4),
            (self.up, 2, 0, 1, 1),
            (self.down, 2, 1, 1, 1),
            (self.delete, 2, 2, 1, 2),
        ):
            grid.addWidget(each, place[0], place[1], place[2], place[3])
        column = (labels[0], self.steps, grid, labels[1], self.headline, labels[2], self.notes)
        layout = filled(QVBoxLayout(self), *column, margin=10, spacing=5)
        layout.setStretchFactor(self.steps, 3)
        layout.setStretchFactor(self.notes, 2)
        self.steps.currentRowChanged.connect(self._open)
        self.steps.clicked.connect(lambda index: self._open(index.row()))
        self.headline.textEdited.connect(self._retitle)
        self.headline.returnPressed.connect(self.headline.clearFocus)
        self.notes.textChanged.connect(self._annotate)
        self._session.changed.connect(self.display)
        look.changed.connect(self.display)

    def display(self) -> None:
        if self.isHidden():
            return
        document, language = self._session.document, self._look.language
        self.setFixedWidth(17 * self._look.em)
        titles = [
            PLACEHOLDER.sub("…", worded(s.reveals[0].headline, language)) for s in document.steps
        ]
        step, position = document.step, document.position
        for widget in (self.steps, self.notes):
            widget.blockSignals(True)
        if titles != self._titles:
            self._titles = titles
            self.steps.clear()
            for row, title in enumerate(titles):
                self.steps.addItem(f"{row + 1}. {title}")
                self.steps.item(row).setToolTip(as_tip(title))
        self.steps.setCurrentRow(position.step if position else -1)
        headline = (
            worded(step.reveals[position.reveal].headline, language) if step and position else ""
        )
        notes = worded(step.notes, language) if step else ""
        if headline != self.headline.text():
            self.headline.setText(headline)
            self.headline.setCursorPosition(0)
        if notes != self.notes.toPlainText():
            self.notes.setPlainText(notes)
        for widget in (self.steps, self.notes):
            widget.blockSignals(False)
        for each in (self.headline, self.notes, self.delete):
            each.setEnabled(step is not None)
        self.keep.setEnabled(step is not None and bool(step.live))
        self.up.setEnabled(position is not None and position.step > 0)
        self.down.setEnabled(position is not None and position.step < len(titles) - 1)

    def add_step(self) -> None:
        session = self._session
        document, state = session.document, session.state
        title: Wording = {self._look.language: self._look.say(session.demo.title)}
        # A question mark needs a next press to answer it, and the new step has none.
        hidden = frozenset(key for key in state.view.hidden if not key.endswith("?"))
        step = Step(session.demo.id, state, (Reveal(title, hidden=hidden),))
        if document.position and document.step:  # the changes move to the new step
            document = document.with_step(document.position.step, document.step.reset())
        session.change(document.with_new_step(step))
        self.headline.selectAll()
        self.headline.setFocus()

    def _open(self, row: int) -> None:
        document = self._session.document
        if row >= 0 and (document.position is None or document.position.step != row):
            self._session.go(document.at(Position(row)))

    def _rewrite(self, step: Step, run: object = None) -> None:
        document = self._session.document
        assert document.position
        self._session.change(document.with_step(document.position.step, step), run)

    def _reworded(self, wording: Wording, text: str) -> Wording:
        """A text in one language stays one text; one in both is edited a language at a time."""
        others = wording if len(wording) == len(LANGUAGES) else {}
        return {**others, self._look.language: text}

    def _retitle(self, text: str) -> None:
        step, position = self._session.document.step, self._session.document.position
        if step and position:
            reveals = list(step.reveals)
            reveal = reveals[position.reveal]
            reveals[position.reveal] = replace(
                reveal, headline=self._reworded(reveal.headline, text)
            )
            self._rewrite(replace(step, reveals=tuple(reveals)), self.headline)

    def _annotate(self) -> None:
        if step := self._session.document.step:
            notes = self._reworded(step.notes, self.notes.toPlainText())
            self._rewrite(replace(step, notes=notes), self.notes)

    def _keep(self) -> None:
        if step := self._session.document.step:
            self._rewrite(step.kept())

    def _move(self, by: int) -> None:
        document = self._session.document
        if document.position and 0 <= document.position.step + by < len(document.steps):
            self._session.change(
                document.with_step_moved(document.position.step, document.position.step + by)
            )

    def _delete(self) -> None:
        document = self._session.document
        if document.position:
            self._session.change(document.without_step(document.position.step))
