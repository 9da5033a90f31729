"""A demo: all that the window, the command line and export need to know of it."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from gui.spec.controls import Control, Show
from gui.spec.figure import Figure
from gui.spec.gesture import Gesture, Tool
from gui.spec.text import Text
from model.runs import Model, Result
from model.settings import Settings
from model.state import State, View


@dataclass(frozen=True, eq=False)
class Demo[S: Settings, R: Result]:
    id: str
    title: Text
    model: Model[S, R]
    controls: Sequence[Control]
    figure: Callable[[R, View], Figure]
    hint: Text  # the gestures, in one line
    _: KW_ONLY
    gesture: Callable[[State[S], Gesture], State[S]] = lambda state, _gesture: state
    tools: Sequence[Tool] = ()  # besides dragging and panning
    variant: Callable[[S], str] = lambda _settings: ""  # picks a section of its notes

    @property
    def layers(self) -> list[str]:
        return [control.name for control in self.controls if isinstance(control, Show)]

    @property
    def initial(self) -> State[S]:
        shown = [c.name for c in self.controls if isinstance(c, Show) and c.on]
        return State(self.model.defaults, View(frozenset(shown)))


AnyDemo = Demo[Any, Any]
