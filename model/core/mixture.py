"""The truth behind generated data: a mixture of round Gaussians, each belonging to a class."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from scipy.spatial.distance import cdist

from model.arrays import Floats, Labels
from model.chance import stream
from model.core.decision import Losses, decide
from model.core.grid import Grid
from model.core.points import Points
from model.runs import cached

Variance = Annotated[float, Meta(ge=0.01, le=2.0)]
MAX_MEANS = 200
_NODES = 5000
_BAND = 80_000  # numbers
_UNDERFLOW = 1e-200
_GOLDEN = (np.sqrt(5) - 1) / 2


class Mixture(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """p(x, g) = (1/M) Σ N(x | m, variance · I), summed over those of the M means in class g."""

    means: Points
    variance: Variance

    def draw(self, per_class: int, seed: int, source: str) -> Points:
        """Equally many points of each class. Asking for more keeps the earlier ones."""
        classes = np.unique(self.means.labels)
        parts = []
        for label in classes.tolist():
            own = self.means.xy[self.means.labels == label]
            picks = stream(seed, f"{source} mean", label).random(per_class) * len(own)
            noise = stream(seed, f"{source} noise", label).standard_normal((per_class, 2))
            parts.append(own[picks.astype(int)] + np.sqrt(self.variance) * noise)
        return Points(np.vstack(parts), np.repeat(classes, per_class))

    def posterior(self, xy: Floats, classes: int) -> Floats:
        """p(g | x) at Q points: (classes, Q)."""
        joint = self._membership(classes) @ self._relative(cdist(self.means.xy, xy, "sqeuclidean"))
        return np.asarray(joint / joint.sum(axis=0))

    def posterior_map(self, grid: Grid, classes: int) -> Floats:
        """p(g | x) at each pixel: (classes, height, width)."""
        posterior = np.empty((classes, grid.height, grid.width))
        for rows, joint in self._bands(grid, classes):
            np.multiply(joint, 1 / joint.sum(axis=0), out=posterior[:, rows])
        return posterior

    def answer_map(self, grid: Grid, classes: int, losses: Losses | None = None) -> Labels:
        """The Bayes answer at each pixel: (height, width)."""
        return np.vstack([decide(joint, losses) for _, joint in self._bands(grid, classes)])

    def _bands(self, grid: Grid, classes: int) -> Iterator[tuple[slice, Floats]]:
        """p(x, g), up to a factor for each pixel, in bands of rows that fit the cache.

        A round Gaussian factors by axis, so each class is one matrix product.
        """
        xs, ys = grid.xs, grid.ys
        across = self._relative((self.means.x[:, None] - xs) ** 2)
        up = self._relative((self.means.y[:, None] - ys) ** 2)
        factors = [(up[own].T, across[own]) for own in self._membership(classes) > 0]
        far = (across.min(axis=1) * up.min(axis=1)).max() < _UNDERFLOW
        band = np.empty((classes, 1 + _BAND // (classes * grid.width), grid.width))
        for start in range(0, grid.height, band.shape[1]):
            rows, joint = slice(start, start + band.shape[1]), band[:, : grid.height - start]
            for label, (by_row, by_column) in enumerate(factors):
                np.matmul(by_row[rows], by_column, out=joint[label])
            if far:  # from every mean the products underflow; those pixels are worked directly
                row, column = np.nonzero(joint.sum(axis=0) < _UNDERFLOW)
                joint[:, row, column] = self.posterior(np.c_[xs[column], ys[rows][row]], classes)
            yield rows, joint

    def nodes(self) -> Floats:
        """Fixed, evenly spread points that follow p(x): an average over them is an integral."""
        offsets = np.sqrt(self.variance) * _sunflowers(len(self.means))
        return np.asarray(self.means.xy.repeat(offsets.shape[1], axis=0) + offsets.reshape(-1, 2))

    def _membership(self, classes: int) -> Floats:
        return np.asarray(np.arange(classes)[:, None] == self.means.labels, dtype=np.float64)

    def _relative(self, squared: Floats) -> Floats:
        """Gaussian densities from squared distances (M, Q), as shares of each column's largest.

        They take the distances' place.
        """
        squared -= squared.min(axis=0)
        squared *= -0.5 / self.variance
        return np.exp(squared, out=squared)


@cached
def _sunflowers(count: int) -> Floats:
    """A spiral for each mean, whose radii are quantiles of a standard Gaussian's radius."""
    turn = np.arange(max(_NODES // count, 150))
    part = np.arange(count)[:, None]
    quantile = (turn + (part * _GOLDEN + 0.5) % 1) / len(turn)
    radius = np.sqrt(-2 * np.log1p(-quantile))
    angle = 2 * np.pi * (turn * _GOLDEN + part * np.sqrt(2))
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
