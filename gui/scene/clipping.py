"""Keeping lines near their panel. Qt spends seconds on dashes that are miles off the screen."""

import numpy as np

from gui.spec.frame import Box
from model.arrays import Floats


def clipped(xy: Floats, box: Box, margin: float) -> Floats:
    """The parts of a line within a margin of the box, by Liang and Barsky's method."""
    low = np.array([box.left, box.top]) - margin
    high = np.array([box.right, box.bottom]) + margin
    x, y = xy.T
    if not ((x < low[0]) | (x > high[0]) | (y < low[1]) | (y > high[1])).any():
        return xy
    xy = np.clip(xy, -1e12, 1e12)
    start, step = xy[:-1], np.diff(xy, axis=0)
    step[step == 0] = 1e-12
    crossings = np.stack([(low - start) / step, (high - start) / step])
    enter = np.maximum(crossings.min(axis=0).max(axis=1), 0)
    leave = np.minimum(crossings.max(axis=0).min(axis=1), 1)
    seen = enter < leave
    goes_on = seen & (leave == 1) & np.r_[seen[1:], False]
    ends = [start + share[:, None] * step for share in (enter, leave)]
    rows = np.stack([*ends, np.full(start.shape, np.nan)], axis=1)
    return np.asarray(rows[np.stack([seen, seen & ~goes_on, seen & ~goes_on], axis=1)])


def crosses(xy: Floats, box: Box) -> bool:
    """Whether a line may pass through the box: each of its pieces is taken for a rectangle."""
    x, y = xy.T
    sides = x < box.left, x > box.right, y < box.top, y > box.bottom
    beyond = np.packbits(sides, axis=0)[0]
    drawn = ~np.isnan(x)
    return bool((drawn[:-1] & drawn[1:] & (beyond[:-1] & beyond[1:] == 0)).any())


def thinned(xy: Floats, tolerance: float) -> Floats:
    """Drop vertices that lie on the line through their neighbours, in a few halving passes."""
    if len(xy) < 16:
        return xy
    # As complex numbers, whose product gives both the offset along a chord and that across it.
    points = np.ascontiguousarray(xy).view(np.complex128)[:, 0]
    for _ in range(4):
        chord = points[2::2] - points[:-2:2]
        offset = (points[1:-1:2] - points[:-2:2]) * chord.conj()
        span = chord.real**2 + chord.imag**2
        idle = (offset.imag**2 <= tolerance**2 * span) & (offset.real > 0) & (offset.real < span)
        keep = np.ones(len(points), bool)
        keep[1:-1:2] = ~idle
        points = points[keep]
        if len(points) < 16 or not idle.any():
            break
    return np.asarray(points.view(np.float64).reshape(-1, 2))


def excursions(xy: Floats, box: Box, above: bool) -> Floats:
    """For each stretch of a line past the top or the bottom, the x at which to say so.

    That is where it crosses the edge, or its middle if it crosses twice or never.
    """
    beyond = xy[:, 1] < box.top - 1 if above else xy[:, 1] > box.bottom + 1
    beyond &= (xy[:, 0] >= box.left - 1) & (xy[:, 0] <= box.right + 1)
    if not beyond.any():
        return np.empty(0)
    first, past = np.flatnonzero(np.diff(np.r_[False, beyond, False])).reshape(-1, 2).T
    start, end = xy[first, 0], xy[past - 1, 0]
    seen = np.r_[
        False, ~np.isnan(xy[:, 0]) & (xy[:, 0] >= box.left) & (xy[:, 0] <= box.right), False
    ]
    leaves, returns = seen[first], seen[past + 1]
    return np.asarray(np.where(leaves == returns, (start + end) / 2, np.where(leaves, start, end)))
