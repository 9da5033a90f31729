"""Exact facts about cubes, balls and Gaussians in p dimensions, worked in logarithms."""

import numpy as np
from scipy.special import expit, gammaln, log_expit, poch, xlog1py, xlogy

from model.arrays import Floats, Numbers


def cube_edge(p: Numbers, share: float) -> Floats:
    """The edge α^(1/p) of a cube that holds the share α of the unit cube."""
    return np.asarray(share ** np.divide(1, p))


def median_nearest(p: Numbers, points: int) -> Floats:
    """From the unit ball's centre to the nearest of N uniform points: (1 − 2^(−1/N))^(1/p)."""
    return cube_edge(p, -np.expm1(-np.log(2) / points))


def boundary_share(p: Numbers, points: int) -> Floats:
    """The chance that one of N uniform points is nearer the sphere than any other point.

    The ball about a point at radius r that touches the sphere holds (1 − r)^p of the volume, and
    u = r^p is uniform, so this is ∫ (1 − (1 − u^(1/p))^p)^(N − 1) du. The trapezoid rule in
    logit u resolves both ends, where all the change is.
    """
    # From 64 dimensions on, the chance is 1 to every digit.
    distinct, places = np.unique(np.minimum(p, 64), return_inverse=True)
    p = distinct[:, None]
    logit = np.arange(-30, 30, 0.25)
    weights = expit(logit) * expit(-logit)
    touching = (-np.expm1(log_expit(logit) / p)) ** p
    empty = np.exp(xlog1py(points - 1, -touching))
    return np.asarray(np.minimum(empty @ weights / weights.sum(), 1)[places])


def rind_share(p: Numbers, depth: Numbers) -> Floats:
    """The share 1 − (1 − ε)^p of the unit ball that lies within ε of its surface."""
    return np.asarray(-np.expm1(xlog1py(np.asarray(p, float), -np.asarray(depth, float))))


def filled_cells(p: Numbers, points: int, bins: int) -> Floats:
    """How many of M = bins^p cells hold one of N uniform points: M (1 − (1 − 1/M)^N)."""
    # Past 10³⁰ cells the answer is N to every digit, and 1/M must not become zero.
    chance = 10.0 ** -np.minimum(np.multiply(p, np.log10(bins)), 30)
    return np.asarray(-np.expm1(points * np.log1p(-chance)) / chance)


def log_sphere_area(p: int, radius: Numbers) -> Floats:
    """ln(S_p r^(p − 1)), where S_p = 2 π^(p/2) / Γ(p/2)."""
    unit = np.log(2) + p / 2 * np.log(np.pi) - gammaln(p / 2)
    return np.asarray(unit + xlogy(p - 1, np.asarray(radius, float)))


def log_gaussian_density(p: int, sigma: float, radius: Numbers) -> Floats:
    """ln N(x | 0, σ² I) at any x of length r."""
    return np.asarray(-p / 2 * np.log(2 * np.pi * sigma**2) - np.square(radius) / (2 * sigma**2))


def radius_density(p: int, sigma: float, radius: Numbers) -> Floats:
    """The density of r = ‖x‖ for a Gaussian x: its density there, times the sphere's area."""
    return np.exp(log_gaussian_density(p, sigma, radius) + log_sphere_area(p, radius))


def radius_mode(p: Numbers, sigma: float) -> Floats:
    """σ √(p − 1)."""
    return np.asarray(sigma * np.sqrt(np.subtract(p, 1)))


def radius_mean(p: Numbers, sigma: float) -> Floats:
    """σ √2 Γ((p + 1)/2) / Γ(p/2)."""
    return np.asarray(sigma * np.sqrt(2) * poch(np.divide(p, 2), 0.5))


def radius_spread(p: Numbers, sigma: float) -> Floats:
    """The standard deviation √(p σ² − (E r)²), which tends to σ/√2."""
    return np.asarray(sigma * np.sqrt(np.asarray(p) - radius_mean(p, 1) ** 2))
