"""Distances as 32-bit keys with a known error. They sort several times quicker than exact ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from model.arrays import Floats
from model.core.metrics import CDIST, Metric

Keys = NDArray[np.uint32]
_STEP = 2.0**-23  # neighbouring keys differ by no more than this share, and by over half of it
_FLOOR, _SMALLEST = 2.0**-100, 1e-130  # keep keys, and the unit's square, clear of underflow


class RoughKeys:
    """The bits of single-precision numbers, which order the points `xy` as seen from each query.

    A squared distance is one matrix product, ‖q‖² − 2qᵀp + ‖p‖². Its rounding is at most
    3ε(‖q‖ + ‖p‖)², which can be more than the distance itself. So each query is lifted out of the
    plane by λ‖q‖². That keeps the order, and bounds the rounding by 3ε(2 + 4/λ) of the key.
    """

    def __init__(self, xy: Floats, queries: Floats, metric: Metric, *, sharp: bool = False) -> None:
        """`sharp` keys cost a third more, and can tell many more neighbours apart."""
        self._xy, self._queries, self._metric = xy, queries, metric
        some = queries[:: len(queries) // 32 + 1] if len(queries) else xy
        middle = np.sort(some, axis=0)[len(some) // 2, :, None]
        both = np.subtract(np.concatenate([xy, queries]).T, middle, order="C")
        self._unit = max(float(np.abs(both).max()), _SMALLEST)
        self.error = 2  # in steps, the most by which a key is off
        if metric == "euclidean":
            kind: type[np.floating[Any]] = np.float64 if sharp else np.float32
            share, epsilon = (2.0**-23, 2.0**-52) if sharp else (0.25, _STEP)
            self.error += round(6 * epsilon / _STEP * (2 + 4 / share))
            x, y = both / self._unit
            square, ones = x * x + y * y, np.ones(len(x))
            p, q = slice(len(xy)), slice(len(xy), None)
            self._lift = (share * square[q] + _FLOOR).astype(kind)
            self._left = np.array([square[q] + self._lift, x[q], y[q], ones[q]], kind).T
            self._right = np.array([ones[p], -2 * x[p], -2 * y[p], square[p]], kind)

    def of(self, rows: slice) -> Keys:
        """(rows, points), for a block of the queries."""
        if self._metric == "euclidean":
            remote = self._left[rows] @ self._right
        else:
            remote = cdist(self._queries[rows], self._xy, CDIST[self._metric])
            remote *= 1 / self._unit
        return np.asarray(remote.astype(np.float32, copy=False).view(np.uint32))

    def distances(self, keys: Keys, tag: int, k: int) -> tuple[Floats, Floats]:
        """Upper bounds, and the most by which those past the k-th exceed the truth.

        `keys` is (n, queries), rising down each column, with their last bits spent on a tag.
        """
        steps = tag + self.error + 4  # and for the rounding below
        bounds = (keys + steps).view(np.float32)
        excess = 2 * steps * _STEP * (bounds[-1].astype(np.float64) + _FLOOR)
        if self._metric == "euclidean":
            bounds -= self._lift
            np.sqrt(bounds, out=bounds)
            excess /= bounds[k]  # √a − √b ≤ (a − b) / √a
        return np.multiply(bounds, self._unit, dtype=np.float64), excess * self._unit
