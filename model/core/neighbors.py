"""k nearest neighbours: ŷ(x) = (1/k) Σ y_i over the k training points nearest to x."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from model.arrays import Bools, Floats, Ints, Labels
from model.core.decision import Losses, decide
from model.core.metrics import Metric
from model.core.points import Points
from model.core.search import Search
from model.cores import blocks

MAX_K = 251  # a class's votes fit in a byte
Votes = NDArray[np.uint8]  # (classes, …)


def others(nearest: Ints, own: Ints) -> Ints:
    """Neighbours (Q, k + 1) of training points, less each point itself: (Q, k).

    A point is dropped by its index, not by its distance, because points can coincide.
    """
    passed = np.logical_or.accumulate(nearest[:, :-1] == own[:, None], axis=1)
    return np.where(passed, nearest[:, 1:], nearest[:, :-1])


class NearestNeighbors:
    """A tied vote goes to the first class, a tied distance to the earlier point.

    With k above N, all N points vote. There must be at least one point.
    """

    def __init__(
        self,
        points: Points,
        classes: int,
        k: int,
        metric: Metric = "euclidean",
        standardize: bool = False,
    ) -> None:
        self.points, self.classes, self.metric = points, classes, metric
        self.k = min(k, len(points))
        self._standardize = standardize
        self.centre, self.scale = np.zeros(2), np.ones(2)
        if standardize:
            varies = np.ptp(points.xy, axis=0) > 0
            self.centre = points.xy.mean(axis=0)
            self.scale = np.where(varies, points.xy.std(axis=0), 1.0)
        self.xy = self.scaled(points.xy)

    @cached_property
    def search(self) -> Search:
        return Search(self.xy, self.metric, self.k + 1)

    @cached_property
    def labels(self) -> Labels:
        """Of the points `search.xy`."""
        return self.points.labels[self.search.kept]

    @cached_property
    def diameter(self) -> float:
        """No two points are farther apart in the Euclidean metric."""
        return float(np.hypot(*np.ptp(self.xy, axis=0)))

    def scaled(self, xy: Floats) -> Floats:
        """Into the units in which distances are measured."""
        return (xy - self.centre) / self.scale if self._standardize else xy

    def neighbors(self, xy: Floats) -> Ints:
        """N_k(x) for Q points: (Q, k), nearest first."""
        return self.search.nearest(self.scaled(xy), self.k)

    def neighbor_labels(self, xy: Floats, *, in_order: bool = True) -> Labels:
        """The classes of N_k(x): (Q, k)."""
        return self.search.nearest_labels(
            self.scaled(xy), self.k, self.points.labels, in_order=in_order
        )

    def tally(self, labels: Labels, among: Bools | None = None) -> Votes:
        """From the classes of the voters (voters, …), and perhaps which of them count."""
        each = np.arange(self.classes, dtype=np.uint8).reshape(-1, *[1] * labels.ndim)
        ballots = np.ascontiguousarray(labels) == each
        counted = ballots if among is None else ballots & among
        return np.asarray(counted.view(np.uint8).sum(1, np.uint8))

    def votes(self, xy: Floats) -> Votes:
        votes = np.empty((self.classes, len(xy)), np.uint8)
        for rows in blocks(len(xy), 2_000_000 // self.k):
            votes[:, rows] = self.tally(self.neighbor_labels(xy[rows], in_order=False).T)
        return votes

    def predict(self, xy: Floats, losses: Losses | None = None) -> Labels:
        return decide(self.votes(xy), losses)

    def own_votes(self) -> tuple[Votes, Votes]:
        """Votes at the training points: with each point itself voting, and with it left out."""
        count = len(self.points)
        reach = min(self.k + 1, count)
        voting, left_out = np.empty((2, self.classes, count), np.uint8)
        # In the tree's order, consecutive queries touch the same memory.
        order = (
            self.search.tree.indices if len(self.search.xy) == count > 5000 else np.arange(count)
        )
        for block in blocks(count, 500_000 // reach):
            rows = order[block]
            nearest = self.search.nearest(self.xy[rows], reach)
            voting[:, rows] = self.tally(self.points.labels[nearest[:, : self.k]].T)
            left_out[:, rows] = self.tally(self.points.labels[others(nearest, rows)].T)
        return voting, left_out
