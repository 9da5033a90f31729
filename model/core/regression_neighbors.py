"""k-NN regression on a line: f(x) = the mean of y over the k points nearest to x."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from model.arrays import Bools, Floats, Ints

_FEW_PAIRS = 20_000  # of a point and a query; up to here sorting them all is quickest


class NeighborFits:
    """`y` is (D, N); `x` is (D, N), or (1, N) if the data sets share it.

    Of two equally distant points the earlier is nearer. With k above N, all N are averaged.
    """

    def __init__(self, x: Floats, y: Floats) -> None:
        self.x, self.y = x, y

    def nearest(self, at: Floats) -> Ints:
        """(D or 1, Q, N): the points in order of distance from each query."""
        return np.argsort(np.abs(at[..., None] - self.x[:, None, :]), kind="stable")

    def predict(self, complexities: Floats, at: Floats) -> Floats:
        """(D, C, Q) for C values of k."""
        sets, count = self.y.shape
        ks = np.minimum(complexities, count).astype(int)
        if sets == 1 and len(ks) == 1 and count * at.size > _FEW_PAIRS:
            return self._line.means(ks[0], at[0])[None, None]
        order = self.nearest(at)[..., : ks.max()].mT
        if len(order) == 1:  # shared by the data sets, so no index is built for each
            near = self.y.take(order[0], axis=1)
        else:
            near = self.y.take(order + count * np.arange(sets)[:, None, None])
        means: Floats = near.cumsum(axis=1, out=near).take(ks - 1, axis=1)
        means /= ks[:, None]
        return means

    def jumps(self, k: int) -> Floats:
        """Where the first data set's fit may step: half-way between points k places apart."""
        x = self._line.x[:-1]
        return np.asarray((x[k:] + x[:-k]) / 2)

    @cached_property
    def _line(self) -> _SortedLine:
        return _SortedLine(self.x[0], self.y[0])


class _SortedLine:
    """One large data set. Neighbours are runs of the sorted points, so k costs nothing."""

    def __init__(self, x: Floats, y: Floats) -> None:
        order = np.argsort(x, kind="stable")
        self.x, self.index = np.r_[x[order], np.inf], np.r_[order, len(x)]
        self.level = np.median(y)
        self.sums = np.r_[0, np.cumsum(y[order] - self.level)]
        # For each point, the run of those with the same x.
        self.first, self.past = (self.x.searchsorted(self.x, side) for side in ("left", "right"))

    def means(self, k: int, at: Floats) -> Floats:
        x, sums = self.x, self.sums
        place = x.searchsorted(at)
        start = _first_true(
            np.maximum(place - k, 0),
            np.minimum(place, len(x) - 1 - k),
            lambda s: at - x[s] <= x[s + k] - at,
        )
        end = start + k
        radius = np.maximum(at - x[start], x[end - 1] - at)
        # The points at just that distance are up to two runs, one on each side.
        tied = (at - x[start] == radius) & (radius > 0)
        left, inner = np.where(tied, [self.first[start], self.past[start]], start)
        edge = np.where(x[end - 1] - at == radius, end - 1, end)
        right, beyond = np.where(x[edge] - at == radius, [self.first[edge], self.past[edge]], end)
        right = np.maximum(right, inner)
        # They share the places that the nearer points leave, the earliest first.
        free = k - (right - inner)
        from_left = _first_true(
            np.maximum(free - (beyond - right), 0),
            np.minimum(free, inner - left),
            lambda n: self.index[left + n] > self.index[right + free - n - 1],
        )
        total = sums[left + from_left] - sums[left] + sums[right + free - from_left] - sums[inner]
        return np.asarray(self.level + total / k)


def _first_true(low: Ints, high: Ints, holds: Callable[[Ints], Bools]) -> Ints:
    """Many bisections at once: the first n from `low` at which `holds`, or else `high`."""
    while (searching := low < high).any():
        middle = (low + high) // 2
        found = holds(middle)
        low, high = np.where(searching & ~found, middle + 1, low), np.where(found, middle, high)
    return low
