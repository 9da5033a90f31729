"""The controls that a demo can ask for. Bounds and defaults come from its Settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from gui.spec.text import Text, tr
from model.chance import next_seed
from model.state import State


@dataclass(frozen=True, eq=False)
class Control:
    name: str  # of its setting or layer; lessons choose controls by it
    label: Text
    tip: Text
    _: KW_ONLY
    when: Callable[[Any], bool] = lambda _settings: True  # it hides where it does not apply
    more: bool = False  # folded away


@dataclass(frozen=True, eq=False)
class Slider(Control):
    _: KW_ONLY
    decimals: int = 2  # for a setting that is not whole
    log: bool = False  # gives the small values more room; the lower bound may be 0


@dataclass(frozen=True, eq=False)
class Number(Control):
    """A whole number that is typed, not slid: a seed."""


@dataclass(frozen=True, eq=False)
class Choice(Control):
    options: Mapping[str, Text]


@dataclass(frozen=True, eq=False)
class Toggle(Control):
    """A setting that is true or false."""


@dataclass(frozen=True, eq=False)
class Show(Control):
    """An optional layer: its name is in `View.layers` or not."""

    _: KW_ONLY
    on: bool = False


@dataclass(frozen=True, eq=False)
class Button(Control):
    apply: Callable[[State[Any]], State[Any]]


@dataclass(frozen=True, eq=False)
class Play(Control):
    """A button that steps through states, each as soon as the one before has been seen."""

    frames: Callable[[State[Any]], Sequence[State[Any]]]
    _: KW_ONLY
    seconds: float = 0.15  # for each frame


@dataclass(frozen=True, eq=False)
class Matrix(Control):
    """Numbers with a row and a column for each class. `headings` are the classes' names."""

    headings: Callable[[Any], Sequence[Text]]
    values: Callable[[Any], Sequence[Sequence[float]]]


def new_sample(when: Callable[[Any], bool] = lambda _settings: True) -> Button:
    return Button(
        "new_sample",
        tr("New sample"),
        tr("Draw the data again from the same distribution"),
        lambda state: state.changed(seed=next_seed(state.settings.seed)),
        when=when,
    )


def seed(when: Callable[[Any], bool] = lambda _settings: True) -> Number:
    tip = tr("The same seed always gives the same data")
    return Number("seed", tr("Seed"), tip, when=when, more=True)
