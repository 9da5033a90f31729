"""What one search from the centre of a cell proves about the vote throughout it."""

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.core.decision import Losses, decide
from model.core.neighbors import NearestNeighbors, Votes


def slack_from_afar(knn: NearestNeighbors, slack: float, both: Floats) -> Floats | float:
    """Seen from afar all points lie one way, so a smaller gap keeps two of them in order.

    `both` is at most the sum of their distances. The difference of the squares, which is the gap
    times that sum, changes within a cell by no more than the slack times the points' own distance.
    """
    if knn.metric != "euclidean" or not knn.diameter:
        return slack
    return slack * knn.diameter / np.maximum(both, knn.diameter)


class Doubt:
    """The `reach` nearest points to each of many centres, and which of them may vote nearby.

    Within a cell, a difference of two distances changes by at most `slack`. So points nearer than
    d(k+1) − slack vote throughout, and points beyond d(k) + slack nowhere. To replace s voters,
    d(k+s) − d(k+1−s) must be within the slack too.
    """

    def __init__(self, knn: NearestNeighbors, centres: Floats, slack: float, reach: int) -> None:
        k, search = knn.k, knn.search
        distances, self._found, error = search.around(centres, reach, k)
        margin = slack_from_afar(knn, slack, 2 * (distances[k] - error) - knn.diameter) + error
        pairs = min(k, reach - k)
        self._k, self._padding = k, len(search.xy)
        sure = distances[:k] < distances[k] - margin
        possible = distances[k:] <= distances[k - 1] + margin
        self._sure, self._possible = _count(sure), k + _count(possible)
        self._all_seen = (self._possible < reach) | (reach == len(search.xy))
        self._swaps = _count(distances[k : k + pairs] - distances[k - 1 :: -1][:pairs] <= margin)
        self._swaps[~self._all_seen & (self._swaps == pairs)] = k

        labels = knn.labels.take(self._found)
        self.at_centre = knn.tally(labels[:k])
        self.certain = knn.tally(labels[:k], sure)
        self._leaving = self.at_centre - self.certain
        self._entering = knn.tally(labels[k:], possible)
        self._entering[:, ~self._all_seen] = k  # unseen points may be of any class

    def at_most(self, count: int) -> Bools:
        """The cells in which no more than so many points are in doubt."""
        return self._all_seen & (self._possible - self._sure <= count)

    def contest(self, cells: Ints, count: int) -> tuple[Ints, Ints]:
        """The points in doubt (count, cells), earlier ones first, and the seats left for them.

        An index past the last point is padding.
        """
        ranks = self._sure[cells] + np.arange(count)[:, None]
        rivals = self._found[np.minimum(ranks, len(self._found) - 1), cells]
        rivals[ranks >= self._possible[cells]] = self._padding
        return np.sort(rivals, axis=0), self._k - self._sure[cells]

    def one_vote(self) -> Bools:
        """Whether the counts cannot change, because all who are in doubt are of one class."""
        classes = ((self._leaving | self._entering) > 0).sum(axis=0)
        return np.asarray(classes <= 1)

    def one_answer(self, losses: Losses | None) -> Bools:
        """Whether no rival answer can overtake the one at the centre."""
        classes, each = len(self.at_centre), np.arange(len(self._swaps))
        matrix = 1 - np.eye(classes) if losses is None else np.array(losses)
        answer = decide(self.at_centre, losses).astype(np.intp)
        # harm[rival, answer, g] is what a vote of class g takes from the answer's lead.
        harm = matrix.T - matrix.T[:, None]
        own = answer * len(each) + each

        def total(weights: Floats, votes: Votes) -> Floats:
            for_any_answer = weights.reshape(-1, classes) @ votes.astype(np.float64)
            return np.asarray(for_any_answer.reshape(classes, -1).take(own, axis=1))

        deficit = total(harm, self.at_centre)
        for effect, movers in ((harm, self._entering), (-harm, self._leaving)):
            worst = np.maximum(effect, 0)
            by_swaps = worst.max(axis=2).take(answer, axis=1) * self._swaps
            deficit += np.minimum(total(worst, movers), by_swaps)
        loses_ties = np.arange(classes)[:, None] >= answer
        return np.asarray(((deficit < -1e-8) | (loses_ties & (deficit <= 1e-10))).all(axis=0))


def _count(flags: Bools) -> Ints:
    """Down each column, in which fewer than 256 are set."""
    return np.asarray(flags.view(np.uint8).sum(axis=0, dtype=np.uint8), np.intp)
