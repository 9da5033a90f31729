"""Beliefs about θ, a coin's chance of heads. Tosses add to the two parameters of a Beta prior."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, betaln, xlog1py, xlogy

from model.arrays import Floats


def log_likelihood(theta: ArrayLike, heads: float, tails: float) -> Floats:
    """ln θ^h (1 − θ)^t, where 0⁰ = 1."""
    theta = np.asarray(theta, dtype=np.float64)
    return np.asarray(xlogy(heads, theta) + xlog1py(tails, -theta))


@dataclass(frozen=True)
class Beta:
    """p(θ) = θ^(a − 1) (1 − θ)^(b − 1) / B(a, b) on [0, 1]."""

    a: float
    b: float

    def after(self, heads: int, tails: int) -> Beta:
        return Beta(self.a + heads, self.b + tails)

    def density(self, theta: ArrayLike) -> Floats:
        """Infinite at 0 if a < 1, and at 1 if b < 1."""
        logarithm = log_likelihood(theta, self.a - 1, self.b - 1) - betaln(self.a, self.b)
        return np.asarray(np.exp(logarithm))

    def quantile(self, level: ArrayLike) -> Floats:
        return np.asarray(betaincinv(self.a, self.b, np.asarray(level, dtype=np.float64)))

    @property
    def mean(self) -> float:
        """Also the chance that the next toss is heads: ∫ θ p(θ) dθ."""
        return self.a / (self.a + self.b)

    @property
    def mode(self) -> float | None:
        """None where the density is flat, or rises without bound at both ends."""
        if self.a == self.b == 1 or max(self.a, self.b) < 1:
            return None
        if min(self.a, self.b) < 1:
            return float(self.a > self.b)
        return (self.a - 1) / ((self.a - 1) + (self.b - 1))


FLAT = Beta(1, 1)
