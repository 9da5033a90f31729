"""A known p(x, y): x is uniform on [0, 1], and y = E[y | x] + s(x) ε.

The noise ε is a mixture of Gaussians with mean 0, so that every shape has closed forms.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import ndtr

from model.arrays import Bools, Floats, Numbers
from model.chance import stream

Shape = Literal["skewed", "gaussian", "bimodal", "growing", "outliers"]
_REACH = 8.0  # the noise has no mass to speak of beyond this
_HALVINGS = 48
_Parts = list[float] | Floats  # a number for each component of a mixture


def bell(z: Numbers) -> Floats:
    """The standard normal density."""
    return np.asarray(np.exp(-np.square(z) / 2) / np.sqrt(2 * np.pi))


def _turning_point(passed: Callable[[Floats], Bools], low: Floats, high: Floats) -> Floats:
    """Bisection for where `passed` turns true, in many brackets at once."""
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        beyond = passed(middle)
        low, high = np.where(beyond, low, middle), np.where(beyond, middle, high)
    return (low + high) / 2


class Noise:
    """Σ w_j N(m_j, σ_j²), moved so that its mean is 0. Every method works elementwise."""

    def __init__(self, weights: _Parts, means: _Parts, sigmas: _Parts) -> None:
        self.weights: Floats = np.divide(weights, np.sum(weights))
        self.means: Floats = np.subtract(means, self.weights @ np.asarray(means))
        self.sigmas: Floats = np.asarray(sigmas, dtype=np.float64)
        self.variance = float(self.weights @ (self.means**2 + self.sigmas**2))

    def density(self, e: Numbers) -> Floats:
        return np.asarray(bell(self._scores(e)) @ (self.weights / self.sigmas))

    def below(self, e: Numbers) -> Floats:
        return np.asarray(ndtr(self._scores(e)) @ self.weights)

    def outside(self, centre: Numbers, half: Numbers) -> Floats:
        """P(|ε − centre| > half), as a sum of two tails, which keeps its digits when tiny."""
        above = ndtr(-self._scores(np.add(centre, half))) @ self.weights
        return np.asarray(self.below(np.subtract(centre, half)) + above)

    def shortfall(self, e: Numbers) -> Floats:
        """E max(e − ε, 0) = Σ w_j σ_j (z_j Φ(z_j) + φ(z_j))."""
        z = self._scores(e)
        return np.asarray((z * ndtr(z) + bell(z)) @ (self.weights * self.sigmas))

    def quantile(self, level: float) -> float:
        ends = np.array([-_REACH]), np.array([_REACH])
        return float(_turning_point(lambda e: self.below(e) >= level, *ends)[0])

    def fullest_window(self, halves: Floats) -> Floats:
        """For each half-width (n,), the centre of the window that holds the most probability.

        A scan finds the best hump; the window then slides until its two ends are equally high.
        """
        step = self.sigmas.min() / 8
        centres = np.arange(self.means.min() - step, self.means.max() + 2 * step, step)
        best = centres[self.outside(centres, halves[:, None]).argmin(axis=1)]
        return _turning_point(
            lambda c: self.density(c + halves) <= self.density(c - halves), best - step, best + step
        )

    def draw(self, count: int, seed: int, source: str) -> Floats:
        part = stream(seed, f"{source} hump").choice(len(self.weights), count, p=self.weights)
        return self.means[part] + self.sigmas[part] * stream(seed, source).standard_normal(count)

    def _scores(self, e: Numbers) -> Floats:
        return np.asarray((np.asarray(e)[..., None] - self.means) / self.sigmas)


@dataclass(frozen=True, eq=False)
class Joint:
    noise: Noise
    growth: float = 0.0  # s(x) = 1 + growth · (x − ½)

    def mean(self, x: Numbers) -> Floats:
        """E[y | x], the regression function."""
        return np.asarray(0.6 * np.sin(2 * np.pi * np.asarray(x)))

    def scale(self, x: Numbers) -> Floats:
        return np.asarray(1 + self.growth * (np.asarray(x) - 0.5))

    def y_of(self, x: Numbers, e: Numbers) -> Floats:
        return np.asarray(self.mean(x) + self.scale(x) * np.asarray(e))

    def noise_of(self, x: Numbers, y: Numbers) -> Floats:
        return np.asarray((np.asarray(y) - self.mean(x)) / self.scale(x))

    def density(self, x: Numbers, y: Numbers) -> Floats:
        """p(y | x). For x in [0, 1] it is p(x, y) as well, since p(x) = 1 there."""
        return self.noise.density(self.noise_of(x, y)) / self.scale(x)


# Ever lighter, wider and farther humps merge into one peak with a long tail.
_WIDTHS = 0.14 * 1.25 ** np.arange(8)
JOINTS: dict[Shape, Joint] = {
    "skewed": Joint(Noise(0.72 ** np.arange(8), 1.4 * np.cumsum(_WIDTHS), _WIDTHS)),
    "gaussian": Joint(Noise([1], [0], [0.45])),
    "bimodal": Joint(Noise([0.6, 0.4], [0, 1.6], [0.24, 0.28])),
    "growing": Joint(Noise([1], [0], [0.45]), growth=1.3),
    "outliers": Joint(Noise([0.86, 0.14], [0, 2.3], [0.22, 0.3])),
}
