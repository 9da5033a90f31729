"""Sharing the page among panels, with room for every title, label and readout."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from gui.scene.fonts import LEADING, fitted, length
from gui.scene.marks import Page
from gui.scene.readouts import Board
from gui.scene.ticks import ticks
from gui.spec.figure import Axis, Panel
from gui.spec.frame import Box, Frame, Scale, zoomed_rect
from model.core.grid import Rect
from model.state import View

# In ems.
TITLE, LABEL, TICK = 1.05, 0.92, 0.8
X_AXIS = 2.75  # ticks and a label
_BETWEEN = 1.1
SIDEBAR = 11.0


@dataclass(frozen=True)
class Placed:
    panel: Panel
    frame: Frame
    gutter: float  # for the y axis; 0 where the panel borrows its neighbour's
    title: tuple[tuple[str, ...], float]
    board: Board
    top: float  # of its title

    @property
    def bottom(self) -> float:
        return self.frame.box.bottom + axis_room(self.panel.x) * self.frame.em + self.board.height


@dataclass(frozen=True)
class _Needs:
    """What a panel needs above and below its box, at a given width."""

    panel: Panel
    page: Page
    width: float

    @property
    def title(self) -> tuple[tuple[str, ...], float]:
        text, size = self.panel.title.say(self.page.language), TITLE * self.page.em
        room = self.width + 0.6 * self.page.em
        return fitted(text, size, room, 1 if length(text, True) * size * 0.8 < room else 2, True)

    @property
    def board(self) -> Board:
        return Board(self.panel.readouts, self.page, self.width + 0.8 * self.page.em)

    @property
    def head(self) -> float:
        lines = len(self.title[0])
        return (lines * LEADING * TITLE + 0.45 + (X_AXIS if self.panel.top else 0)) * self.page.em

    @property
    def foot(self) -> float:
        return axis_room(self.panel.x) * self.page.em + self.board.height


def axis_room(axis: Axis) -> float:
    """For the ticks and the label of a horizontal axis, in ems."""
    return X_AXIS - 1.1 * (axis.ticks == ())


def _group(panel: Panel) -> str | None:
    return (panel.zoom_group or panel.key) if panel.zoomable else None


def _shown(panel: Panel, view: View) -> Rect:
    home = panel.x.low, panel.x.high, panel.y.low, panel.y.high
    return zoomed_rect(view.zoom, _group(panel), home, panel.x.log, panel.y.log)


def arrange(stacks: Sequence[Sequence[Panel]], view: View, page: Page, room: Box) -> list[Placed]:
    em = page.em
    gutters = [
        0.0 if index and stack[0].shares_y else max(_gutter(p, view, page, room) for p in stack)
        for index, stack in enumerate(stacks)
    ]
    free = max(room.width - sum(gutters) - _BETWEEN * em * len(stacks), len(stacks))
    widths = [free * stack[0].width / sum(s[0].width for s in stacks) for stack in stacks]
    # A box of fixed shape may be held by the height; the width it spares goes to the others.
    rigid = [all(panel.aspect for panel in stack) for stack in stacks]
    spans = _spans(stacks, widths, page, room.height)
    for index, stack in enumerate(stacks):
        if rigid[index]:
            needed = max(h * (p.aspect or 0) for p, (_, h) in zip(stack, spans[index], strict=True))
            widths[index] = min(widths[index], needed)
    elastic = sum(width for width, fixed in zip(widths, rigid, strict=True) if not fixed)
    spare = free - sum(widths)
    widths = [
        w if fixed else w + spare * w / elastic for w, fixed in zip(widths, rigid, strict=True)
    ]
    spans = _spans(stacks, widths, page, room.height)
    # Boxes side by side are made equally tall, unless that would waste much of the page.
    tallest = max(span[0][1] for span in spans)
    held = [w / (s[0].aspect or 1) for s, w, r in zip(stacks, widths, rigid, strict=True) if r]
    cut = 0.0
    if (
        held
        and all(len(stack) == 1 for stack in stacks)
        and (all(rigid) or max(held) > 0.7 * tallest)
    ):
        cut = max(0.0, tallest - max(held))

    placed, left = [], room.left + (free - sum(widths)) / 2
    for stack, gutter, width, span in zip(stacks, gutters, widths, spans, strict=True):
        left += gutter
        for panel, (top, full) in zip(stack, span, strict=True):
            height = full - cut
            across = min(width, height * panel.aspect) if panel.aspect else width
            tall = across / panel.aspect if panel.aspect else height
            box = Box(left + (width - across) / 2, room.top + top + (full - tall) / 2, across, tall)
            needs = _Needs(panel, page, width)
            frame = _frame(panel, view, page, _on_pixels(box, page.ratio))
            placed.append(
                Placed(panel, frame, gutter, needs.title, needs.board, box.top - needs.head)
            )
        left += width + _BETWEEN * em
    return placed


def _spans(
    stacks: Sequence[Sequence[Panel]], widths: Sequence[float], page: Page, height: float
) -> list[list[tuple[float, float]]]:
    """The top and the height of each box. The first boxes start level, and the last end level."""
    needs = [[_Needs(p, page, w) for p in stack] for stack, w in zip(stacks, widths, strict=True)]
    head, foot = max(stack[0].head for stack in needs), max(stack[-1].foot for stack in needs)
    spans = []
    for stack in needs:
        between = [a.foot + b.head + 0.3 * page.em for a, b in itertools.pairwise(stack)]
        free = max(height - head - foot - sum(between), 2.0 * len(stack))
        top, span = head, []
        for need, after in zip(stack, [*between, 0.0], strict=True):
            span.append((top, free * need.panel.height / sum(n.panel.height for n in stack)))
            top += span[-1][1] + after
        spans.append(span)
    return spans


def _gutter(panel: Panel, view: View, page: Page, room: Box) -> float:
    """Under zoom the labels shrink a little before they push the box from under the pointer."""

    def widest(view: View) -> float:
        _, _, low, high = _shown(panel, view)
        scale = Scale(low, high, room.height, 0, panel.y.log)
        labels = ticks(panel.y, scale, TICK * page.em, page.language, across=False)
        return max((length(label) for _, label in labels), default=0.0)

    needed = max(
        widest(View()), 0.75 * widest(view) if view.zoom else 0, 1.9 * (panel.y.ticks != ())
    )
    return (LABEL * LEADING + 0.85 + TICK * min(needed, 9)) * page.em


def _on_pixels(box: Box, ratio: float) -> Box:
    """Whole device pixels, so that a map is shown one to one."""
    left, top = (round(place * ratio) / ratio for place in (box.left, box.top))
    width, height = (max(2, round(side * ratio)) / ratio for side in (box.width, box.height))
    return Box(left, top, width, height)


def _frame(panel: Panel, view: View, page: Page, box: Box) -> Frame:
    x0, x1, y0, y1 = _shown(panel, view)
    return Frame(
        panel.key,
        box,
        Scale(x0, x1, box.left, box.right, panel.x.log),
        Scale(y0, y1, box.bottom, box.top, panel.y.log),
        page.em,
        _shown(panel, View()),
        _group(panel),
    )
