"""Least squares, k-NN and the Bayes classifier on one training set."""

from collections.abc import Iterator
from dataclasses import dataclass

from model.core.classification import (
    KnnFit,
    LinearFit,
    bayes_error,
    bayes_train_error,
    fit_knn,
    fit_linear,
)
from model.core.datasets import ClassificationSettings
from model.core.sample import Sample
from model.runs import Model, Readouts, Stage


@dataclass(frozen=True)
class Result:
    settings: ClassificationSettings
    sample: Sample
    knn: KnnFit | None
    linear: LinearFit | None

    @property
    def readouts(self) -> Readouts:
        count = len(self.sample.points)
        readouts: dict[str, float | None] = {"n": count, "classes": self.sample.classes}
        for name, fit in (("knn", self.knn), ("linear", self.linear)):
            readouts[f"{name}_train_error"] = fit.train_error if fit else None
            readouts[f"{name}_true_error"] = fit.true_error if fit else None
            readouts[f"{name}_test_error"] = fit.test_error if fit else None
            readouts[f"{name}_loo_error"] = fit.loo_error if fit else None
        readouts["bayes_train_error"] = bayes_train_error(self.sample)
        readouts["bayes_error"] = bayes_error(self.sample)
        readouts["effective_parameters"] = count / self.knn.rule.k if self.knn else None
        return readouts


class Classifiers(Model[ClassificationSettings, Result]):
    defaults = ClassificationSettings()

    def stages(self, settings: ClassificationSettings) -> Iterator[Stage[Result]]:
        sample = settings.current()
        yield Stage(Result(settings, sample, fit_knn(settings), fit_linear(sample)))
