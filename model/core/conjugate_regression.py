"""Bayesian linear regression: y = wᵀφ(x) + N(0, σ²) with the prior w ~ N(0, τ²I).

The posterior is N(m, S), with S⁻¹ = ΦᵀΦ/σ² + I/τ² and m = S Φᵀy/σ². It is found here without
the ridge solver, so that the two can be seen to agree.
"""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats
from model.core.regression_ridge import RidgeFits

_RANK_TOLERANCE = 1e-10


@dataclass(frozen=True)
class Line:
    """1 and x."""

    size: int = 2

    def __call__(self, x: Floats) -> Floats:
        return np.stack([np.ones_like(x), x], axis=-2)


@dataclass(frozen=True)
class Legendre:
    """Polynomials that stay within ±1 on [0, 1], so that one prior suits every degree."""

    size: int

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(np.polynomial.legendre.legvander(2 * x - 1, self.size - 1).mT)


@dataclass(frozen=True, eq=False)
class Normal:
    """A Gaussian over the weights, with covariance root · rootᵀ."""

    mean: Floats
    root: Floats

    def weights(self, standard: Floats) -> Floats:
        """Rows of standard normal numbers, turned into rows of weights."""
        return np.asarray(self.mean + standard @ self.root.T)

    def spread(self, features: Floats) -> Floats:
        """The standard deviation of wᵀφ for each column φ."""
        return np.asarray(np.linalg.norm(self.root.T @ features, axis=0))


def posterior(data: RidgeFits, sigma: float, tau: float) -> Normal:
    """Completes the square in ‖z − Rw‖²/σ² + ‖w‖²/τ² by QR, which never forms ΦᵀΦ."""
    size = data.basis.size
    rows = np.vstack([np.c_[data.r[0], data.z[0]] / sigma, np.eye(size, size + 1) / tau])
    triangle = np.asarray(np.linalg.qr(rows, "r"))[:size]
    # With a positive diagonal the root is unique, so samples glide as the data changes.
    triangle *= np.sign(triangle.diagonal())[:, None]
    root = np.linalg.inv(triangle[:, :size])
    return Normal(root @ triangle[:, size], root)


def most_likely(data: RidgeFits) -> Floats | None:
    """Where the likelihood peaks; None if the points leave some combination of weights free."""
    singular = data.spectrum[1][0]
    if singular[-1] <= _RANK_TOLERANCE * singular[0]:
        return None
    return np.asarray(np.linalg.solve(data.r[0], data.z[0]))


def squared_error(data: RidgeFits, weights: Floats) -> float:
    """Σ (yᵢ − wᵀφ(xᵢ))²."""
    return float(np.sum((data.z[0] - data.r[0] @ weights) ** 2) + data.rest[0])


def log_likelihood(squares: float, count: int, sigma: float) -> float:
    """ln p(D | w), which depends on w only through the sum of squared residuals."""
    return float(-squares / (2 * sigma**2) - count * np.log(sigma * np.sqrt(2 * np.pi)))


def log_evidence(data: RidgeFits, count: int, sigmas: Floats, tau: float) -> Floats:
    """ln p(D) = ln N(y | 0, σ²I + τ²ΦΦᵀ), for each σ."""
    along, singular, _ = data.spectrum
    variances = sigmas[:, None] ** 2 + (tau * singular) ** 2
    inside = (along**2 / variances + np.log(variances)).sum(axis=1)
    outside = data.rest[0] / sigmas**2 + 2 * (count - data.basis.size) * np.log(sigmas)
    return np.asarray(-(inside + outside + count * np.log(2 * np.pi)) / 2)
