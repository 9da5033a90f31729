"""A setting taken from one value to another, and a scene for each value that holds still."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gui.export.choices import Sweep
from gui.export.figures import arranged_for
from gui.scene.axes import surroundings
from gui.scene.compose import _lay_out
from gui.scene.fonts import length
from gui.scene.layers import draw
from gui.scene.layout import Placed
from gui.scene.legend import Legend
from gui.scene.marks import CLEAR, Mark, Markers, Page, Scene, Stroke, Words
from gui.spec.controls import Slider
from gui.spec.demo import AnyDemo
from gui.spec.figure import Axis, Figure, Panel
from gui.spec.frame import Scale
from gui.spec.text import Text, format_number, symbols
from gui.spec.theme import Role
from model.errors import InputError
from model.settings import assign, field_named
from model.state import State, View

MOST_FRAMES = 61
_STRIP = 2.0  # ems, for the slider under the figure


def sliders_of(demo: AnyDemo, state: State[Any]) -> list[Slider]:
    return [c for c in demo.controls if isinstance(c, Slider) and c.when(state.settings)]


@dataclass(frozen=True)
class Course:
    """The values that a sweep passes through."""

    label: Text
    values: Sequence[float]
    decimals: int

    @classmethod
    def of(cls, demo: AnyDemo, state: State[Any], sweep: Sweep, most: int) -> "Course":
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
        y = page.height - _STRIP / 2 * page.em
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


def scenes(course: Course, figures: Sequence[Figure], view: View, page: Page) -> Iterator[Scene]:
    """One for each value. Figures with the same panels get the same axes, in the same boxes."""
    figures = _on_common_axes([arranged_for(figure, page) for figure in figures])
    # A live page keeps room for a note, which may come and go.
    room = replace(page, height=page.height - _STRIP * page.em, live=any(f.note for f in figures))
    for _ in range(8):
        if all(_lay_out(figure, view, room)[2] for figure in figures):
            break
        room = replace(room, em=room.em * 0.9)
    layouts = [_lay_out(figure, view, room)[:2] for figure in figures]
    alike = defaultdict(list)
    for figure, (placed, _) in zip(figures, layouts, strict=True):
        alike[_shape(figure)].append(placed)
    room = replace(room, live=False)
    for index, (figure, (placed, marks)) in enumerate(zip(figures, layouts, strict=True)):
        tightest = min(alike[_shape(figure)], key=_area)
        legend, plots = Legend.of(figure, room), []
        marks.update(legend.marks(min(each.top for each in tightest) - legend.height))
        for own, common in zip(placed, tightest, strict=True):
            moved = _moved(own, common)
            marks.update(surroundings(moved, room))
            plots.append(draw(moved.panel.layers, moved.frame, room))
        yield Scene(page, plots, marks | course.strip(index, page))


def _shape(figure: Figure) -> object:
    return tuple(tuple((p.key, p.aspect) for p in stack) for stack in figure.stacks)


def _area(layout: Sequence[Placed]) -> tuple[float, float]:
    """Of equal layouts, the lowest leaves most room for titles."""
    boxes = [placed.frame.box for placed in layout]
    return sum(box.width * box.height for box in boxes), -boxes[0].top


def _moved(own: Placed, common: Placed) -> Placed:
    box, frame = common.frame.box, own.frame
    x = replace(frame.x, start=box.left, end=box.right)
    y = replace(frame.y, start=box.bottom, end=box.top)
    return replace(own, frame=replace(frame, box=box, x=x, y=y), gutter=common.gutter)


def _on_common_axes(figures: Sequence[Figure]) -> list[Figure]:
    """Each axis is widened to hold all that it shows in any of the figures."""

    def kind(panel: Panel, axis: Axis) -> object:
        return panel.key, panel.aspect, axis is panel.x, axis.log, axis.ticks is None

    alike = defaultdict(list)
    for figure in figures:
        for panel in figure.panels:
            for axis in (panel.x, panel.y):
                alike[kind(panel, axis)].append(axis)

    def widened(panel: Panel, axis: Axis) -> Axis:
        others = alike[kind(panel, axis)]
        if axis.low > axis.high:  # it runs backwards
            return replace(axis, low=max(a.low for a in others), high=min(a.high for a in others))
        return replace(axis, low=min(a.low for a in others), high=max(a.high for a in others))

    def steadied(panel: Panel) -> Panel:
        x, top = widened(panel, panel.x), panel.top
        if top:
            ends = Scale(panel.x.low, panel.x.high, 0, 1, x.log).to_page([x.low, x.high])
            low, high = Scale(top.low, top.high, 0, 1, top.log).to_data(ends).tolist()
            top = replace(top, low=low, high=high)
        return replace(panel, x=x, y=widened(panel, panel.y), top=top)

    return [replace(f, columns=[list(map(steadied, s)) for s in f.stacks]) for f in figures]
