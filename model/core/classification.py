"""The classifiers fitted to one sample, and their errors. Every tab takes its digits from here."""

from dataclasses import dataclass
from functools import cached_property

from model.arrays import Floats, Labels
from model.core.datasets import ClassificationSettings
from model.core.decision import decide, error_rate, true_error
from model.core.linear import LinearClassifier
from model.core.metrics import Metric
from model.core.mixture import Mixture
from model.core.neighbors import NearestNeighbors
from model.core.sample import Sample
from model.runs import cached


@dataclass(frozen=True, eq=False)
class Population:
    """p(x, g), as points that follow p(x) and the exact posterior (classes, points) at each."""

    xy: Floats
    posterior: Floats

    def error(self, answers: Labels) -> float:
        return true_error(answers, self.posterior)

    @cached_property
    def bayes_error(self) -> float:
        return self.error(decide(self.posterior))


@cached
def population(truth: Mixture, classes: int) -> Population:
    nodes = truth.nodes()
    return Population(nodes, truth.posterior(nodes, classes))


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted classifier and how it does. An error that cannot be measured is None."""

    at_points: Labels
    train_error: float
    true_error: float | None
    test_error: float | None
    loo_error: float | None


@dataclass(frozen=True, eq=False)
class KnnFit(Fit):
    rule: NearestNeighbors


@dataclass(frozen=True, eq=False)
class LinearFit(Fit):
    rule: LinearClassifier


def fit_knn(settings: ClassificationSettings) -> KnnFit | None:
    """None when there are no points."""
    return _fit_knn(settings.current(), settings.k, settings.metric, settings.standardize)


@cached
def _fit_knn(sample: Sample, k: int, metric: Metric, standardize: bool) -> KnnFit | None:
    if not sample.points:
        return None
    rule = NearestNeighbors(sample.points, sample.classes, k, metric, standardize)
    answers, left_out = map(decide, rule.own_votes())
    return KnnFit(answers, *_errors(rule, answers, left_out, sample), rule)


@cached
def fit_linear(sample: Sample) -> LinearFit | None:
    if not sample.points:
        return None
    rule = LinearClassifier(sample.points, sample.classes)
    answers = rule.predict(sample.points.xy)
    return LinearFit(answers, *_errors(rule, answers, rule.left_out_answers(), sample), rule)


def _errors(
    rule: NearestNeighbors | LinearClassifier,
    answers: Labels,
    left_out: Labels,
    sample: Sample,
) -> tuple[float, float | None, float | None, float | None]:
    everyone = sample.truth and population(sample.truth, sample.classes)
    return (
        error_rate(answers, sample.points.labels),
        everyone.error(rule.predict(everyone.xy)) if everyone else None,
        error_rate(rule.predict(sample.test.xy), sample.test.labels) if sample.test else None,
        error_rate(left_out, sample.points.labels) if len(sample.points) > 1 else None,
    )


def bayes_error(sample: Sample) -> float | None:
    return population(sample.truth, sample.classes).bayes_error if sample.truth else None


@cached
def bayes_train_error(sample: Sample) -> float | None:
    if not (sample.truth and sample.points):
        return None
    posterior = sample.truth.posterior(sample.points.xy, sample.classes)
    return error_rate(decide(posterior), sample.points.labels)
