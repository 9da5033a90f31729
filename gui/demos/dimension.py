"""What the demos of dimensionality share: curves against the dimension, and dragging along them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gui.demos.dimension_numbers import magnitude
from gui.spec import controls
from gui.spec.figure import Axis, Caption, Curves, Dots, Guide, Layer, Panel, Readout
from gui.spec.gesture import Gesture
from gui.spec.text import Text, symbols, tr
from gui.spec.theme import Role
from model.arrays import Ints
from model.core.dimension import DIMENSIONS, MAX_DIMENSION, DimensionSettings
from model.core.trials import Estimate
from model.state import State

HINT = tr("Drag on a curve to set the dimension")
_LECTURE = tr("the lecture’s example")
BY_FORMULA, BY_SIMULATION = tr("by formula"), tr("simulated, ± standard error")
# Where a simulation is drawn: about evenly along the axis.
MARKS = np.array([1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000])
SHARES = (-0.03, 1.06)  # the range of an axis from 0 to 1, with room for dots at both ends
_LARGEST_POWER = 60


@dataclass(frozen=True)
class Cursor:
    """The current dimension, on an axis that ends at `most`."""

    p: int
    most: int = MAX_DIMENSION
    letter: str = "p"

    def panel(
        self,
        key: str,
        title: Text,
        y: Axis,
        layers: Sequence[Layer],
        readouts: Sequence[Readout],
        *,
        knob: float = 0.08,
        **options: Any,
    ) -> Panel:
        """`knob` is the share of the height at which the curves leave room for it."""
        label = tr("dimension, {letter}", letter=self.letter)
        x = Axis(label, 0.72, 1.38 * self.most, log=True, whole=True)
        text = symbols("{letter} = {p}", letter=self.letter, p=self.p)
        cursor = Guide("dimension", Role.HANDLE, x=self.p, handle=True, text=text, along=knob)
        return Panel(key, title, x, y, [*layers, cursor], readouts, **options)

    def formula(
        self, key: str, values: ArrayLike, role: Role = Role.FORMULA, label: Text = BY_FORMULA
    ) -> Layer:
        return Curves(key, role, (DIMENSIONS[: self.most], values), label=label, weight=1.15)

    def simulated(
        self,
        key: str,
        measure: Callable[[Ints], Estimate],
        role: Role = Role.SIMULATED,
        label: Text | None = BY_SIMULATION,
    ) -> Dots:
        """At the marks, and at the cursor in place of any mark that it would touch."""
        clear = (np.abs(np.log(MARKS / self.p)) > 0.15) & (self.most >= MARKS)
        at = np.sort(np.r_[MARKS[clear], self.p])
        found = measure(at)
        return Dots(key, role, (at, found.value), error=found.error, label=label)


def side_by_side(*panels: Panel) -> list[Panel]:
    """Two curves would tower over a square picture, so in a row of three all are squares."""
    return [replace(panel, aspect=1, width=1) if len(panels) > 2 else panel for panel in panels]


def drag_dimension[S: DimensionSettings](state: State[S], hand: Gesture) -> State[S]:
    """The dimension is the only quantity that these demos lay along a logarithmic x."""
    return state.changed(dimension=hand.x) if hand.frame.x.log else state


def landmark(
    key: str, p: int, y: float, text: Text, source: Text = _LECTURE, **caption: Any
) -> list[Layer]:
    """A ring round one of the lecture's numbers. Its words are the layer `key value`."""
    look: dict[str, Any] = {"size": 2.0, "hollow": True, "symbol": "circle", "off_scale": False}
    return [
        Dots(key, Role.INK, (p, y), label=source, **look),
        Caption(f"{key} value", Role.INK, text=text, **{"at": (p, y), "side": "right", **caption}),
    ]


def powers_axis(label: Text) -> Axis:
    """For decimal logarithms, labelled with the numbers themselves."""
    ticks = [(power, magnitude(power)) for power in range(0, _LARGEST_POWER + 1, 10)]
    return Axis(label, -2, _LARGEST_POWER + 3, ticks=ticks)


def level(key: str, log10: float, text: Text) -> Guide:
    """A familiar quantity to compare with, named at the right, where the curves have left."""
    return Guide(key, Role.MUTED, y=log10, text=text, along=0.97, weight=0.4)


def dimension_slider(letter: str = "p") -> controls.Slider:
    label = tr("Dimension, {letter}", letter=letter)
    return controls.Slider("dimension", label, tr("How many coordinates a point has"), log=True)


def points_slider(tip: Text) -> controls.Slider:
    return controls.Slider("points", tr("Sample size, N"), tip, log=True)


REPEATING = (
    controls.Slider(
        "repetitions",
        tr("Repetitions"),
        tr("Four times as many halve the standard error"),
        log=True,
    ),
    controls.new_sample(),
    controls.seed(),
)
