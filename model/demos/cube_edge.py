"""The edge of a cube that holds a given share of uniform points."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Bools
from model.chance import stream
from model.core.dimension import MAX_DIMENSION, Dimensions, DimensionSettings
from model.core.geometry import cube_edge
from model.core.trials import Estimate, Outcomes, Trials, quantile, repeat
from model.runs import Model, Readouts, Stage, resumable

POINTS = 10_000
SHOWN = 1000  # of them are in the picture; on a line, a tenth of that


class CubeEdgeSettings(DimensionSettings, frozen=True):
    share: Annotated[float, Meta(ge=0.001, le=1)] = 0.01


@resumable
def _trials(seed: int) -> Iterator[Stage[Trials]]:
    chance = stream(seed, "cube")

    def throw(count: int) -> Outcomes:
        points = chance.random((count, MAX_DIMENSION), dtype=np.float32)
        # A cube growing from the corner takes in a point when it reaches its largest coordinate.
        return {"reach": np.maximum.accumulate(points, axis=1), "place": points[:, :3]}

    return repeat(throw, POINTS, MAX_DIMENSION)


@dataclass(frozen=True)
class Result:
    settings: CubeEdgeSettings
    trials: Trials

    @property
    def edge(self) -> float:
        return float(cube_edge(self.settings.dimension, self.settings.share))

    @property
    def inside(self) -> Bools:
        """Which of the picture's points the cube of that edge holds."""
        p = self.settings.dimension
        return self.trials["reach"][p - 1, : SHOWN if p > 1 else SHOWN // 10] <= self.edge

    def simulated(self, p: Dimensions) -> Estimate:
        return quantile(self.trials["reach"][p - 1], self.settings.share)

    @cached_property
    def readouts(self) -> Readouts:
        measured = self.simulated(self.settings.dimension)
        return {
            "edge": self.edge,
            **measured.readouts("edge_simulated"),
            "inside": int(self.inside.sum()),
        }


class CubeEdge(Model[CubeEdgeSettings, Result]):
    defaults = CubeEdgeSettings()

    def stages(self, settings: CubeEdgeSettings) -> Iterator[Stage[Result]]:
        for stage in _trials(settings.seed):
            yield Stage(Result(settings, stage.value), stage.progress)
