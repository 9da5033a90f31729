"""The regression models under one roof, and their errors on one sample."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Protocol

import numpy as np
from msgspec import Meta

from model.arrays import Floats, Ints
from model.core.curves import Function, Units
from model.core.points import Points
from model.core.regression_neighbors import NeighborFits
from model.core.regression_polynomials import MAX_DEGREE, PolynomialFits
from model.core.regression_ridge import Gaussians, RidgeFits
from model.runs import cached

Family = Literal["gaussian", "polynomial", "knn"]
Degree = Annotated[int, Meta(ge=0, le=MAX_DEGREE)]
BASES = Gaussians()
_PANELS = np.linspace(0, 1, 129)
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)


class Fits(Protocol):
    """One family of models, fitted to D data sets."""

    def predict(self, complexities: Floats, at: Floats) -> Floats:
        """(D, C, Q) for C values of ln λ, the degree or k, and queries (D, Q) or (1, Q)."""


def fit_family(family: Family, x: Floats, y: Floats) -> Fits:
    """`y` is (D, N); `x`, within [0, 1], is (D, N) or (1, N)."""
    if family == "gaussian":
        return RidgeFits(BASES, x, y)
    return PolynomialFits(x, y) if family == "polynomial" else NeighborFits(x, y)


def standard_error(errors: Floats) -> Floats | None:
    """Of the mean of the rows; None for one row. Scaling keeps fourth powers finite."""
    if len(errors) < 2:
        return None
    scale = errors.max() or 1.0
    return np.asarray(scale * (errors / scale).std(axis=0, ddof=1) / np.sqrt(len(errors)))


@dataclass(frozen=True, eq=False)
class Regressor:
    """One model of one complexity, fitted to at least one point. It works in the data's units."""

    points: Points
    fits: Fits
    complexity: float
    units: Units  # matter to ridge alone: the other models are the same in any units

    def __call__(self, x: Floats) -> Floats:
        complexity = np.array([self.complexity])
        if isinstance(self.fits, RidgeFits):
            return self.units.y(self.fits.predict(complexity, self.units.u(x)[None])[0, 0])
        return self.fits.predict(complexity, x[None]).ravel()

    @cached_property
    def fitted(self) -> Floats:
        """The predictions at the training points."""
        places, place_of, _ = _places(self.points)
        if isinstance(self.fits, PolynomialFits):
            values = self.fits.fitted(int(self.complexity))
        else:
            values = self(places)
        return np.asarray(values.take(place_of))

    @cached_property
    def train_mse(self) -> float:
        error = float(np.mean((self.points.y - self.fitted) ** 2))
        # A fit through every point has no error, rather than one of rounding.
        return error if error > (1e-13 * np.abs(self.points.y).max()) ** 2 else 0.0

    def squared_errors(self, points: Points) -> Floats:
        return (points.y - self(points.x)) ** 2

    def excess(self, truth: Function) -> float:
        """∫ (f − h)² dx over [0, 1], by Gauss's rule on panels that end where f or h may step."""
        edges = _PANELS
        if isinstance(self.fits, NeighborFits):
            edges = np.union1d(edges, np.clip(self.fits.jumps(int(self.complexity)), 0, 1))
        half = np.diff(edges)[:, None] / 2
        x = (edges[:-1, None] + half * (1 + _NODES)).ravel()
        return float((half * _WEIGHTS).ravel() @ (self(x) - truth(x)) ** 2)


@cached
def regressor(family: Family, complexity: float, points: Points, units: Units) -> Regressor:
    return Regressor(points, _fits(family, points, units), complexity, units)


@cached
def _fits(family: Family, points: Points, units: Units) -> Fits:
    if family == "gaussian":
        return fit_family(family, units.u(points.x)[None], units.v(points.y)[None])
    if family == "knn":
        return fit_family(family, points.x[None], points.y[None])
    places, place_of, counts = _places(points)
    return PolynomialFits(places[None], (np.bincount(place_of, points.y) / counts)[None], counts)


@cached
def _places(points: Points) -> tuple[Floats, Ints, Floats]:
    """The distinct x, which of them each point has, and how many points have each."""
    places, place_of, counts = np.unique(points.x, return_inverse=True, return_counts=True)
    return places, place_of, counts.astype(float)
