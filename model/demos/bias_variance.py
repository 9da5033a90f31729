"""Bias², variance and noise against the complexity of a model."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Floats
from model.chance import Seed
from model.core.curves import CURVES, Curve, Noise, Spacing
from model.core.decomposition import Experiment, Tally, Terms, exact_terms, sweep
from model.core.decomposition_reading import lowest, reading
from model.core.regression import Degree, Family, Fits, fit_family, standard_error
from model.runs import Model, Readouts, Stage, cached
from model.settings import Settings

COMPLEXITY: dict[Family, str] = {"gaussian": "log_lambda", "polynomial": "degree", "knn": "k"}
SHOWN = 25  # of the latest fits


class BiasVarianceSettings(Settings, frozen=True):
    model: Family = "gaussian"
    log_lambda: Annotated[float, Meta(ge=-7, le=5)] = -0.31
    degree: Degree = 3
    k: Annotated[int, Meta(ge=1, le=100)] = 4
    datasets: Annotated[int, Meta(ge=1, le=5000)] = 100
    curve: Curve = "sine"
    points: Annotated[int, Meta(ge=2, le=100)] = 25
    noise: Noise = 0.3
    spacing: Spacing = "even"
    x0: Annotated[float, Meta(ge=0, le=1)] = 0.25
    seed: Seed = 1  # a run whose estimates lie close to the exact values

    @property
    def complexity(self) -> float:
        return float(getattr(self, COMPLEXITY[self.model]))

    @property
    def experiment(self) -> Experiment:
        return Experiment(self.model, self.curve, self.points, self.noise, self.spacing, self.seed)


@dataclass(frozen=True)
class Result:
    settings: BiasVarianceSettings
    tally: Tally
    exact: Terms | None

    def now(self, values: Floats) -> Floats:
        """Values with a row for each complexity, read at the present one."""
        return np.asarray(self._reading @ values)

    @cached_property
    def _reading(self) -> Floats:
        return reading(self.settings.experiment.complexities, self.settings.complexity)

    @cached_property
    def predictions(self) -> Floats:
        """Of every fit, at the probe."""
        return self.tally.predictions(self.settings.complexity, self.settings.x0)

    def latest_fits(self, x: Floats) -> Floats:
        """(up to `SHOWN`, Q), the newest last."""
        fits = _latest(self.settings.experiment, self.tally.count)
        return fits.predict(np.array([self.settings.complexity]), x[None])[:, 0]

    @cached_property
    def readouts(self) -> Readouts:
        settings, tally = self.settings, self.tally
        truth = float(CURVES[settings.curve](np.array(settings.x0)))
        exact = self._measures(self.exact, settings.noise**2)
        return {
            **self._measures(tally.terms, tally.noise),
            "test_error": self._size(tally.test_error),
            "test_error_se": self._error(tally.tests),
            "total_se": self._error(tally.totals),
            **{f"{name}_exact": value for name, value in exact.items()},
            "bias_at_x0": float(self.predictions.mean()) - truth,
            "spread_at_x0": float(self.predictions.std()),
            "thrown": tally.count,
        }

    def _error(self, rows: Floats) -> float | None:
        error = standard_error(self.now(rows.T))
        return None if error is None else float(error)

    def _size(self, values: Floats) -> float:
        return max(float(self.now(values)), 0.0)

    def _measures(self, terms: Terms | None, noise: float) -> dict[str, float | None]:
        names = ["bias2", "variance", "total", *(f"best_{name}" for name in COMPLEXITY.values())]
        measures: dict[str, float | None] = {"noise": noise, **dict.fromkeys(names)}
        if terms:
            family, grid = self.settings.model, self.settings.experiment.complexities
            bias2, variance = self._size(terms.bias2), self._size(terms.variance)
            # Rounded, so that of complexities that all fit perfectly the first is chosen.
            total = (terms.bias2 + terms.variance).round(15)
            best = lowest(grid, total, smooth=family == "gaussian")
            measures |= {"bias2": bias2, "variance": variance, "total": bias2 + variance + noise}
            measures[f"best_{COMPLEXITY[family]}"] = best if family == "gaussian" else round(best)
        return measures


@cached
def _latest(experiment: Experiment, count: int) -> Fits:
    return fit_family(experiment.family, *experiment.training(max(count - SHOWN, 0), count))


class BiasVariance(Model[BiasVarianceSettings, Result]):
    defaults = BiasVarianceSettings()

    def stages(self, settings: BiasVarianceSettings) -> Iterator[Stage[Result]]:
        experiment = settings.experiment
        for stage in sweep(experiment, settings.datasets):
            yield Stage(Result(settings, stage.value, exact_terms(experiment)), stage.progress)
