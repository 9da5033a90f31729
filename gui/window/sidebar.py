"""The tab's demos and the open demo's controls: a column at the left, or a strip in the hall."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea, QVBoxLayout, QWidget

from gui.demos.registry import demo_named, topic_of
from gui.scene.fonts import length
from gui.spec.controls import Choice, Control, Matrix, Number, Show, Slider
from gui.spec.text import tr
from gui.window.bound import bound
from gui.window.canvas import Canvas
from gui.window.look import Look
from gui.window.parts import Fold, button, filled, pane
from model.state import State

_ACROSS, _DOWN = QVBoxLayout.Direction.LeftToRight, QVBoxLayout.Direction.TopToBottom
_ANY = 16_777_215  # Qt's largest size


def _least_width(control: Control) -> int:
    """In a strip, in ems."""
    return 14 if isinstance(control, Choice) else 12 if isinstance(control, Slider) else 0


class ControlPanel(QWidget):
    """The controls of the demo that is open when it is built."""

    def __init__(self, canvas: Canvas, look: Look) -> None:
        super().__init__()
        self._look, controls = look, canvas.session.demo.controls
        self.rows = {control.name: bound(control, canvas, look) for control in controls}
        main = [self.rows[control.name] for control in controls if not control.more]
        column = filled(QVBoxLayout(self), *main)
        self._lines = [column]
        self._strip: tuple[bool, int] | None = None
        self.folds: list[Fold] = []
        for title, tip, layers in (
            (tr("Layers"), tr("What else can be drawn"), True),
            (tr("More"), tr("Further settings"), False),
        ):
            rows = [self.rows[c.name] for c in controls if c.more and isinstance(c, Show) == layers]
            if rows:
                body = QWidget()
                self._lines.append(filled(QVBoxLayout(body), *rows))
                self.folds.append(Fold(look, title, tip, body, opened=False))
                column.addWidget(self.folds[-1])
                column.addWidget(body)

    def display(self, state: State[Any], only: Sequence[str] | None, *, strip: bool) -> None:
        """`only` names the controls that a lesson's step needs; they are shown unfolded."""
        self._lay_out(strip=strip)
        for name, row in self.rows.items():
            applies = row.control.when(state.settings) and (only is None or name in only)
            row.setVisible(applies)
            if applies:
                row.display(state)
        for fold in self.folds:
            needed = any(r.parent() is fold.body and not r.isHidden() for r in self.rows.values())
            fold.setVisible(needed and only is None)
            fold.body.setVisible(needed and (fold.isChecked() or only is not None))

    def _lay_out(self, *, strip: bool) -> None:
        em = self._look.em
        if self._strip == (strip, em):
            return
        self._strip = strip, em
        for line in self._lines:
            line.setDirection(_ACROSS if strip else _DOWN)
            line.setSpacing(round((1.4 if strip else 0.5) * em))
        for row in self.rows.values():
            row.setMinimumWidth(_least_width(row.control) * em * strip)
            if row.label:
                row.label.setWordWrap(not strip)


class Sidebar(QScrollArea):
    def __init__(self, canvas: Canvas, look: Look) -> None:
        super().__init__()
        self._canvas, self._session, self._look = canvas, canvas.session, look
        self.panels: dict[str, ControlPanel] = {}
        self.choices: dict[str, QPushButton] = {}
        self._choice_column = filled(QVBoxLayout(), spacing=0)
        self._panel_column = filled(QVBoxLayout())
        tip = tr("Back to how this demo or step started; can be undone")
        self.reset = button(look, tr("Reset"), tip, self._session.reset)
        body = pane("side")
        column = (self._choice_column, self._panel_column, None, self.reset)
        self._line = filled(QVBoxLayout(body), *column, margin=10, spacing=10)
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def fits_in_a_strip(self, only: Sequence[str], width: int) -> bool:
        needed, session = 8.0, self._session  # ems, starting with Reset and the margins
        for control in session.demo.controls:
            if control.name in only and control.when(session.state.settings):
                if isinstance(control, Matrix):
                    return False
                beside = 5.5 if isinstance(control, Slider | Number) else 2
                needed += 1.4 + max(
                    length(self._look.say(control.label)) + beside, _least_width(control)
                )
        return needed * self._look.em <= width

    def display(self, only: Sequence[str] | None, *, strip: bool) -> None:
        demo = self._session.demo
        siblings = topic_of(demo.id).demos if only is None else ()
        for name in siblings:
            if name not in self.choices:
                title = demo_named(name).title
                choice = button(self._look, title, title, partial(self._open, name), "choice")
                choice.setCheckable(True)
                self.choices[name] = choice
                self._choice_column.addWidget(choice)
        for name, choice in self.choices.items():
            choice.setVisible(name in siblings and len(siblings) > 1)
            choice.setChecked(name == demo.id)
        if demo.id not in self.panels:
            self.panels[demo.id] = ControlPanel(self._canvas, self._look)
            self._panel_column.addWidget(self.panels[demo.id])
        for name, panel in self.panels.items():
            if name != demo.id:
                panel.hide()
        self.panels[demo.id].display(self._session.state, only, strip=strip)
        self.panels[demo.id].show()
        self._fit(strip=strip)

    def _fit(self, *, strip: bool) -> None:
        em = self._look.em
        self._line.setDirection(_ACROSS if strip else _DOWN)
        if strip:
            height = (
                max(self.panels[self._session.demo.id].sizeHint().height(), round(3.3 * em)) + 20
            )
            self.setMinimumSize(0, height)
            self.setMaximumSize(_ANY, height)
        else:
            self.setMinimumSize(round(16.5 * em), 0)
            self.setMaximumSize(round(16.5 * em), _ANY)

    def _open(self, name: str) -> None:
        self._session.go(self._session.document.at_tab(name))
