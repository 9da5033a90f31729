"""Uniform points in the unit ball of every dimension at once.

A Gaussian vector in p + 2 dimensions, divided by its length, is uniform on the sphere, and its
first p coordinates are uniform in the ball. No formula for the radius is used.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model.core.dimension import MAX_DIMENSION, add_up
from model.core.trials import Values

COORDINATES = MAX_DIMENSION + 2


@dataclass(frozen=True)
class Balls:
    """Sets of points. Arrays are (sets, dimensions, points); row p − 1 is for dimension p."""

    gaussian: Values
    squares: Values  # the running sums of its squares

    @classmethod
    def drawn(cls, chance: np.random.Generator, sets: int, points: int) -> Self:
        gaussian = chance.standard_normal((sets, COORDINATES, points), dtype=np.float32)
        return cls(gaussian, add_up(np.square(gaussian)))

    def squared_radii(self, rows: int | slice = slice(None)) -> Values:
        return self.squares[:, :-2][:, rows] / self.squares[:, 2:][:, rows]

    def nearer_boundary(self, probes: int, most: int) -> Values:
        """The share of the first few points that are nearer the sphere than any other point.

        Of shape (sets, most), for the dimensions up to `most`.
        """
        gaussian, squared = (
            self.gaussian[:, :most],
            self.squared_radii(slice(most)).astype(np.float64),
        )
        scale = self.squares[:, 2 : most + 2].astype(np.float64) ** -0.5
        alone = []
        for probe in range(min(probes, gaussian.shape[-1])):
            own = np.s_[..., probe : probe + 1]
            products = add_up(gaussian * gaussian[own]) * scale * scale[own]
            apart = squared - 2 * products  # each squared distance, less the probe's own r²
            apart[own] = np.inf
            # d² > (1 − r)², with r² taken from both sides.
            alone.append(apart.min(axis=-1) > 1 - 2 * np.sqrt(squared[..., probe]))
        return np.asarray(np.mean(alone, axis=0))
