"""k-NN, a line, a polynomial and ridge as approximations of E[y | x]."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta

from model.arrays import Ints
from model.chance import Seed
from model.core.curves import CurveSettings, draw
from model.core.points import Points
from model.core.regression import Degree, Regressor, regressor, standard_error
from model.core.regression_neighbors import NeighborFits
from model.core.regression_polynomials import PolynomialFits
from model.core.sample import Sample
from model.runs import Model, Readouts, Stage

Kind = Literal["knn", "linear", "polynomial", "gaussian"]
FRESH_POINTS = 2000


class RegressionSettings(CurveSettings, frozen=True):
    files: ClassVar[tuple[str, ...]] = ("data", "test")

    seed: Seed = 28  # a sample with no wide gap in x
    model: Kind = "knn"
    compare: Literal["none", "knn", "linear", "polynomial", "gaussian"] = "linear"
    k: Annotated[int, Meta(ge=1, le=1000)] = 7
    degree: Degree = 3
    log_lambda: Annotated[float, Meta(ge=-20, le=10)] = -1.0
    x0: Annotated[float, Meta(ge=0, le=1)] = 0.25  # the probe, as a share of the range of x

    @property
    def kinds(self) -> dict[str, Kind]:
        """The models in use, by the prefix of their readouts."""
        if self.compare == "none" or self.compare == self.model:
            return {"": self.model}
        return {"": self.model, "compare_": self.compare}

    @property
    def probe(self) -> float:
        units = self.units
        return units.start + units.width * self.x0


@dataclass(frozen=True)
class Result:
    settings: RegressionSettings
    sample: Sample
    test: Points | None  # the test file, or else fresh points around the true curve
    fits: dict[Kind, Regressor]  # none without points

    @cached_property
    def neighbors(self) -> Ints | None:
        """The points that k-NN averages at the probe, nearest first."""
        fit = self.fits.get("knn")
        if fit is None:
            return None
        assert isinstance(fit.fits, NeighborFits)
        return fit.fits.nearest(np.array([[self.settings.probe]]))[0, 0, : self.settings.k]

    @cached_property
    def readouts(self) -> Readouts:
        settings, truth = self.settings, self.settings.truth
        readouts: dict[str, float | None] = {"n": len(self.sample.points)}
        for prefix, kind in settings.kinds.items():
            readouts |= {prefix + name: value for name, value in self._measures(kind).items()}
        readouts["noise"] = settings.noise**2 if truth else None
        readouts["truth_at_x0"] = float(truth(np.array([settings.probe]))[0]) if truth else None
        readouts["truth_in_window"] = None
        if truth and self.neighbors is not None:
            readouts["truth_in_window"] = float(truth(self.sample.points.x[self.neighbors]).mean())
        return readouts

    def _measures(self, kind: Kind) -> dict[str, float | None]:
        names = ("train_mse", "test_mse", "test_mse_se", "epe", "prediction")
        measures: dict[str, float | None] = dict.fromkeys(names)
        fit, truth = self.fits.get(kind), self.settings.truth
        if fit is None:
            return measures
        measures["train_mse"] = fit.train_mse
        measures["prediction"] = float(fit(np.array([self.settings.probe]))[0])
        if self.test:
            errors = fit.squared_errors(self.test)
            measures["test_mse"] = float(errors.mean())
            if (error := standard_error(errors)) is not None:
                measures["test_mse_se"] = float(error)
        if truth:
            measures["epe"] = fit.excess(truth) + self.settings.noise**2
        if isinstance(fit.fits, PolynomialFits):
            for power, weight in enumerate(fit.fits.weights(int(fit.complexity))[0].tolist()):
                measures[f"w{power}"] = weight if np.isfinite(weight) else None
        return measures


def _fit(kind: Kind, settings: RegressionSettings, points: Points) -> Regressor:
    if kind == "knn":
        return regressor(kind, settings.k, points, settings.units)
    if kind == "gaussian":
        return regressor(kind, settings.log_lambda, points, settings.units)
    degree = 1 if kind == "linear" else settings.degree
    return regressor("polynomial", degree, points, settings.units)


class Regression(Model[RegressionSettings, Result]):
    defaults = RegressionSettings()

    def stages(self, settings: RegressionSettings) -> Iterator[Stage[Result]]:
        sample = settings.current()
        test = sample.test
        if settings.truth and not test:
            curve, noise = settings.dataset, settings.noise
            test = draw(curve, FRESH_POINTS, noise, "random", settings.seed, "fresh")
        kinds = settings.kinds.values() if sample.points else ()
        fits = {kind: _fit(kind, settings, sample.points) for kind in kinds}
        yield Stage(Result(settings, sample, test, fits))
