"""The data sets for classification, and the settings that the demos on them share."""

from collections.abc import Set
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from msgspec import Meta, structs

from model.chance import Seed, stream
from model.core.metrics import Metric
from model.core.mixture import Mixture, Variance
from model.core.neighbors import MAX_K
from model.core.points import Points
from model.core.sample import Sample, SampleSettings
from model.runs import cached

Dataset = Literal["mixture", "gaussians", "xor", "ring", "row", "empty", "file"]
_MEANS_PER_CLASS = 10
# Where each class of the lecture's mixture scatters its means; the first two are the lecture's.
_CENTRES = np.array([[1, 0], [0, 1], [-1, -1], [2, 2], [-2, 1]])
_GENERATOR = ("dataset", "classes", "points_per_class", "variance", "seed", "means_seed")


class ClassificationSettings(SampleSettings, frozen=True):
    shared: ClassVar[tuple[str, ...]] = ("sample", "k", "metric", "standardize", *_GENERATOR)
    files: ClassVar[tuple[str, ...]] = ("data", "test", "means")
    labelled: ClassVar[bool] = True
    generator: ClassVar[frozenset[str]] = frozenset(_GENERATOR)

    k: Annotated[int, Meta(ge=1, le=MAX_K)] = 15
    dataset: Dataset = "mixture"
    classes: Annotated[int, Meta(ge=2, le=5)] = 2
    points_per_class: Annotated[int, Meta(ge=1, le=5000)] = 100
    variance: Variance = 0.2
    seed: Seed = 0
    means_seed: Seed = 80  # means on which the three classifiers differ clearly
    metric: Metric = "euclidean"
    standardize: bool = False

    def drawn(self) -> Sample:
        return _draw(*(getattr(self, name) for name in _GENERATOR))

    def loaded(self, sample: Sample) -> Self:
        return structs.replace(self, dataset="file", sample=sample).settled({"variance"})

    def settled(self, changed: Set[str]) -> Self:
        sample = self.sample
        if sample is None or "dataset" in changed or self.dataset not in ("file", "empty"):
            return super().settled(changed)
        # No generator can bring back a file's points or a drawing, so they stay.
        if sample.truth:
            sample = structs.replace(sample, truth=Mixture(sample.truth.means, self.variance))
        if self.dataset == "empty" and "classes" in changed:
            kept = sample.points.where(sample.points.labels < self.classes)
            sample = structs.replace(sample, points=kept, classes=self.classes, test=None)
        return structs.replace(self, sample=sample)


@cached
def _draw(
    dataset: Dataset, classes: int, per_class: int, variance: float, seed: int, means_seed: int
) -> Sample:
    if dataset in ("empty", "file"):
        return Sample(Points(), (-3.0, 3.0, -3.0, 3.0), classes)
    means = _means(dataset, classes, means_seed)
    truth = Mixture(means, variance)
    # The frame follows the means alone: a new sample or another variance leaves it still.
    (x0, y0), (x1, y1) = (means.xy.min(0) - 1.2).tolist(), (means.xy.max(0) + 1.2).tolist()
    points = truth.draw(per_class, seed, "training")
    return Sample(points, (x0, x1, y0, y1), int(means.labels.max()) + 1, truth=truth)


def _means(dataset: Dataset, classes: int, seed: int) -> Points:
    match dataset:
        case "gaussians":
            return Points([[0.35, -0.35], [-0.35, 0.35]], [0, 1])
        case "xor":
            return Points(0.9 * np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), [0, 0, 1, 1])
        case "ring":
            angle = np.linspace(0, 2 * np.pi, 16, endpoint=False)
            circle = np.c_[np.cos(angle), np.sin(angle)]
            return Points(np.vstack([0.3 * circle, 1.8 * circle]), np.repeat([0, 1], len(angle)))
        case "row":
            return Points([[-1.6, -1.6], [0.0, 0.0], [1.6, 1.6]], [0, 1, 2])
        case _:
            labels = np.repeat(np.arange(classes), _MEANS_PER_CLASS)
            scatter = stream(seed, "means").standard_normal((len(labels), 2))
            return Points(_CENTRES[labels] + scatter, labels)
