"""Finding nearest points. Of two equally distant points the earlier is nearer."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from model.arrays import Floats, Ints, Labels
from model.core.metrics import CDIST, ORDER, Metric, remoteness
from model.core.points import MAX_CLASSES
from model.core.rough_keys import RoughKeys
from model.cores import blocks, on_both_cores

# Distances closer than this, relatively, may be tied, and are compared again exactly.
ROUNDING = 1e-11
# Few points are ranked by sorting keys: the leading bits of a distance, then a tag.
# That beats argsort. Fine keys have 64 bits, and rough ones 32.
_INDEX = 2**14 - 1  # the bits of a fine key's tag, which together are worth less than ROUNDING
_ROUGH_INDEX = 2**11 - 1  # a longer tag would leave a rough key too little of its distance
_NETWORK = 256  # numpy sorts so many keys without branching; twice over beats one longer sort
_LABEL = MAX_CLASSES - 1
_Work = Callable[[slice], None]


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
        distances, found = self._finely(queries, min(k + 1, len(self.xy)))
        found = found[:, :k]
        tied = (distances[:, 1:] <= distances[:, :-1] * (1 + ROUNDING)).any(axis=1)
        if tied.any():
            places, place_of = np.unique(queries[tied].view(np.complex128), return_inverse=True)
            found[tied] = self._through_ties(np.c_[places.real, places.imag], k)[place_of.ravel()]
        return found if self.kept[-1] < len(self.kept) else self.kept[found]

    def nearest_labels(self, queries: Floats, k: int, labels: Labels, *, in_order: bool) -> Labels:
        """`labels[self.nearest(queries, k)]`; unless `in_order`, each row may be shuffled."""
        if not self._sorts(k + 1, rough=True) or k == len(self.xy):
            return labels[self.nearest(queries, k)]
        # Laid out rank by rank, as votes are counted.
        found, doubtful = np.empty((k, len(queries)), np.uint8), np.empty(len(queries), bool)
        tags = labels[self.kept].astype(np.uint32)
        rough = RoughKeys(self.xy, queries, self.metric, sharp=in_order)
        close = 2 * (_LABEL + rough.error)

        def by_sorting(rows: slice) -> None:
            keys = _ranked(rough.of(rows), tags, _LABEL, k + 1).T.copy()
            found[:, rows] = keys[:k].astype(np.uint8) & _LABEL
            doubtful[rows] = keys[k] - keys[k - 1] <= close
            if in_order:  # equal keys are of one class, so their order does not matter
                doubtful[rows] |= (keys[1:] - keys[:-1] - 1).min(axis=0) < close

        self._in_blocks(len(queries), by_sorting)
        found.T[doubtful] = labels[self.nearest(queries[doubtful], k)]
        return found.T

    def around(self, queries: Floats, count: int, k: int) -> tuple[Floats, Ints, Floats]:
        """Distances (count, Q), indices into `self.xy`, and an error for each query.

        The nearest come first, roughly: between a point past the k-th and any nearer one, the
        difference of the distances is overstated by no more than the error.
        """
        if not self._sorts(count, rough=True) or len(self.xy) > _ROUGH_INDEX:
            distances, found = self._finely(queries, count)
            return distances.T.copy(), found.T.copy(), ROUNDING * distances[:, -1]
        keys, tags = np.empty((count, len(queries)), np.uint32), np.arange(len(self.xy), dtype="u4")
        mask, rough = 2 ** len(self.xy).bit_length() - 1, RoughKeys(self.xy, queries, self.metric)

        def by_sorting(rows: slice) -> None:
            keys[:, rows] = _ranked(rough.of(rows), tags, mask, count).T

        self._in_blocks(len(queries), by_sorting)
        distances, error = rough.distances(keys, mask, k)
        return distances, (keys & mask).astype(np.intp), error

    def distance_to(self, rank: int, queries: Floats) -> Floats:
        """How far the point of one rank is; rank 1 is the nearest."""
        distances = np.empty(len(queries))

        def by_sorting(rows: slice) -> None:
            remote = self._remoteness(queries[rows])
            remote.partition(rank - 1, axis=1)
            distances[rows] = self._as_distance(remote[:, rank - 1])

        def by_tree(rows: slice) -> None:
            distances[rows] = self._ask_tree(queries[rows], [rank])[0][:, 0]

        self._in_blocks(len(queries), by_sorting, None if self._sorts(rank + 12) else by_tree)
        return distances

    def _finely(self, queries: Floats, count: int) -> tuple[Floats, Ints]:
        """Distances (Q, count) and indices into `self.xy`, with ties in no set order."""
        distances, found = np.empty((len(queries), count)), np.empty((len(queries), count), np.intp)

        def by_sorting(rows: slice) -> None:
            bits = self._remoteness(queries[rows]).view(np.uint64)
            keys = _ranked(bits, np.arange(len(self.xy), dtype=np.uint64), _INDEX, count)
            distances[rows] = self._as_distance((keys & ~np.uint64(_INDEX)).view(np.float64))
            found[rows] = keys & _INDEX

        def by_tree(rows: slice) -> None:
            distances[rows], found[rows] = self._ask_tree(queries[rows], range(1, count + 1))

        self._in_blocks(len(queries), by_sorting, None if self._sorts(count) else by_tree)
        return distances, found

    def _sorts(self, wanted: int, *, rough: bool = False) -> bool:
        """Whether the points are so few that sorting them all beats the tree."""
        return len(self.xy) <= min((60 if rough else 40) * (wanted + 2), _INDEX)

    def _in_blocks(self, queries: int, by_sorting: _Work, by_tree: _Work | None = None) -> None:
        """Blocks fit the cache, and are shared between two cores."""
        if by_tree:
            _ = self.tree  # built once, before two threads ask for it
        most = min(max(200, queries - 1), 20_000) if by_tree else 100_000 // len(self.xy)
        on_both_cores(by_tree or by_sorting, blocks(queries, most))

    def _remoteness(self, queries: Floats) -> Floats:
        return cdist(queries, self.xy, CDIST[self.metric])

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
            for block in blocks(len(pending), 1_000_000 // reach):
                rows = pending[block]
                distances, seen = self._finely(queries[rows], reach)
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


def _ranked(keys: NDArray[Any], tags: NDArray[Any], mask: int, count: int) -> NDArray[Any]:
    """The `count` least keys of each row, in order, with their points' tags under the mask."""
    keys &= ~keys.dtype.type(mask)
    keys |= tags
    few, extra = 3 * count < len(tags), len(tags) - _NETWORK
    if few and keys[:1].nbytes > 2048:
        keys.partition(count - 1, axis=1)
        keys = keys[:, :count]
    elif few and 0 < extra <= _NETWORK - count:
        keys[:, extra:].sort(axis=1)
        keys = keys[:, : extra + count]
    keys.sort(axis=1)
    return keys[:, :count]


def _first_copies(xy: Floats, most: int) -> Ints:
    """Indices of all points but those that repeat a place more than `most` times."""
    x = np.sort(xy[:, 0])
    if not (x[most:] == x[:-most]).any():
        return np.arange(len(xy))
    order = np.lexsort((xy[:, 1], xy[:, 0]))
    surplus = np.r_[np.zeros(most, bool), (xy[order[most:]] == xy[order[:-most]]).all(axis=1)]
    return np.sort(order[~surplus])
