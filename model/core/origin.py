"""Predicting at the origin from the first p coordinates, for every p at once.

Coordinates are (training sets, dimensions, points). Row p − 1 of an answer is for dimension p.
"""

from collections.abc import Sequence

import numpy as np

from model.arrays import Floats, Ints
from model.core.dimension import add_up


def nearest_to_origin(coordinates: Floats) -> tuple[Ints, Floats]:
    """The nearest point's index, (sets, dimensions), and every point's squared length."""
    squares = add_up(np.square(coordinates))
    return squares.argmin(axis=-1), squares


def nested_least_squares(
    coordinates: Floats, answers: Sequence[Floats], places: Floats
) -> list[Floats]:
    """What least squares with an intercept predicts at `places`, (sets, places, dimensions).

    Each of `answers` gets a fit of its own. It has the shape of `coordinates`, or one row if the
    truth does not change with p. With XᵀX = LLᵀ the prediction at x is (L⁻¹x)·(L⁻¹Xᵀy). L is
    triangular, so the fit to fewer coordinates is the same sum cut short, and one factorisation
    serves them all.
    """
    sets, dimensions, points = coordinates.shape
    design = np.concatenate([np.ones((sets, 1, points)), coordinates], axis=1)
    inputs = np.concatenate([np.ones((*places.shape[:2], 1)), places], axis=2)
    sides = [inputs.mT, *(design @ y.mT for y in answers)]
    solved = np.linalg.solve(np.linalg.cholesky(design @ design.mT), np.concatenate(sides, axis=2))
    at, *fits = np.split(solved, np.cumsum([side.shape[2] for side in sides[:-1]]), axis=2)
    used = np.tri(dimensions, dimensions + 1, 1).T  # the intercept and the first p slopes
    return [at.mT @ (fit * used) for fit in fits]
