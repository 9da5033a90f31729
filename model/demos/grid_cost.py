"""Bellman's (1/ε)^d evaluations, and one integral on a grid and by Monte Carlo at equal cost."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Floats, Ints
from model.chance import stream
from model.core.dimension import MAX_DIMENSION, Dimensions, DimensionSettings
from model.core.quadrature import INTEGRAL, SPREAD, Grids, monte_carlo
from model.core.trials import Estimate, Outcomes, Trials, mean, repeat
from model.runs import Model, Readouts, Stage, cached, resumable

LECTURE_STEP = 0.01
LOG10_SPEED = 9  # evaluations a second
YEAR = 365.25 * 86_400  # seconds


class GridCostSettings(DimensionSettings, frozen=True):
    step: Annotated[float, Meta(ge=0.001, le=0.5)] = LECTURE_STEP
    budget: Annotated[int, Meta(ge=16, le=4096)] = 1024
    repetitions: Annotated[int, Meta(ge=10, le=1000)] = 50


def log10_evaluations(d: Dimensions, step: float) -> Floats:
    return np.asarray(d * -math.log10(step))


@dataclass(frozen=True)
class Errors:
    """For each dimension, at the cost of the finest grid that the budget pays for."""

    cost: Ints
    grid: Floats
    monte_carlo: Floats  # root mean square: the integrand's spread over √cost


@cached
def _errors(budget: int) -> Errors:
    grids = Grids.within(budget)
    return Errors(grids.cost, np.abs(grids.sums - INTEGRAL), SPREAD / np.sqrt(grids.cost))


@resumable
def _trials(seed: int, budget: int, repetitions: int) -> Iterator[Stage[Trials]]:
    chance = stream(seed, "monte carlo")

    def integrate(count: int) -> Outcomes:
        return {"miss": monte_carlo(chance, count, _errors(budget).cost) - INTEGRAL}

    return repeat(integrate, repetitions, MAX_DIMENSION * budget)


@dataclass(frozen=True)
class Result:
    settings: GridCostSettings
    errors: Errors
    trials: Trials

    def simulated(self, d: Dimensions) -> Estimate:
        return mean(self.trials["miss"][d - 1] ** 2).root()

    @property
    def log10_evaluations(self) -> float:
        return float(log10_evaluations(self.settings.dimension, self.settings.step))

    @cached_property
    def readouts(self) -> Readouts:
        d, errors = self.settings.dimension, self.errors
        return {
            "log10_evaluations": self.log10_evaluations,
            "log10_seconds": self.log10_evaluations - LOG10_SPEED,
            "log10_years": self.log10_evaluations - LOG10_SPEED - math.log10(YEAR),
            "monte_carlo_evaluations": self.settings.step**-2,
            "integral": float(INTEGRAL[d - 1]),
            "cost": int(errors.cost[d - 1]),
            "grid_error": float(errors.grid[d - 1]),
            "monte_carlo_error": float(errors.monte_carlo[d - 1]),
            **self.simulated(d).readouts("monte_carlo_error_simulated"),
        }


class GridCost(Model[GridCostSettings, Result]):
    defaults = GridCostSettings()

    def stages(self, settings: GridCostSettings) -> Iterator[Stage[Result]]:
        for stage in _trials(settings.seed, settings.budget, settings.repetitions):
            yield Stage(Result(settings, _errors(settings.budget), stage.value), stage.progress)
