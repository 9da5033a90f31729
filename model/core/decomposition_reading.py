"""Reading a computed sweep at any complexity, without fitting anything again."""

import numpy as np

from model.arrays import Floats

_STENCIL = 12


def reading(grid: Floats, at: float) -> Floats:
    """Weights (C,) that take values on an even grid to the value at one place.

    Between grid values, which only ln λ can be, this is Lagrange's interpolation. Ridge is
    analytic within π of the real ln λ axis, so at a step of 0.2 it is right to about 10⁻⁸.
    Past the end of the grid, as with k above N, the last value holds.
    """
    weights = np.zeros(len(grid))
    at = min(at, grid[-1])
    nearest = int(np.abs(grid - at).argmin())
    if grid[nearest] == at:
        weights[nearest] = 1
        return weights
    start = min(max(nearest - _STENCIL // 2, 0), len(grid) - _STENCIL)
    near, own = grid[start : start + _STENCIL], np.eye(_STENCIL, dtype=bool)
    factors = np.where(own, 1, (at - near) / (near[:, None] - near + own))
    weights[start : start + _STENCIL] = factors.prod(axis=1)
    return weights


def lowest(grid: Floats, values: Floats, *, smooth: bool) -> float:
    """Where the values are least: on the grid, or if `smooth` at the vertex of a parabola."""
    best = int(values.argmin())
    if not (smooth and 0 < best < len(grid) - 1):
        return float(grid[best])
    before, at, after = values[best - 1 : best + 2]
    shift = (before - after) / (2 * ((before - at) + (after - at)))
    return float(grid[best] + shift * (grid[1] - grid[0]))
