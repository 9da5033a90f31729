"""Finding nearest points. Of two equally distant points the earlier is nearer."""

from functools import cached_property
from typing import Literal

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from model.arrays import Floats, Ints

Metric = Literal["euclidean", "manhattan", "chebyshev"]
ORDER: dict[Metric, float] = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
_CDIST: dict[Metric, Literal["sqeuclidean", "cityblock", "chebyshev"]] = {
    "euclidean": "sqeuclidean",
    "manhattan": "cityblock",
    "chebyshev": "chebyshev",
}
# Distances closer than this, relatively, may be tied, and are compared again exactly.
ROUNDING = 1e-12


def remoteness(dx: Floats, dy: Floats, metric: Metric) -> Floats:
    """A number that orders points as their distance does. It spares the square root."""
    if metric == "euclidean":
        return dx * dx + dy * dy
    return np.abs(dx) + np.abs(dy) if metric == "manhattan" else np.maximum(np.abs(dx), np.abs(dy))


def threads(queries: int) -> int:
    """Starting threads costs about as much as a few hundred queries."""
    return -1 if queries > 1000 else 1


class Search:
    """Up to `depth` nearest of the points `xy`, for any queries."""

    def __init__(self, xy: Floats, metric: Metric, depth: int) -> None:
        self.metric = metric
        # Of coinciding points only the first `depth` can ever be chosen. Dropping the rest
        # keeps a table of a few much-repeated values as quick as any other.
        self.kept = _first_copies(xy, depth)
        self.xy = xy[self.kept]

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(self.xy, balanced_tree=False)

    def nearest(self, queries: Floats, k: int) -> Ints:
        """Indices (Q, k), nearest first. k is at most the depth and the number of points."""
        if len(self.xy) <= 16 * k:
            found = self._by_sorting(queries, k)
        else:
            found = self._by_tree(queries, k)
        return found if self.kept[-1] < len(self.kept) else self.kept[found]

    def _by_sorting(self, queries: Floats, k: int) -> Ints:
        """Sort all distances. Each carries its index in its last bits, which beats argsort."""
        count = len(self.xy)
        bits = count.bit_length()
        found = np.empty((len(queries), k), np.intp)
        rows = max(1, 50_000 // count)  # a block that stays in the processor's cache
        for start in range(0, len(queries), rows):
            block = queries[start : start + rows]
            keys = cdist(block, self.xy, _CDIST[self.metric]).view(np.int64)
            keys &= -1 << bits
            keys |= np.arange(count)
            keys.sort(axis=1)
            np.bitwise_and(keys[:, :k], (1 << bits) - 1, out=found[start : start + rows])
            head = keys[:, : k + 1] >> bits
            close = np.flatnonzero((head[:, 1:] == head[:, :-1]).any(axis=1))
            if len(close):
                everyone = np.broadcast_to(np.arange(count), (len(close), count))
                found[start + close] = self._in_order(block[close], everyone)[:, :k]
        return found

    def _by_tree(self, queries: Floats, k: int) -> Ints:
        distances, found = self.around(queries, k + 1)
        close = (distances[:, 1:] <= distances[:, :-1] * (1 + ROUNDING)).any(axis=1)
        found = found[:, :k]
        if close.any():
            places, place_of = np.unique(queries[close].view(np.complex128), return_inverse=True)
            found[close] = self._through_ties(np.c_[places.real, places.imag], k)[place_of.ravel()]
        return found

    def _through_ties(self, queries: Floats, k: int) -> Ints:
        """Look ever farther, until all the points tied with the k-th are in view."""
        found = np.empty((len(queries), k), np.intp)
        pending, reach = np.arange(len(queries)), k + 4
        while len(pending):
            reach = min(reach, len(self.xy))
            unfinished = []
            for rows in np.array_split(pending, 1 + len(pending) * reach // 1_000_000):
                distances, seen = self.around(queries[rows], reach)
                whole = distances[:, -1] > distances[:, k - 1] * (1 + ROUNDING)
                whole |= reach == len(self.xy)
                found[rows[whole]] = self._in_order(queries[rows[whole]], seen[whole])[:, :k]
                unfinished.append(rows[~whole])
            pending, reach = np.concatenate(unfinished), reach * 3
        return found

    def around(self, queries: Floats, count: int) -> tuple[Floats, Ints]:
        """Distances and indices into `self.xy`, nearest first, with ties in no set order."""
        distances, found = self.tree.query(
            queries, count, p=ORDER[self.metric], workers=threads(len(queries))
        )
        shape = (len(queries), count)
        return np.reshape(distances, shape), np.reshape(found, shape)

    def _in_order(self, queries: Floats, candidates: Ints) -> Ints:
        candidates = np.sort(candidates, axis=1)
        dx, dy = (self.xy[:, axis][candidates] - queries[:, axis, None] for axis in (0, 1))
        order = np.argsort(remoteness(dx, dy, self.metric), axis=1, kind="stable")
        return np.take_along_axis(candidates, order, axis=1)


def _first_copies(xy: Floats, most: int) -> Ints:
    """Indices of all points but those that repeat a place more than `most` times."""
    x = np.sort(xy[:, 0])
    if not (x[most:] == x[:-most]).any():
        return np.arange(len(xy))
    order = np.lexsort((xy[:, 1], xy[:, 0]))
    surplus = np.r_[np.zeros(most, bool), (xy[order[most:]] == xy[order[:-most]]).all(axis=1)]
    return np.sort(order[~surplus])
