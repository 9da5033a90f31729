"""The errors of k-NN against k."""

from collections.abc import Iterator
from dataclasses import dataclass

from model.core.classification import LinearFit, bayes_error, fit_linear
from model.core.datasets import ClassificationSettings
from model.core.neighbors import MAX_K, NearestNeighbors
from model.core.sample import Sample
from model.core.validation import Curves, Kind, best_k, error_curves
from model.runs import Model, Readouts, Stage

USUAL_K = 151  # the curves go farther only when k does
KINDS: tuple[Kind, ...] = ("train", "cv", "loo", "test", "true")


@dataclass(frozen=True)
class Result:
    settings: ClassificationSettings
    sample: Sample
    most: int
    curves: Curves
    knn: NearestNeighbors | None
    linear: LinearFit | None

    @property
    def readouts(self) -> Readouts:
        readouts: dict[str, float | None] = {"n": len(self.sample.points)}
        for kind in KINDS:
            curve = self.curves.get(kind)
            readouts[f"best_k_{kind}"] = None if curve is None else best_k(curve)
            readouts[f"{kind}_error"] = None if curve is None else float(curve[self.settings.k - 1])
        readouts["linear_true_error"] = self.linear.true_error if self.linear else None
        readouts["bayes_error"] = bayes_error(self.sample)
        return readouts


class ChooseK(Model[ClassificationSettings, Result]):
    defaults = ClassificationSettings()

    def stages(self, settings: ClassificationSettings) -> Iterator[Stage[Result]]:
        sample, distance = settings.current(), (settings.metric, settings.standardize)
        most = USUAL_K if settings.k <= USUAL_K else MAX_K
        knn = None
        if sample.points:
            knn = NearestNeighbors(sample.points, sample.classes, settings.k, *distance)
        for stage in error_curves(sample, *distance, most, settings.seed):
            result = Result(settings, sample, most, stage.value, knn, fit_linear(sample))
            yield Stage(result, stage.progress)
