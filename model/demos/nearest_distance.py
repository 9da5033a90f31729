"""N uniform points in a ball: how far the nearest is from the centre, and all from the sphere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Floats
from model.chance import stream
from model.core.ball import COORDINATES, Balls
from model.core.dimension import DIMENSIONS, Dimensions, DimensionSettings
from model.core.geometry import boundary_share, median_nearest
from model.core.trials import Estimate, Outcomes, Trials, Values, mean, quantile, repeat
from model.runs import Model, Readouts, Stage, cached, resumable

LECTURE_POINTS = 500
PROBES = 8  # the points of each sample whose neighbours are sought
MOST_PROBED = 30  # dimensions; beyond, fewer than one point in 10¹⁰ has a nearer neighbour


class NearestDistanceSettings(DimensionSettings, frozen=True):
    points: Annotated[int, Meta(ge=1, le=2000)] = LECTURE_POINTS
    repetitions: Annotated[int, Meta(ge=10, le=1000)] = 80


@resumable
def _trials(seed: int, points: int, repetitions: int) -> Iterator[Stage[tuple[Trials, Balls]]]:
    """Also the first block of samples, for the picture."""
    chance = stream(seed, "ball")
    first: list[Balls] = []

    def throw(count: int) -> Outcomes:
        balls = Balls.drawn(chance, count, points)
        if not first:
            first.append(balls)
        return {
            "nearest": np.sqrt(balls.squared_radii().min(axis=-1)),
            "boundary": balls.nearer_boundary(PROBES, MOST_PROBED),
        }

    for stage in repeat(throw, repetitions, COORDINATES * points):
        yield Stage((stage.value, first[0]), stage.progress)


@cached
def _boundary_shares(points: int) -> Floats:
    return boundary_share(DIMENSIONS, points)


@dataclass(frozen=True)
class Result:
    settings: NearestDistanceSettings
    trials: Trials
    first: Balls

    @property
    def boundary_shares(self) -> Floats:
        return _boundary_shares(self.settings.points)

    def simulated(self, p: Dimensions) -> Estimate:
        return quantile(self.trials["nearest"][p - 1], 0.5)

    def simulated_share(self, p: Dimensions) -> Estimate:
        shares = self.trials["boundary"][np.minimum(p, MOST_PROBED) - 1]
        return mean(np.where(np.asarray(p)[..., None] <= MOST_PROBED, shares, np.nan))

    @property
    def sample(self) -> tuple[Values, Values]:
        """The first sample: two coordinates that give each point's direction, and its radius."""
        squares = self.first.squared_radii(self.settings.dimension - 1)
        return self.first.gaussian[0, :2], np.sqrt(squares[0])

    @cached_property
    def readouts(self) -> Readouts:
        p = self.settings.dimension
        return {
            "median": float(median_nearest(p, self.settings.points)),
            **self.simulated(p).readouts("median_simulated"),
            "boundary_share": float(self.boundary_shares[p - 1]),
            **self.simulated_share(p).readouts("boundary_share_simulated"),
        }


class NearestDistance(Model[NearestDistanceSettings, Result]):
    defaults = NearestDistanceSettings()

    def stages(self, settings: NearestDistanceSettings) -> Iterator[Stage[Result]]:
        for stage in _trials(settings.seed, settings.points, settings.repetitions):
            yield Stage(Result(settings, *stage.value), stage.progress)
