"""Finding nearest points. Of two equally distant points the earlier is nearer."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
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
_TAG = 2**11 - 1  # a float's last bits, which together are worth less than ROUNDING
_SECOND_CORE = ThreadPoolExecutor(1, "search")


def remoteness(dx: Floats, dy: Floats, metric: Metric) -> Floats:
    """A number that orders points as their distance does. It spares the square root."""
    if metric == "euclidean":
        return dx * dx + dy * dy
    return np.abs(dx) + np.abs(dy) if metric == "manhattan" else np.maximum(np.abs(dx), np.abs(dy))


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
        count = min(k + 1, len(self.xy))
        if self._few(count):
            found, tied = np.empty((len(queries), k), np.intp), np.empty(len(queries), bool)
            for rows, keys in self._sorted_keys(queries, count):
                np.bitwise_and(keys[:, :k], _TAG, out=found[rows])
                tied[rows] = np.diff(keys, axis=1).min(axis=1, initial=_TAG + 1) <= _TAG
        else:
            distances, found = self.around(queries, count)
            tied = np.asarray((distances[:, 1:] <= distances[:, :-1] * (1 + ROUNDING)).any(axis=1))
            found = found[:, :k]
        if tied.any():
            places, place_of = np.unique(queries[tied].view(np.complex128), return_inverse=True)
            found[tied] = self._through_ties(np.c_[places.real, places.imag], k)[place_of.ravel()]
        return found if self.kept[-1] < len(self.kept) else self.kept[found]

    def around(self, queries: Floats, count: int) -> tuple[Floats, Ints]:
        """Distances and indices into `self.xy`, nearest first, with ties in no set order."""
        if not self._few(count):
            return self._ask_tree(queries, list(range(1, count + 1)))
        keys = np.empty((len(queries), count), np.int64)
        for rows, block in self._sorted_keys(queries, count):
            keys[rows] = block
        return self._as_distance((keys & ~_TAG).view(np.float64)), keys & _TAG

    def distance_to(self, rank: int, queries: Floats) -> Floats:
        """How far the point of one rank is; rank 1 is the nearest."""
        if not self._few(rank + 20):
            return np.ravel(self._ask_tree(queries, [rank])[0])
        distances = np.empty(len(queries))
        for rows, remote in self._all_pairs(queries):
            remote.partition(rank - 1, axis=1)
            distances[rows] = remote[:, rank - 1]
        return self._as_distance(distances)

    def _few(self, wanted: int) -> bool:
        """Whether sorting all the points is quicker than the tree."""
        return len(self.xy) <= min(24 * wanted, _TAG)

    def _sorted_keys(self, queries: Floats, count: int) -> Iterator[tuple[slice, Ints]]:
        """Each distance carries its point's index in its last bits, which beats argsort."""
        indices = np.arange(len(self.xy))
        for rows, remote in self._all_pairs(queries):
            keys = remote.view(np.int64)
            keys &= ~_TAG
            keys |= indices
            keys.sort(axis=1)
            yield rows, keys[:, :count]

    def _all_pairs(self, queries: Floats) -> Iterator[tuple[slice, Floats]]:
        step = max(1, 100_000 // len(self.xy))  # a block that stays in the processor's cache
        for start in range(0, len(queries), step):
            rows = slice(start, start + step)
            yield rows, cdist(queries[rows], self.xy, _CDIST[self.metric])

    def _as_distance(self, remote: Floats) -> Floats:
        return np.sqrt(remote, out=remote) if self.metric == "euclidean" else remote

    def _ask_tree(self, queries: Floats, ranks: list[int]) -> tuple[Floats, Ints]:
        ask = partial(self.tree.query, k=ranks, p=ORDER[self.metric])
        if not 200 < len(queries) < 20_000:
            distances, found = ask(queries, workers=-1 if len(queries) > 200 else 1)
            return np.asarray(distances), np.asarray(found)
        # scipy starts new threads at each call, which costs as much as a thousand queries.
        half = len(queries) // 2
        later = _SECOND_CORE.submit(ask, queries[half:])
        mine, theirs = ask(queries[:half]), later.result()
        return np.vstack([mine[0], theirs[0]]), np.vstack([mine[1], theirs[1]])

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
