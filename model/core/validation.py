"""The errors of k-NN for every k at once: neighbours are sorted once and their votes cumulated."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from model.arrays import Floats, Ints, Labels
from model.chance import stream
from model.core.classification import population
from model.core.decision import first_largest, true_error
from model.core.metrics import Metric
from model.core.neighbors import NearestNeighbors, others
from model.core.sample import Sample
from model.core.search import Search
from model.runs import Stage, resumable

Kind = Literal["train", "loo", "cv", "test", "true"]
Curves = dict[Kind, Floats]  # entry k − 1 is the error at k
FOLDS = 10
_BLOCK = 2500


def folds_of(count: int, seed: int) -> Ints:
    """Each run of ten points is dealt out to the ten folds, so adding a point moves no other."""
    deals = stream(seed, "folds").random((-(-count // FOLDS), FOLDS))
    return np.argsort(deals, axis=1).ravel()[:count]


def answers_by_k(neighbor_labels: Labels, classes: int, most: int) -> Labels:
    """From the labels of sorted neighbours (Q, n), the answers for k = 1…most ≥ n: (most, Q)."""
    count, voters = neighbor_labels.shape
    # With k above the number of points, the ranks past them cast no vote.
    votes = np.zeros((classes, most, count + -count % 8), np.uint8)
    each = np.arange(classes, dtype=np.uint8)[:, None, None]
    np.equal(neighbor_labels.T, each, out=votes[:, :voters, :count].view(bool))
    # No count outgrows its byte, so eight are added as one number.
    np.cumsum(votes.view(np.uint64), axis=1, out=votes.view(np.uint64))
    return first_largest(votes)[:, :count]


def best_k(errors: Floats) -> int:
    """The smallest k of least error."""
    return int(np.argmin(errors.round(12))) + 1


@dataclass(frozen=True)
class _Judge:
    """Each method returns its block's share of one or two curves."""

    knn: NearestNeighbors
    most: int

    def training(self, rows: Ints) -> Curves:
        knn, count = self.knn, len(self.knn.points)
        nearest = knn.search.nearest(knn.xy[rows], min(knn.k + 1, count))
        own, labels = knn.points.labels[rows], knn.points.labels
        curves: Curves = {"train": self._wrong(labels[nearest[:, : knn.k]], own) / count}
        if count > 1:
            curves["loo"] = self._wrong(labels[others(nearest, rows)], own) / count
        return curves

    def held_out(self, search: Search, kept: Ints, rows: Ints) -> Curves:
        knn = self.knn
        labels = knn.points.labels
        voters = labels[kept][search.nearest(knn.xy[rows], min(knn.k, len(kept)))]
        return {"cv": self._wrong(voters, labels[rows]) / len(labels)}

    def test(self, xy: Floats, labels: Labels, total: int) -> Curves:
        return {"test": self._wrong(self.knn.neighbor_labels(xy), labels) / total}

    def true(self, xy: Floats, posterior: Floats, total: int) -> Curves:
        """From one k to the next few answers change, so only the changes are added up."""
        answers = answers_by_k(self.knn.neighbor_labels(xy), self.knn.classes, self.most)
        changes = np.flatnonzero(answers[1:] != answers[:-1])
        steps = changes // len(xy)
        places, flat = changes - steps * len(xy), answers.ravel()
        old, new = (posterior[flat[changes + shift], places] for shift in (0, len(xy)))
        first = len(xy) * true_error(answers[0], posterior)
        wrong = np.cumsum(np.r_[first, np.bincount(steps, old - new, self.most - 1)])
        return {"true": np.maximum(wrong, 0) / total}

    def _wrong(self, voters: Labels, labels: Labels) -> Floats:
        answers = answers_by_k(voters, self.knn.classes, self.most)
        return np.asarray((answers != labels).sum(axis=1), dtype=np.float64)


def _blocks(count: int) -> list[Ints]:
    return np.array_split(np.arange(count), -(-count // _BLOCK)) if count else []


def _jobs(judge: _Judge, sample: Sample, seed: int) -> Iterator[tuple[int, Callable[[], Curves]]]:
    """Blocks of work, each with its number of queries."""
    knn, count = judge.knn, len(sample.points)
    for rows in _blocks(count):
        yield len(rows), partial(judge.training, rows)
    if sample.truth:
        everyone = population(sample.truth, sample.classes)
        for rows in _blocks(len(everyone.xy)):
            part = everyone.xy[rows], everyone.posterior[:, rows]
            yield len(rows), partial(judge.true, *part, len(everyone.xy))
    if test := sample.test:
        for rows in _blocks(len(test)):
            yield len(rows), partial(judge.test, test.xy[rows], test.labels[rows], len(test))
    folds = folds_of(count, seed)
    for fold in range(FOLDS if count > 1 else 0):
        kept, held = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        search = Search(knn.xy[kept], knn.metric, knn.k)
        for rows in _blocks(len(held)):
            yield len(rows), partial(judge.held_out, search, kept, held[rows])


@resumable
def error_curves(
    sample: Sample, metric: Metric, standardize: bool, most: int, seed: int
) -> Iterator[Stage[Curves]]:
    """Every curve that the sample allows, for k = 1…most. They all arrive with the last stage."""
    curves: Curves = {}
    if count := len(sample.points):
        knn = NearestNeighbors(sample.points, sample.classes, most, metric, standardize)
        total = 2 * count + len(sample.test or ()) + (8000 if sample.truth else 0)
        done = 0
        for queries, job in _jobs(_Judge(knn, most), sample, seed):
            for kind, share in job().items():
                curves[kind] = curves.get(kind, 0.0) + share
            done += queries
            if total > 6 * _BLOCK:
                yield Stage({}, min(done / total, 0.99))
    yield Stage(curves)
