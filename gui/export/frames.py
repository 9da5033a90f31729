"""The scenes of an animation, with axes and panels that hold still."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gui.export.figures import arranged_for
from gui.export.sweeps import STRIP, Course
from gui.scene.axes import surroundings
from gui.scene.compose import laid_out
from gui.scene.layers import draw
from gui.scene.layout import Placed
from gui.scene.legend import Legend
from gui.scene.marks import Page, Scene
from gui.spec.figure import Axis, Figure, Panel
from gui.spec.frame import Scale
from model.state import View


def scenes(course: Course, figures: Sequence[Figure], view: View, page: Page) -> Iterator[Scene]:
    """One for each value. Figures with the same panels get the same axes, in the same boxes."""
    figures = _on_common_axes([arranged_for(figure, page) for figure in figures])
    # A live page keeps room for a note, which may come and go.
    room = replace(page, height=page.height - STRIP * page.em, live=any(f.note for f in figures))
    room, layouts = laid_out(figures, view, room)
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
    def kind(panel: Panel) -> object:
        return panel.key, panel.aspect, panel.x.log, panel.y.log

    alike = defaultdict(list)
    for figure in figures:
        for panel in figure.panels:
            alike[kind(panel)].append(panel)
    return [
        replace(figure, columns=[[_widened(p, alike[kind(p)]) for p in s] for s in figure.stacks])
        for figure in figures
    ]


def _widened(panel: Panel, alike: Sequence[Panel]) -> Panel:
    """With axes that hold all that any of the panels shows."""
    x, y = _spanning(panel.x, [p.x for p in alike]), _spanning(panel.y, [p.y for p in alike])
    if panel.aspect and not (x.log or y.log):  # a circle must stay round
        pairs = (x, alike[0].x), (y, alike[0].y)
        across, up = ((a.high - a.low) / (b.high - b.low) for a, b in pairs)
        x, y = _stretched(x, up / across), _stretched(y, across / up)
    top = panel.top
    if top:
        ends = Scale(panel.x.low, panel.x.high, 0, 1, x.log).to_page([x.low, x.high])
        low, high = Scale(top.low, top.high, 0, 1, top.log).to_data(ends).tolist()
        top = replace(top, low=low, high=high)
    return replace(panel, x=x, y=y, top=top)


def _spanning(axis: Axis, others: Sequence[Axis]) -> Axis:
    first, last = (min, max) if axis.low < axis.high else (max, min)
    return replace(axis, low=first(a.low for a in others), high=last(a.high for a in others))


def _stretched(axis: Axis, factor: float) -> Axis:
    margin = (axis.high - axis.low) * max(factor - 1, 0) / 2
    return replace(axis, low=axis.low - margin, high=axis.high + margin)
