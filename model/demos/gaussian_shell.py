"""The radius of a Gaussian point (PRML 1.23), and the ball's volume in its rind (PRML 1.22)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from model.arrays import Floats
from model.chance import stream
from model.core import geometry
from model.core.ball import COORDINATES
from model.core.dimension import MAX_DIMENSION, Dimensions, DimensionSettings
from model.core.trials import Estimate, Outcomes, Trials, mean, repeat
from model.runs import Model, Readouts, Stage, resumable

POINTS = 10_000
LECTURE_DIMENSION, LECTURE_SIGMA = 20, 0.5
# The whole picture, the five steps of the exercise, and the uniform ball.
Part = Literal["shell", "density", "surface", "product", "peak", "width", "ball"]


class GaussianShellSettings(DimensionSettings, frozen=True):
    dimension: Annotated[int, Meta(ge=1, le=MAX_DIMENSION)] = LECTURE_DIMENSION
    sigma: Annotated[float, Meta(ge=0.1, le=4)] = LECTURE_SIGMA
    part: Part = "shell"
    rind: Annotated[float, Meta(ge=0.001, le=1)] = 0.1


@resumable
def _trials(seed: int) -> Iterator[Stage[Trials]]:
    chance = stream(seed, "gaussian")

    def throw(count: int) -> Outcomes:
        points = chance.standard_normal((count, COORDINATES), dtype=np.float32)
        return {"length": np.sqrt(np.square(points).cumsum(axis=1)), "place": points[:, :2]}

    return repeat(throw, POINTS, COORDINATES)


@dataclass(frozen=True)
class Result:
    settings: GaussianShellSettings
    trials: Trials

    def radii(self, p: Dimensions) -> Floats:
        return self.settings.sigma * self.trials["length"][p - 1].astype(np.float64)

    def depths(self, p: Dimensions) -> Floats:
        """How far below the sphere the same points lie, made uniform as in `model.core.ball`."""
        return 1 - self.radii(p) / self.radii(p + 2)

    def simulated(self, p: Dimensions) -> Estimate:
        return mean(self.radii(p))

    def simulated_rind(self, p: Dimensions) -> Estimate:
        return mean(self.depths(p) <= self.settings.rind)

    @cached_property
    def readouts(self) -> Readouts:
        p, sigma = self.settings.dimension, self.settings.sigma
        radius, width = geometry.radius_mean(p, sigma), geometry.radius_spread(p, sigma)
        measured = self.simulated(p)
        spread = mean((self.radii(p) - measured.value) ** 2).root()
        return {
            "mode": float(geometry.radius_mode(p, sigma)),
            "mean_radius": float(radius),
            **measured.readouts("mean_radius_simulated"),
            "width": float(width),
            **spread.readouts("width_simulated"),
            "relative_width": float(width / radius),
            "rind_share": float(geometry.rind_share(p, self.settings.rind)),
            **self.simulated_rind(p).readouts("rind_share_simulated"),
        }


class GaussianShell(Model[GaussianShellSettings, Result]):
    defaults = GaussianShellSettings()

    def stages(self, settings: GaussianShellSettings) -> Iterator[Stage[Result]]:
        for stage in _trials(settings.seed):
            yield Stage(Result(settings, stage.value), stage.progress)
