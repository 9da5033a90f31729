"""Lines between the regions of a map, in data coordinates and apart by NaN.

A contouring library would sweep the whole map once for each class. Following the cracks between
unlike pixels costs only by the length of the borders, and draws each border once.
"""

from dataclasses import dataclass

import numpy as np

from model.arrays import Bools, Floats, Ints, Labels
from model.core.decision import first_largest
from model.core.grid import Grid

Line = tuple[Floats, Floats]
_OUTSIDE = 255


def borders(labels: Labels, grid: Grid) -> Line:
    """Where the class changes, within half a pixel."""
    return _in_data(_smoothed(_Cracks.of(labels).path(0.5)), grid)


def borders_of_scores(scores: Floats, grid: Grid) -> Line:
    """Where the largest of smooth scores (classes, height, width) changes: finer than a pixel."""
    labels = first_largest(scores)
    cracks = _Cracks.of(labels)
    left, right = tuple(cracks.left[::-1]), tuple(cracks.right[::-1])
    lead = scores[labels[left], *left] - scores[labels[right], *left]
    lag = scores[labels[right], *right] - scores[labels[left], *right]
    return _in_data(cracks.path(lead / (lead + lag)), grid)


def outline(inside: Bools, grid: Grid) -> Line:
    """Closed rings around a set of pixels. They run a little past the grid, to be clipped."""
    margin = 6
    padded = np.pad(np.pad(inside, margin - 1, mode="edge"), 1)
    return _in_data(_smoothed(_Cracks.of(padded.view(np.uint8)).path(0.5)) - margin, grid)


@dataclass(frozen=True)
class _Cracks:
    """Pairs of unlike pixels, each followed with the lower class on its left."""

    left: Ints  # (2, cracks): column and row
    right: Ints
    before: Ints  # the crack that leads to each; one that starts a line leads to itself

    @staticmethod
    def of(labels: Labels) -> _Cracks:
        width = labels.shape[1] + 2
        padded = np.full((len(labels) + 2, width), _OUTSIDE, np.uint8)
        padded[1:-1, 1:-1] = labels
        flat = padded.ravel()
        beside, above = (np.flatnonzero(flat[:-step] != flat[step:]) for step in (1, width))
        first, second = np.concatenate([beside, above]), np.concatenate([beside + 1, above + width])
        within = np.maximum(flat[first], flat[second]) != _OUTSIDE
        first, second = first[within], second[within]
        left = np.where(flat[first] < flat[second], first, second)
        right = first + second - left
        # The left class's edge turns left, goes straight on or turns right, by the pixels ahead.
        across = right - left
        ahead = np.where(np.abs(across) == 1, across * width, -np.sign(across))
        goes_on = flat[left + ahead] == flat[left]
        turns_right = goes_on & (flat[right + ahead] == flat[left])
        next_left = left + ahead * goes_on + across * turns_right
        next_right = np.where(goes_on, right + ahead * ~turns_right, left + ahead)

        def names(one: Ints, other: Ints) -> Ints:
            """They rise in the order in which the cracks were found."""
            return np.asarray(np.minimum(one, other) + len(flat) * (np.abs(one - other) > 1))

        # A line ends at the frame, and where a still lower class takes the border over.
        beyond = flat[next_right]
        led = np.flatnonzero((beyond > flat[left]) & (beyond != _OUTSIDE))
        before = np.arange(len(left))
        before[np.searchsorted(names(left, right), names(next_left, next_right)[led])] = led
        places = (np.array(np.divmod(side, width)[::-1]) - 1 for side in (left, right))
        return _Cracks(next(places), next(places), before)

    def path(self, share: Floats | float) -> Floats:
        """In pixel indices, through the point that is `share` of the way across each crack."""
        count = len(self.before)
        across = self.right - self.left
        points = (self.left + share * across).T
        order, starts = _in_lines(self.before)
        firsts, lasts = order[starts], order[np.roll(starts, -1) - 1]
        ring = (self.before[firsts] != firsts)[:, None]
        # An open line goes on to the pixels' corner, where it meets other lines or the frame.
        half_step = across[::-1].T * [-0.5, 0.5]
        # Each line takes three more rows: one before it, one after it, and a gap.
        path = np.full((count + 3 * len(starts), 2), np.nan)
        shifts, lengths = 3 * np.arange(len(starts)), np.diff(starts, append=count)
        path[np.arange(count) + np.repeat(shifts + 1, lengths)] = points[order]
        path[starts + shifts] = np.where(ring, points[lasts], points[firsts] - half_step[firsts])
        ends = np.where(ring, np.nan, points[lasts] + half_step[lasts])
        path[starts + shifts + lengths + 1] = ends
        return path


def _in_lines(before: Ints) -> tuple[Ints, Ints]:
    """The cracks in walking order, and the place in that order at which each line starts.

    Each looks back twice as far in every round, for its line's head and its distance from it.
    A ring's head is its first-found crack.
    """
    count = len(before)
    own = np.arange(count)
    keys = (own + count * (before != own)) << 32
    for doubling in range(count.bit_length()):
        np.minimum(keys, keys[before] + (1 << doubling), out=keys)
        before = before[before]
    order = np.argsort(keys)
    return order, np.flatnonzero(keys[order] & 0xFFFFFFFF == 0)


def _smoothed(path: Floats) -> Floats:
    """Take the stairs out of a line along pixel edges, and with them half of its vertices."""
    inner = np.zeros(len(path), bool)
    inner[1:-1] = ~np.isnan(path[:-2, 0] + path[1:-1, 0] + path[2:, 0])
    xy = path.T.copy()
    for _ in range(3):
        np.copyto(xy[:, 1:-1], (xy[:, :-2] + 2 * xy[:, 1:-1] + xy[:, 2:]) / 4, where=inner[1:-1])
    inner[::2] = False
    return xy.compress(~inner, axis=1).T


def _in_data(path: Floats, grid: Grid) -> Line:
    dx, dy = grid.step
    return grid.rect[0] + (path[:, 0] + 0.5) * dx, grid.rect[2] + (path[:, 1] + 0.5) * dy
