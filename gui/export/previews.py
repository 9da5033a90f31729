"""An order as it will come out, made by the same code at the resolution of a small pane."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gui.demos.registry import demo_named
from gui.export import animation
from gui.export.figures import check_picture, composed, figuring
from gui.export.jobs import Job
from gui.export.options import DPIS, POINTS_PER_MM, Options
from gui.export.orders import DemoOrder, LessonOrder, Order
from gui.export.sheets import Sheet
from gui.export.sweeps import MOST_FRAMES, Course
from gui.spec.text import Text, joined, tr, trn

_LINES = 60  # of a table
_SMALL_TYPE = 4.5  # points


@dataclass(frozen=True)
class Preview:
    facts: Text
    pictures: tuple[NDArray[np.uint8], ...] = ()  # an animation has its first and its last
    table: str = ""
    size: tuple[float, float] | None = None  # mm


def previewing(order: Order, pixels: int) -> Job[Preview]:
    """With pictures of about so many pixels."""
    if isinstance(order, LessonOrder):
        return (yield from _lesson(order, pixels))
    if order.kind in ("numbers", "points"):
        table = yield from order.content()
        head = b"\n".join(table.splitlines()[:_LINES]).decode("utf-8-sig")
        return Preview(
            trn("{n} row of numbers", "{n} rows of numbers", table.count(b"\n") - 1), table=head
        )
    return (yield from (_animation if order.sweep else _figure)(order, pixels))


def _figure(order: DemoOrder, pixels: int) -> Job[Preview]:
    figure = yield from figuring(order.demo, order.state, order.options.panel)
    options = order.options.sized_for(len(figure.panels))
    check_picture(options, order.kind)
    sheet = composed(figure, order.state.view, _coarse(options, pixels), order.kind)
    yield 1
    facts = [_size(options, in_pixels=order.kind == "png")]
    if 0.8 * sheet.page.em < _SMALL_TYPE:
        facts.append(tr("the type is very small: try one panel or a taller page"))
    return Preview(joined(" · ", *facts), _painted(sheet), size=(options.width, options.height))


def _animation(order: DemoOrder, pixels: int) -> Job[Preview]:
    assert order.sweep
    demo, state, sweep = order.demo, order.state, order.sweep
    count = len(Course.of(demo, state, sweep, MOST_FRAMES).values)
    _, scenes = yield from animation.staging(demo, state, _coarse(order.options, pixels), sweep, 2)
    sheets = [Sheet.of(scene) for scene in scenes]
    size = (
        round(sheets[0].page.width / POINTS_PER_MM, 3),
        round(sheets[0].page.height / POINTS_PER_MM, 3),
    )
    options = replace(order.options, width=size[0], height=size[1])
    options.check(animation.MOST_PIXELS)
    yield 1
    frames = trn("{n} frame", "{n} frames", count)
    return Preview(
        joined(" · ", _size(options, in_pixels=True), frames), _painted(*sheets), size=size
    )


def _lesson(order: LessonOrder, pixels: int) -> Job[Preview]:
    from gui.export.handout import PAPER, pages_of  # noqa: PLC0415 - loads matplotlib

    place = tr("Step {number} of {count}", number=order.shown + 1, count=len(order.steps))
    if order.kind == "handout":
        options = _coarse(replace(order.options, width=PAPER[0], height=PAPER[1]), pixels)
        sheets = yield from pages_of(order.steps, order.shown, options, order.shown + 1)
        return Preview(place, _painted(sheets[0]))
    step = order.steps[order.shown]
    single = DemoOrder(
        order.format, order.options, demo_named(step.demo), step.at(len(step.reveals) - 1)
    )
    preview = yield from _figure(single, pixels)
    return replace(preview, facts=joined(" · ", place, preview.facts))


def _coarse(options: Options, pixels: int) -> Options:
    return replace(options, dpi=max(DPIS[0], replace(options, dpi=DPIS[1]).within(pixels).dpi))


def _size(options: Options, *, in_pixels: bool) -> Text:
    size = tr("{width} × {height} mm", width=options.width, height=options.height)
    width, height = options.pixels
    dots = tr("{width} × {height} px", width=width, height=height)
    return joined(" · ", size, dots) if in_pixels else size


def _painted(*sheets: Sheet) -> tuple[NDArray[np.uint8], ...]:
    from gui.export import painter  # noqa: PLC0415 - loads matplotlib, so not on the GUI thread

    return tuple(map(painter.pixels, sheets))
