"""One integral in any dimension d, on a grid and by Monte Carlo.

The integrand on the unit cube is f(x) = cos(√(12/d) Σ (x_j − ½)). The sum has variance 1, so f
is equally smooth and about equally variable in every dimension: only d makes it harder.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats, Ints
from model.core.dimension import DIMENSIONS, MAX_DIMENSION, add_up
from model.core.trials import Values

_FREQUENCY = np.sqrt(12 / DIMENSIONS)


def _mean_cosine(frequency: Floats) -> Floats:
    """∫ cos(ω Σ (x_j − ½)) dx = (sin(ω/2) / (ω/2))^d, for each d."""
    return np.asarray(np.sinc(frequency / (2 * np.pi)) ** DIMENSIONS)


INTEGRAL = _mean_cosine(_FREQUENCY)
SPREAD = np.sqrt(
    (1 + _mean_cosine(2 * _FREQUENCY)) / 2 - INTEGRAL**2
)  # of f: cos² = (1 + cos 2·)/2


@dataclass(frozen=True)
class Grids:
    """For each d, the finest midpoint grid within a budget of evaluations.

    It has `nodes` along each axis, and one more along the first `finer` axes.
    """

    nodes: Ints
    finer: Ints

    @classmethod
    def within(cls, budget: int) -> Self:
        slack = 1e-9  # so that 1000^(1/3) is 10
        nodes = (budget ** (1 / DIMENSIONS) + slack).astype(np.intp)
        finer = (np.log(budget) - DIMENSIONS * np.log(nodes)) / np.log1p(1 / nodes)
        return cls(nodes, (finer + slack).astype(np.intp))

    @property
    def cost(self) -> Ints:
        return np.asarray((self.nodes + 1) ** self.finer * self.nodes ** (DIMENSIONS - self.finer))

    @property
    def sums(self) -> Floats:
        """The mean of f over the nodes. It factors by axis, as the integral does."""

        def along(nodes: Ints) -> Floats:
            return np.asarray(np.sin(_FREQUENCY / 2) / (nodes * np.sin(_FREQUENCY / (2 * nodes))))

        rest = DIMENSIONS - self.finer
        return along(self.nodes + 1) ** self.finer * along(self.nodes) ** rest


def monte_carlo(chance: np.random.Generator, count: int, cost: Ints) -> Values:
    """`count` estimates for each d, (count, dimensions), from cost[d − 1] uniform points each."""
    points = chance.random((count, MAX_DIMENSION, cost.max()), dtype=np.float32)
    points -= 0.5
    values = add_up(points)
    values *= _FREQUENCY[:, None].astype(np.float32)
    np.cos(values, out=values)
    values *= np.arange(cost.max()) < cost[:, None]
    return np.asarray(values.sum(axis=-1) / cost)
