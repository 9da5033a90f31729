"""Finding nearest points. Of two equally distant points the earlier is nearer."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import pairwise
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
_Work = Callable[[slice], None]
# scipy would start new threads at each call, which costs as much as a thousand queries.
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
        found, tied = np.empty((len(queries), k), np.intp), np.empty(len(queries), bool)

        def by_sorting(rows: slice) -> None:
            keys = self._sorted_keys(queries[rows], count)
            np.bitwise_and(keys[:, :k], _TAG, out=found[rows])
            tied[rows] = np.diff(keys, axis=1).min(axis=1, initial=_TAG + 1) <= _TAG

        def by_tree(rows: slice) -> None:
            distances, seen = self._ask_tree(queries[rows], range(1, count + 1))
            found[rows] = seen[:, :k]
            tied[rows] = (distances[:, 1:] <= distances[:, :-1] * (1 + ROUNDING)).any(axis=1)

        self._share_out(len(queries), count, by_sorting, by_tree)
        if tied.any():
            places, place_of = np.unique(queries[tied].view(np.complex128), return_inverse=True)
            found[tied] = self._through_ties(np.c_[places.real, places.imag], k)[place_of.ravel()]
        return found if self.kept[-1] < len(self.kept) else self.kept[found]

    def around(self, queries: Floats, count: int) -> tuple[Floats, Ints]:
        """Distances and indices into `self.xy`, nearest first, with ties in no set order."""
        distances, found = np.empty((len(queries), count)), np.empty((len(queries), count), np.intp)

        def by_sorting(rows: slice) -> None:
            keys = self._sorted_keys(queries[rows], count)
            distances[rows] = self._as_distance((keys & ~_TAG).view(np.float64))
            found[rows] = keys & _TAG

        def by_tree(rows: slice) -> None:
            distances[rows], found[rows] = self._ask_tree(queries[rows], range(1, count + 1))

        self._share_out(len(queries), count, by_sorting, by_tree)
        return distances, found

    def distance_to(self, rank: int, queries: Floats) -> Floats:
        """How far the point of one rank is; rank 1 is the nearest."""
        distances = np.empty(len(queries))

        def by_sorting(rows: slice) -> None:
            remote = cdist(queries[rows], self.xy, _CDIST[self.metric])
            remote.partition(rank - 1, axis=1)
            distances[rows] = self._as_distance(remote[:, rank - 1])

        def by_tree(rows: slice) -> None:
            distances[rows] = self._ask_tree(queries[rows], [rank])[0][:, 0]

        self._share_out(len(queries), rank + 20, by_sorting, by_tree)
        return distances

    def _share_out(self, queries: int, wanted: int, by_sorting: _Work, by_tree: _Work) -> None:
        """In blocks that fit the cache, on two cores. For few points, sorting beats the tree."""
        few = len(self.xy) <= min(24 * wanted, _TAG)
        work, most = (by_sorting, 100_000 // len(self.xy)) if few else (by_tree, 20_000)
        if queries <= (most if few else 200):
            work(slice(None))
            return
        if not few:
            _ = self.tree  # built once, before two threads ask for it
        cuts = np.linspace(0, queries, 2 * -(-queries // (2 * most)) + 1).astype(int).tolist()
        blocks = [slice(start, end) for start, end in pairwise(cuts)]
        later = _SECOND_CORE.submit(lambda: [work(rows) for rows in blocks[1::2]])
        for rows in blocks[::2]:
            work(rows)
        later.result()

    def _sorted_keys(self, queries: Floats, count: int) -> Ints:
        """Each distance carries its point's index in its last bits, which beats argsort."""
        keys = cdist(queries, self.xy, _CDIST[self.metric]).view(np.int64)
        keys &= ~_TAG
        keys |= np.arange(len(self.xy))
        keys.sort(axis=1)
        return keys[:, :count]

    def _as_distance(self, remote: Floats) -> Floats:
        return np.sqrt(remote) if self.metric == "euclidean" else remote

    def _ask_tree(self, queries: Floats, ranks: Sequence[int]) -> tuple[Floats, Ints]:
        distances, found = self.tree.query(queries, list(ranks), p=ORDER[self.metric])
        return np.asarray(distances), np.asarray(found)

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
