"""The posterior over a linear model's weights, beside least squares and ridge."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from msgspec import Meta, structs

from model.arrays import Floats
from model.chance import Seed, stream
from model.core import conjugate_regression as conjugate
from model.core.curves import EXTENT, Count, CurveSettings, Dataset, Units
from model.core.points import Points
from model.core.regression import BASES, Degree
from model.core.regression_ridge import Basis, Gaussians, RidgeFits
from model.core.sample import Sample
from model.runs import Model, Readouts, Stage, cached

Weight = Annotated[float, Meta(ge=-5, le=5)]
_SIGMAS = np.unique(np.geomspace(0.001, 2, 400).round(3))  # all that an estimate chooses among
_ENOUGH_TO_ESTIMATE = 5
_SAMPLES = 10


class BayesianRegressionSettings(CurveSettings, frozen=True):
    dataset: Dataset = "line"
    points: Count = 4
    seed: Seed = 52  # points on which MAP and maximum likelihood differ clearly
    model: Literal["linear", "polynomial", "gaussian"] = "linear"
    degree: Degree = 5
    bases: Annotated[int, Meta(ge=2, le=BASES.count)] = 9
    # These four are in the scaled units, which for generated data are its own.
    sigma: Annotated[float, Meta(ge=0.001, le=2)] = 0.3
    tau: Annotated[float, Meta(ge=0.01, le=100)] = 1.0
    guess_w0: Weight = 0.5
    guess_w1: Weight = -1.5

    @property
    def basis(self) -> Basis:
        if self.model == "linear":
            return conjugate.Line()
        if self.model == "polynomial":
            return conjugate.Legendre(self.degree + 1)
        return Gaussians(self.bases)

    @property
    def data(self) -> RidgeFits:
        return _reduced(self.basis, self.current().points, self.units)

    @property
    def estimable(self) -> bool:
        return len(self.current().points) >= _ENOUGH_TO_ESTIMATE

    def evidence(self, sigmas: Floats) -> Floats:
        return conjugate.log_evidence(self.data, len(self.current().points), sigmas, self.tau)

    def estimated(self) -> Self:
        """With the σ under which the points are most probable."""
        if not self.estimable:
            return self
        return structs.replace(self, sigma=float(_SIGMAS[self.evidence(_SIGMAS).argmax()]))

    def loaded(self, sample: Sample) -> Self:
        """Nothing is known of a file's noise or shape, so the evidence picks both."""
        own = super().loaded(sample)
        if not own.estimable:
            return own
        options = [structs.replace(own, model="linear")]
        options += [structs.replace(own, model="gaussian", bases=n) for n in (9, BASES.count)]
        return max(options, key=lambda option: option.evidence(_SIGMAS).max()).estimated()

    def settled(self, changed: Set[str]) -> Self:
        settled = super().settled(changed)
        if "sigma" in changed:
            return settled
        if "dataset" in changed:  # a σ estimated for a file means nothing for other data
            was_file = self.sample is not None and self.sample.extent != EXTENT
            return structs.replace(settled, sigma=type(self)().sigma) if was_file else settled
        return settled.estimated() if self.dataset == "file" and "model" in changed else settled


@cached
def _reduced(basis: Basis, points: Points, units: Units) -> RidgeFits:
    return RidgeFits(basis, units.u(points.x)[None], units.v(points.y)[None])


@dataclass(frozen=True)
class Result:
    """Weights are in the scaled units; curves and readouts are in the data's own."""

    settings: BayesianRegressionSettings
    sample: Sample
    units: Units
    data: RidgeFits
    posterior: conjugate.Normal
    samples: Floats  # (_SAMPLES, weights)
    estimates: dict[str, Floats | None]  # map, ridge, ml, least_squares and, for a line, guess

    def curve(self, weights: Floats, x: Floats) -> Floats:
        return self.units.y(weights @ self.data.basis(self.units.u(x)))

    def predictive(self, x: Floats) -> tuple[Floats, Floats]:
        """The mean and the standard deviation of a new y: s² = σ² + φᵀSφ."""
        features = self.data.basis(self.units.u(x))
        spread = np.hypot(self.settings.sigma, self.posterior.spread(features))
        return self.units.y(self.posterior.mean @ features), self.units.height * spread

    @cached_property
    def readouts(self) -> Readouts:
        settings, units, count = self.settings, self.units, len(self.sample.points)
        evidence = settings.evidence(np.array([settings.sigma]))[0] - count * np.log(units.height)
        readouts: dict[str, float | None] = {
            "n": count,
            "lambda": (settings.sigma / settings.tau) ** 2,
            "noise_sd": settings.sigma * units.height,
            "log_evidence": float(evidence),
        }
        for name, weights in self.estimates.items():
            readouts |= {f"{name}_{key}": value for key, value in self._measures(weights).items()}
        return readouts

    def _measures(self, weights: Floats | None) -> dict[str, float | None]:
        units, line = self.units, self.settings.model == "linear"
        names = ("norm", "rss", "log_likelihood", "w0", "w1")[: 5 if line else 3]
        if weights is None:
            return dict.fromkeys(names)
        squares, count = conjugate.squared_error(self.data, weights), len(self.sample.points)
        likelihood = conjugate.log_likelihood(squares, count, self.settings.sigma)
        values = [
            float(np.linalg.norm(weights)),
            squares * units.height**2,
            likelihood - count * float(np.log(units.height)),
        ]
        if line:
            slope = float(weights[1]) * units.height / units.width
            values += [float(units.y(weights)[0]) - slope * units.start, slope]
        return {n: v if np.isfinite(v) else None for n, v in zip(names, values, strict=True)}


class BayesianRegression(Model[BayesianRegressionSettings, Result]):
    defaults = BayesianRegressionSettings()

    def stages(self, settings: BayesianRegressionSettings) -> Iterator[Stage[Result]]:
        data = settings.data
        posterior = conjugate.posterior(data, settings.sigma, settings.tau)
        peak = conjugate.most_likely(data)
        estimates = {
            "map": posterior.mean,
            "ridge": data.weights(np.array([settings.sigma / settings.tau]) ** 2)[0, 0],
            "ml": peak,
            "least_squares": None if peak is None else data.weights(np.zeros(1))[0, 0],
        }
        if settings.model == "linear":
            estimates["guess"] = np.array([settings.guess_w0, settings.guess_w1])
        standard = stream(settings.seed, "weights").standard_normal((data.basis.size, _SAMPLES))
        samples = posterior.weights(standard.T)
        sample = settings.current()
        yield Stage(Result(settings, sample, settings.units, data, posterior, samples, estimates))
