"""How many points keep a density as dimensions are added, and how few cells a sample fills."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Bools, Floats, Ints
from model.chance import stream
from model.core.dimension import MAX_DIMENSION, Dimensions, DimensionSettings
from model.core.geometry import filled_cells
from model.core.trials import Estimate, Outcomes, Trials, mean, repeat
from model.runs import Model, Readouts, Stage, cached, resumable

LECTURE_POINTS = 100
_WORK = 200  # sorting a point's cell in each dimension takes as long as drawing so many numbers


class SparsitySettings(DimensionSettings, frozen=True):
    points: Annotated[int, Meta(ge=1, le=10_000)] = LECTURE_POINTS
    bins: Annotated[int, Meta(ge=2, le=100)] = 10
    repetitions: Annotated[int, Meta(ge=10, le=1000)] = 100


def log10_points_needed(p: Dimensions, points: int) -> Floats:
    return np.asarray(p * math.log10(points))


def count_filled(chance: np.random.Generator, points: int, bins: int) -> Ints:
    """The cells that one sample fills in each dimension, drawn a coordinate at a time."""
    cell, filled = np.zeros(points, dtype=np.intp), np.full(MAX_DIMENSION, points)
    for axis in range(MAX_DIMENSION):
        refined = cell * bins + (chance.random(points) * bins).astype(np.intp)
        cells, cell = np.unique(refined, return_inverse=True)
        if len(cells) == points:  # points that have parted never meet again
            break
        filled[axis] = len(cells)
    return filled


@resumable
def _trials(seed: int, points: int, bins: int, repetitions: int) -> Iterator[Stage[Trials]]:
    chance = stream(seed, "cells")

    def throw(count: int) -> Outcomes:
        return {"filled": np.array([count_filled(chance, points, bins) for _ in range(count)])}

    return repeat(throw, repetitions, _WORK * max(points, 100))


@cached
def _first_sample(seed: int, points: int, bins: int) -> tuple[Floats, Ints]:
    """Its (x₁, x₂), and the last dimension in which each point shares the first one's slice."""
    chance = stream(seed, "cells")
    places, last = chance.random((2, points)), np.full(points, MAX_DIMENSION)
    for axis in range(2, MAX_DIMENSION):
        layer = (chance.random(points) * bins).astype(np.intp)
        last[(layer != layer[0]) & (last > axis)] = axis
        if np.count_nonzero(last > axis) == 1:
            break
    return places, last


@dataclass(frozen=True)
class Result:
    settings: SparsitySettings
    trials: Trials

    def log10_cells(self, p: Dimensions) -> Floats:
        return np.asarray(p * math.log10(self.settings.bins))

    def log10_share(self, p: Dimensions) -> Floats:
        filled = filled_cells(p, self.settings.points, self.settings.bins)
        return np.asarray(np.log10(filled) - self.log10_cells(p))

    def simulated(self, p: Dimensions) -> Estimate:
        """The number of cells filled."""
        return mean(self.trials["filled"][p - 1])

    @property
    def slice(self) -> tuple[Floats, Bools]:
        """The first sample's (x₁, x₂), and which points lie in the layer of cells of its first."""
        places, last = _first_sample(self.settings.seed, self.settings.points, self.settings.bins)
        return places, last >= self.settings.dimension

    @cached_property
    def readouts(self) -> Readouts:
        p, points = self.settings.dimension, self.settings.points
        counted, cells = self.simulated(p), float(self.log10_cells(p))
        return {
            "log10_points_needed": float(log10_points_needed(p, points)),
            "log10_cells": cells,
            "filled_cells": float(filled_cells(p, points, self.settings.bins)),
            **counted.readouts("filled_cells_simulated"),
            "log10_filled_share": float(self.log10_share(p)),
            "log10_filled_share_simulated": math.log10(counted.value) - cells,
        }


class Sparsity(Model[SparsitySettings, Result]):
    defaults = SparsitySettings()

    def stages(self, settings: SparsitySettings) -> Iterator[Stage[Result]]:
        for stage in _trials(settings.seed, settings.points, settings.bins, settings.repetitions):
            yield Stage(Result(settings, stage.value), stage.progress)
