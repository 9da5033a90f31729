"""The k-NN answer at every pixel, exactly, while asking about few of them.

The grid is cut into square cells. Within a cell of radius r no distance differs by more than r
from its value at the centre, which often proves one answer for the whole cell. Other cells are
split in four, down to single pixels.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from model.arrays import Bools, Floats, Ints, Labels
from model.core.decision import Losses, decide
from model.core.grid import Grid
from model.core.metrics import ORDER, remoteness
from model.core.neighbors import NearestNeighbors, Votes
from model.core.search import ROUNDING, Search
from model.core.vote_bounds import Doubt, slack_from_afar
from model.cores import blocks

_LARGEST = 16  # the side of the first cells, in pixels
_SMALL = 4  # among sparse points, ranking the few in doubt beats splitting a cell this small
_SPARE = 17  # points looked at beyond the k-th, at least
_RIVALS = (8, 12, 16, 24, 32, 48, 64, 96)  # cells are ranked in groups of these sizes


@dataclass(frozen=True)
class _Cells:
    """Squares of one size, with coordinates in the classifier's own units."""

    xs: Floats  # of all pixels, extended to a whole number of the largest cells
    ys: Floats
    side: int
    rows: Ints
    columns: Ints

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, keep: Bools | Ints | slice) -> _Cells:
        return _Cells(self.xs, self.ys, self.side, self.rows[keep], self.columns[keep])

    def split(self) -> _Cells:
        rows = (2 * self.rows[:, None] + np.array([0, 0, 1, 1])).ravel()
        columns = (2 * self.columns[:, None] + np.array([0, 1, 0, 1])).ravel()
        return _Cells(self.xs, self.ys, self.side // 2, rows, columns)

    def pixels(self) -> tuple[Floats, Floats]:
        """x of each cell's columns and y of its rows: both (side, cells)."""
        offsets = np.arange(self.side)[:, None]
        return self.xs[self.columns * self.side + offsets], self.ys[self.rows * self.side + offsets]

    def centres(self) -> Floats:
        x, y, last = self.columns * self.side, self.rows * self.side, self.side - 1
        centres = np.empty((len(self), 2))
        centres[:, 0] = (self.xs[x] + self.xs[x + last]) / 2
        centres[:, 1] = (self.ys[y] + self.ys[y + last]) / 2
        return centres

    def slack(self, order: float) -> float:
        """2r, the most by which a difference of two distances changes within a cell."""
        sides = [axis[self.side - 1] - axis[0] for axis in (self.xs, self.ys)]
        largest = max(abs(axis[end]) for axis in (self.xs, self.ys) for end in (0, -1))
        return float(np.linalg.norm(sides, order) + ROUNDING * largest)

    def fill(self, canvas: Labels, values: Labels) -> None:
        """Write one value for each cell, or (side, side, cells) for each of its pixels."""
        tiles = canvas.reshape(-1, self.side, len(self.xs) // self.side, self.side)
        values = values[:, None, None] if values.ndim == 1 else values.transpose(2, 0, 1)
        tiles[self.rows, :, self.columns, :] = values


_Record = Callable[[_Cells, Votes], None]


def answer_map(knn: NearestNeighbors, grid: Grid, losses: Losses | None = None) -> Labels:
    """`knn.predict` at each pixel: (height, width)."""
    cells = _cover(knn, grid)
    canvas = np.empty((len(cells.ys), len(cells.xs)), np.uint8)

    def record(part: _Cells, votes: Votes) -> None:
        part.fill(canvas, decide(votes, losses))

    if knn.classes == 2:
        cells = _settle_two_classes(knn, cells, losses, canvas)
    _count_votes(knn, cells, record, lambda doubt: doubt.one_answer(losses))
    return canvas[: grid.height, : grid.width]


def vote_map(knn: NearestNeighbors, grid: Grid) -> Votes:
    """`knn.votes` at each pixel: (classes, height, width)."""
    cells = _cover(knn, grid)
    canvas = np.empty((knn.classes, len(cells.ys), len(cells.xs)), np.uint8)

    def record(part: _Cells, votes: Votes) -> None:
        for plane, counts in zip(canvas, votes, strict=True):
            part.fill(plane, counts)

    _count_votes(knn, cells, record, Doubt.one_vote)
    return canvas[:, : grid.height, : grid.width]


def _cover(knn: NearestNeighbors, grid: Grid) -> _Cells:
    xs, ys = (
        (np.r_[axis, axis[-1] + step * np.arange(1, 1 + -len(axis) % _LARGEST)] - centre) / scale
        for axis, step, centre, scale in zip(
            (grid.xs, grid.ys), grid.step, knn.centre, knn.scale, strict=True
        )
    )
    rows, columns = np.indices((len(ys) // _LARGEST, len(xs) // _LARGEST)).reshape(2, -1)
    return _Cells(xs, ys, _LARGEST, rows, columns)


def _settle_two_classes(
    knn: NearestNeighbors, cells: _Cells, losses: Losses | None, canvas: Labels
) -> _Cells:
    """Fill in the cells that a quicker test settles, and return the small ones that remain.

    Class 1 has at least t of the k votes just when its t-th nearest point is nearer than
    class 0's (k − t + 1)-th, so two distances settle a cell.
    """
    k, order = knn.k, ORDER[knn.metric]
    answers = decide(np.array([np.arange(k, -1, -1), np.arange(k + 1)], np.uint8), losses)
    t = int(np.sum(answers == answers[0]))  # the votes of class 1 at which the answer turns
    own = [knn.search.xy[knn.labels == label] for label in (0, 1)]
    unreachable = t > min(k, len(own[1]))
    if unreachable or k - t + 1 > len(own[0]):
        canvas[:] = answers[0 if unreachable else -1]
        return cells.where(np.zeros(len(cells), bool))
    zeros, ones = (Search(xy, knn.metric, k) for xy in own)
    # A cell inherits the second distance from its parent, to within `drift`; often that will do.
    second, drift = np.zeros(len(cells)), np.inf
    while True:
        centres, slack = cells.centres(), cells.slack(order)
        first = zeros.distance_to(k - t + 1, centres)
        close = np.flatnonzero(np.abs(first - second) <= slack + drift + ROUNDING * first)
        second[close] = ones.distance_to(t, centres[close])
        cells.fill(canvas, np.where(second < first, answers[-1], answers[0]))
        first, second = first[close], second[close]
        margin = slack_from_afar(knn, slack, first + second)
        unsettled = np.abs(first - second) <= margin + ROUNDING * first
        cells = cells.where(close[unsettled])
        if cells.side == (_SMALL if len(knn.xy) < 1000 else 1):
            return cells
        second, cells = np.repeat(second[unsettled], 4), cells.split()
        drift = (slack - cells.slack(order)) / 2 + ROUNDING * slack


def _count_votes(
    knn: NearestNeighbors, cells: _Cells, record: _Record, settled: Callable[[Doubt], Bools]
) -> None:
    """Record votes for any number of classes.

    If the points in doubt leave a cell open but are few, just those are ranked at each pixel.
    """
    k, search = knn.k, knn.search
    reach = min(k + max(_SPARE, k // 2), len(search.xy))
    if reach == k:  # every point votes
        record(cells, knn.tally(knn.labels[:, None]))
        return
    while len(cells) and cells.side > 1:
        unsettled = []
        for part in map(cells.where, blocks(len(cells), 1_000_000 // reach)):
            doubt = Doubt(knn, part.centres(), part.slack(ORDER[knn.metric]), reach)
            done = settled(doubt)
            record(part.where(done), doubt.at_centre.compress(done, axis=1))
            # Ranking costs the square of the number in doubt; splitting, four more searches.
            for most in (m for m in _RIVALS if m * part.side <= 20 * np.sqrt(reach)):
                few = np.flatnonzero(~done & doubt.at_most(most))
                done[few] = True
                for rows in blocks(len(few), 150_000 // (most * part.side**2)):
                    pick = few[rows]
                    won = _elect(knn, part.where(pick), *doubt.contest(pick, most))
                    record(part.where(pick), won + doubt.certain.take(pick, axis=1)[:, None, None])
            unsettled.append(~done)
        cells = cells.where(np.concatenate(unsettled)).split()
    for part in map(cells.where, blocks(len(cells), 1_000_000 // k)):
        record(part, knn.tally(knn.points.labels[search.nearest(part.centres(), k)].T))


def _elect(knn: NearestNeighbors, cells: _Cells, rivals: Ints, seats: Ints) -> Votes:
    """At each pixel, the votes of a cell's nearest `seats` rivals: (classes, side, side, cells).

    `rivals` is (count, cells), earlier points first; an index past the last point is padding.
    """
    search = knn.search
    x, y = cells.pixels()
    across, up = (axis.take(rivals, mode="clip") for axis in search.xy.T)
    across[rivals == len(search.xy)] = np.inf
    dx, dy = across[:, None, None, :] - x, up[:, None, None, :] - y[:, None, :]
    remote = remoteness(dx, dy, knn.metric)
    # Each starts as beaten by all earlier ones, which win ties.
    beaten_by = np.empty(remote.shape, np.uint8)
    beaten_by[:] = np.arange(len(rivals), dtype=np.uint8)[:, None, None, None]
    for gap in range(1, len(rivals)):
        nearer = (remote[gap:] < remote[:-gap]).view(np.uint8)
        beaten_by[:-gap] += nearer
        beaten_by[gap:] -= nearer
    labels = knn.labels.take(rivals, mode="clip")[:, None, None]
    return knn.tally(labels, beaten_by < seats.astype(np.uint8))
