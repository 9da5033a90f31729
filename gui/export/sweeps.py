"""A setting taken from one value to another, and the slider that shows how far it has come."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gui.export.choices import Sweep
from gui.scene.fonts import length
from gui.scene.marks import CLEAR, Mark, Markers, Page, Stroke, Words
from gui.spec.controls import Slider
from gui.spec.demo import AnyDemo
from gui.spec.text import Text, format_number, symbols
from gui.spec.theme import Role
from model.errors import InputError
from model.settings import assign, field_named
from model.state import State

MOST_FRAMES = 61
STRIP = 2.0  # ems, for the slider under the figure


def sliders_of(demo: AnyDemo, state: State[Any]) -> list[Slider]:
    return [c for c in demo.controls if isinstance(c, Slider) and c.when(state.settings)]


@dataclass(frozen=True)
class Course:
    """The values that a sweep passes through."""

    label: Text
    values: Sequence[float]
    decimals: int

    @classmethod
    def of(cls, demo: AnyDemo, state: State[Any], sweep: Sweep, most: int) -> Course:
        name, start, end = sweep.name, sweep.start, sweep.end
        field = field_named(state.settings, name)
        control = next((c for c in demo.controls if c.name == name), None)
        if control and not control.when(state.settings):
            raise InputError("{name} has no effect with the other settings as they are", name=name)
        if start == end:
            raise InputError("an animation needs two different values")
        for value in (start, end):
            assign(state.settings, {name: str(round(value) if field.whole else value)})
        slider = control if isinstance(control, Slider) else None
        lowest, highest = sorted((start, end))
        each = field.whole and highest - lowest < most
        count = round(highest - lowest) + 1 if each else most
        values = np.linspace(start, end, count)
        if slider and slider.log and not each:
            # As on the slider, whose lower end may be 0.
            shift = 0 if lowest > 0 else (1 if field.whole else 10.0**-slider.decimals) - lowest
            values = np.geomspace(start + shift, end + shift, count) - shift
        finest = max(slider.decimals if slider else 0, 1 - math.floor(math.log10(abs(end - start))))
        decimals = 0 if field.whole else finest
        passed = [start, *values[1:-1].round(decimals).clip(lowest, highest).tolist(), end]
        label = control.label if control else symbols(name)
        return cls(label, list(dict.fromkeys(map(field.fit, passed))), decimals)

    def strip(self, index: int, page: Page) -> dict[str, Mark]:
        """The setting's name, a slider and the value, along the bottom of the page."""
        label, theme = self.label.say(page.language), page.theme
        values = [format_number(v, f".{self.decimals}f", page.language) for v in self.values]
        before, after = length(label) + 1, max(length(value, True) for value in values) + 1
        em = min(page.em, page.width / (before + after + 8))
        track = min(18 * em, page.width - (before + after + 2) * em)
        left = (page.width - track + (before - after) * em) / 2
        y = page.height - STRIP / 2 * page.em
        knob = np.array([[left + track * index / max(1, len(values) - 1), y]])
        rail = np.array([[left, y], [left + track, y]])
        return {
            "sweep name": Words(label, left - em, y + 0.35 * em, em, theme.ink, 1),
            "sweep rail": Stroke(rail, theme.tint(Role.MUTED, 0.45), 0.2 * em),
            "sweep knob": Markers(knob, "circle", 0.85 * em, theme.color(Role.HANDLE), CLEAR, 0),
            "sweep value": Words(
                values[index], left + track + em, y + 0.35 * em, em, theme.ink, bold=True
            ),
        }
