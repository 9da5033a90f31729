"""Lines through fields of pixels, in data coordinates and apart by NaN."""

from typing import Any

import numpy as np
from contourpy import LineType, contour_generator
from numpy.typing import NDArray

from model.arrays import Bools, Floats, Labels
from model.core.decision import first_largest
from model.core.grid import Grid
from model.runs import cached

Line = tuple[Floats, Floats]
_GAP = np.full((1, 2), np.nan)


def borders(labels: Labels, grid: Grid) -> Line:
    """Where the class changes, within half a pixel."""
    pieces = [
        _smoothed(_trace(labels == label, 0.5, labels < label)) for label in range(labels.max())
    ]
    return _in_data(np.vstack([_GAP, *pieces]), grid)


def borders_of_scores(scores: Floats, grid: Grid) -> Line:
    """Where the largest of smooth scores (classes, height, width) changes: finer than a pixel."""
    labels = first_largest(scores)
    pieces = [
        _trace(np.delete(scores, label, axis=0).max(axis=0) - scores[label], 0, labels < label)
        for label in range(labels.min(), labels.max())
    ]
    return _in_data(np.vstack([_GAP, *pieces]), grid)


def outline(inside: Bools, grid: Grid) -> Line:
    """Closed rings around a set of pixels. They run a little past the grid, to be clipped."""
    margin = 6
    padded = np.pad(np.pad(inside, margin - 1, mode="edge"), 1)
    return _in_data(_smoothed(_trace(padded, 0.5)) - margin, grid)


def _trace(field: NDArray[Any], level: float, skip: Bools | None = None) -> Floats:
    """In pixel indices. Skipping the classes already traced draws each border once."""
    above = field if field.dtype == bool else field > level
    # Tracing costs by area, so it is kept to the rows where there is something to trace.
    side = above if 2 * np.count_nonzero(above) < above.size else ~above
    rows = np.flatnonzero(side.any(axis=1))
    if not len(rows):
        return _GAP
    part = slice(max(rows[0] - 1, 0), rows[-1] + 2)
    z = field[part] if skip is None or not skip.any() else np.ma.array(field[part], mask=skip[part])
    y, x = _indices(field.shape)[:, part]
    lines: Any = contour_generator(x, y, z, line_type=LineType.ChunkCombinedNan).lines(level)
    path = lines[0][0]
    return _GAP if path is None else np.vstack([path, _GAP])


@cached
def _indices(shape: tuple[int, ...]) -> Floats:
    return np.indices(shape, dtype=np.float64)


def _smoothed(path: Floats) -> Floats:
    """Take the stairs out of a line along pixel edges, and with them half of its vertices."""
    path = path.copy()
    for _ in range(3):
        mean = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
        np.copyto(path[1:-1], mean, where=~np.isnan(mean))
    inner = np.zeros(len(path), bool)
    inner[1:-1] = ~np.isnan(path[:-2, 0] + path[1:-1, 0] + path[2:, 0])
    return np.asarray(path[~inner | (np.arange(len(path)) % 2 == 0)])


def _in_data(path: Floats, grid: Grid) -> Line:
    dx, dy = grid.step
    return grid.rect[0] + (path[:, 0] + 0.5) * dx, grid.rect[2] + (path[:, 1] + 0.5) * dy
