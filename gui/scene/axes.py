"""All that stands around a panel's box: its edge, scales, title and readouts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gui.scene.fonts import LEADING, fitted, length
from gui.scene.layout import LABEL, TICK, X_AXIS, Placed, axis_room
from gui.scene.marks import Mark, Page, Stroke, Words, rectangle
from gui.scene.ticks import Tick, ticks
from gui.spec.figure import Axis
from gui.spec.frame import Scale
from gui.spec.theme import Role

_TICK_LENGTH = 0.28  # ems
_Rule = tuple[Sequence[float], Sequence[float]]  # its two ends
_Scale = tuple[list[_Rule], dict[str, Mark]]  # ticks and words


def surroundings(placed: Placed, page: Page) -> dict[str, Mark]:
    panel, frame, box, em = placed.panel, placed.frame, placed.frame.box, page.em
    middle = box.left + box.width / 2
    scales = [_across(panel.x, frame.x, box.bottom, 1, page, f"{panel.key} x")]
    if placed.gutter:
        scales.append(_upright(placed, page))
    top = box.top
    if panel.top:
        home = frame.x.to_page([panel.x.low, panel.x.high]).tolist()
        at_home = Scale(panel.top.low, panel.top.high, home[0], home[1], panel.top.log)
        low, high = at_home.to_data([box.left, box.right]).tolist()
        scale = Scale(low, high, box.left, box.right, panel.top.log)
        scales.append(_across(panel.top, scale, box.top, -1, page, f"{panel.key} top"))
        top -= X_AXIS * em
    rules: list[_Rule] = list(pairwise(rectangle(box).tolist()))
    marks: dict[str, Mark] = {}
    for strokes, words in scales:
        rules += strokes
        marks |= words
    marks[f"{panel.key} edge"] = _ruled(rules, page)
    lines, size = placed.title
    for number, line in enumerate(reversed(lines)):
        y = top - 0.55 * em - number * LEADING * size
        marks[f"{panel.key} title {number}"] = Words(
            line, middle, y, size, page.theme.ink, 0.5, True
        )
    left = middle - placed.board.width / 2
    return marks | placed.board.marks(panel.key, left, box.bottom + axis_room(panel.x) * em)


def _ruled(rules: list[_Rule], page: Page) -> Stroke:
    xy = np.array([(start, end, (np.nan, np.nan)) for start, end in rules]).reshape(-1, 2)
    width = 1 / page.ratio if page.live and page.em * page.ratio < 26 else 0.055 * page.em
    if page.live:  # through the middle of pixels, to be crisp
        xy = (np.floor(xy * page.ratio) + 0.5) / page.ratio
    return Stroke(xy, page.theme.tint(Role.INK, 0.62), width * page.theme.weight)


def _across(axis: Axis, scale: Scale, y: float, outward: int, page: Page, key: str) -> _Scale:
    em, size, quiet = page.em, TICK * page.em, page.theme.tint(Role.INK, 0.8)
    found = ticks(axis, scale, size, page.language, across=True)
    marks: dict[str, Mark] = {}
    for index, (x, label) in enumerate(found):
        half = length(label) * size / 2
        place = min(max(x, scale.start - 0.5 * em + half), scale.end + 0.5 * em - half)
        # A label at the end is nudged inward, unless it would run into the next.
        if place == x or (abs(place - x) <= 0.6 * em and _stands_clear(place, index, found, size)):
            baseline = y + outward * 0.85 * em + 0.36 * size
            marks[f"{key} {index}"] = Words(label, place, baseline, size, quiet, 0.5)
    (label,), size = fitted(axis.label.say(page.language), LABEL * em, scale.end - scale.start + em)
    baseline = y + outward * (axis_room(axis) - 0.75) * em + 0.33 * size
    marks[key] = Words(label, (scale.start + scale.end) / 2, baseline, size, page.theme.ink, 0.5)
    return [((x, y), (x, y + outward * _TICK_LENGTH * em)) for x, _ in found], marks


def _stands_clear(place: float, index: int, found: list[Tick], size: float) -> bool:
    own = length(found[index][1])
    others = found[:index] + found[index + 1 :]
    return all(abs(place - x) >= ((own + length(label)) / 2 + 0.5) * size for x, label in others)


def _upright(placed: Placed, page: Page) -> _Scale:
    axis, box, key = placed.panel.y, placed.frame.box, f"{placed.panel.key} y"
    em, size, quiet = page.em, TICK * page.em, page.theme.tint(Role.INK, 0.8)
    found = ticks(axis, placed.frame.y, size, page.language, across=False)
    marks: dict[str, Mark] = {}
    room = placed.gutter - (LABEL * LEADING + 0.6) * em
    size = min([size, *(room / max(length(label), 1) for _, label in found)])
    for index, (y, label) in enumerate(found):
        x, baseline = box.left - 0.45 * em, y + 0.36 * size
        marks[f"{key} {index}"] = Words(label, x, baseline, size, quiet, 1)
    (label,), size = fitted(axis.label.say(page.language), LABEL * em, box.height + 2 * em)
    x, y = box.left - placed.gutter + LABEL * em, box.top + box.height / 2
    marks[key] = Words(label, x, y, size, page.theme.ink, 0.5, upright=True)
    return [((box.left, y), (box.left - _TICK_LENGTH * em, y)) for y, _ in found], marks
