"""The Bayes rule and k-NN on the shared sample, under a loss matrix."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, structs

from model.arrays import Floats
from model.chance import stream
from model.core import confusion
from model.core.classification import population
from model.core.confusion import Confusion
from model.core.datasets import ClassificationSettings
from model.core.decision import Losses, decide
from model.core.metrics import Metric
from model.core.mixture import Mixture
from model.core.neighbors import NearestNeighbors, Votes
from model.core.points import Points
from model.core.sample import Sample
from model.runs import Model, Readouts, Stage, cached

MOST_LOSS = 1000.0
_FRESH = 4000  # points in the simulation


class LossMatrixSettings(ClassificationSettings, frozen=True):
    losses: tuple[tuple[Annotated[float, Meta(ge=0, le=MOST_LOSS)], ...], ...] = confusion.zero_one(
        2
    )

    @property
    def matrix(self) -> Losses:
        """`losses` for the sample's classes, whose number another demo may have changed."""
        return confusion.fitted(self.losses, self.current().classes)

    def with_loss(self, true: int, answer: int, loss: float) -> Self:
        rows = [list(row) for row in self.matrix]
        rows[true][answer] = min(max(loss, 0.0), MOST_LOSS)
        return self.changed(losses=tuple(tuple(row) for row in rows))

    def settled(self, changed: Set[str]) -> Self:
        settings = super().settled(changed)
        return structs.replace(settings, losses=settings.matrix)


@dataclass(frozen=True, eq=False)
class _Poll:
    """The votes of k-NN wherever it is judged. They stay the same when the losses change."""

    rule: NearestNeighbors
    judged: Votes | None  # None for a single point, which cannot be left out
    test: Votes | None
    fresh: Votes | None  # at the simulation's cases


@dataclass(frozen=True, eq=False)
class Result:
    settings: LossMatrixSettings
    sample: Sample
    losses: Losses | None  # None is 0–1 loss, which takes the very path of `classifiers`
    rule: NearestNeighbors | None
    bayes: Confusion | None
    knn: Confusion | None
    readouts: Readouts


@cached
def _poll(sample: Sample, k: int, metric: Metric, standardize: bool, seed: int) -> _Poll:
    rule = NearestNeighbors(sample.points, sample.classes, k, metric, standardize)
    judged = test = rule.votes(sample.test.xy) if sample.test else None
    fresh = None
    if truth := sample.truth:
        nodes = population(truth, sample.classes).xy
        cases, _ = _fresh(truth, sample.classes, seed)
        judged, fresh = np.hsplit(rule.votes(np.vstack([nodes, cases.xy])), [len(nodes)])
    elif test is None and len(sample.points) > 1:
        judged = rule.own_votes()[1]
    return _Poll(rule, judged, test, fresh)


@cached
def _fresh(truth: Mixture, classes: int, seed: int) -> tuple[Points, Floats]:
    """Cases from p(x, g), equally many around each mean, and the posterior at each."""
    picks = np.repeat(np.arange(len(truth.means)), _FRESH // len(truth.means))
    noise = np.sqrt(truth.variance) * stream(seed, "risk noise").standard_normal((len(picks), 2))
    points = Points(truth.means.xy.take(picks, axis=0) + noise, truth.means.labels[picks])
    return points, truth.posterior(points.xy, classes)


class LossMatrix(Model[LossMatrixSettings, Result]):
    defaults = LossMatrixSettings()

    def stages(self, settings: LossMatrixSettings) -> Iterator[Stage[Result]]:
        sample = settings.current()
        classes, truth = sample.classes, sample.truth
        losses = None if settings.matrix == confusion.zero_one(classes) else settings.matrix
        poll = None
        if sample.points:
            poll = _poll(sample, settings.k, settings.metric, settings.standardize, settings.seed)

        def on(points: Points, weights: Votes | Floats) -> Confusion:
            return confusion.counted(decide(weights, losses), points.labels, classes)

        found: dict[str, Confusion] = {}
        if poll and sample.test and poll.test is not None:
            found["knn_risk"] = found["knn_test_risk"] = on(sample.test, poll.test)
        if truth:
            posterior = population(truth, classes).posterior
            fresh, at_fresh = _fresh(truth, classes, settings.seed)
            found["bayes_risk"] = confusion.integrated(decide(posterior, losses), posterior)
            found["bayes_risk_simulated"] = on(fresh, at_fresh)
            found["plain_risk"] = found["bayes_risk"]
            if losses:
                found["plain_risk"] = confusion.integrated(decide(posterior), posterior)
            if poll and poll.judged is not None and poll.fresh is not None:
                found["knn_risk"] = confusion.integrated(decide(poll.judged, losses), posterior)
                found["knn_risk_simulated"] = on(fresh, poll.fresh)
        elif poll and not sample.test and poll.judged is not None:
            found["knn_risk"] = on(sample.points, poll.judged)
        bayes, knn = found.get("bayes_risk"), found.get("knn_risk")
        readouts = _readouts(found, losses, settings)
        yield Stage(
            Result(settings, sample, losses, poll.rule if poll else None, bayes, knn, readouts)
        )


_RISKS = (
    "bayes_risk",
    "bayes_risk_simulated",
    "knn_risk",
    "knn_risk_simulated",
    "knn_test_risk",
    "plain_risk",  # of the most probable class, which ignores the losses
)


def _readouts(
    found: dict[str, Confusion], losses: Losses | None, settings: LossMatrixSettings
) -> Readouts:
    sample = settings.current()
    readouts: dict[str, float | None] = {"n": len(sample.points), "classes": sample.classes}
    readouts |= {name: found[name].risk(losses) if name in found else None for name in _RISKS}
    for rule in ("bayes", "knn"):
        matrix = found.get(f"{rule}_risk")
        readouts[f"{rule}_wrong"] = matrix.error if matrix else None
        margin = matrix.margin(settings.matrix, _FRESH) if matrix and sample.truth else None
        readouts[f"{rule}_risk_margin"] = margin
        for i, j in np.ndindex(sample.classes, sample.classes):
            readouts[f"{rule}_{i + 1}_as_{j + 1}"] = float(matrix.shares[i, j]) if matrix else None
    return readouts
