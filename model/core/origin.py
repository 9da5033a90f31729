"""Predicting at the origin from the first p coordinates, for every p at once.

Coordinates are (training sets, dimensions, points). Row p − 1 of an answer is for dimension p.
"""

import numpy as np

from model.arrays import Floats, Ints
from model.core.dimension import add_up


def nearest_to_origin(coordinates: Floats) -> tuple[Ints, Floats]:
    """The nearest point's index, (sets, dimensions), and every point's squared length."""
    squares = add_up(np.square(coordinates))
    return squares.argmin(axis=-1), squares


def nested_least_squares(coordinates: Floats, answers: Floats, places: Floats) -> Floats:
    """What least squares with an intercept predicts at `places`, (sets, places, dimensions).

    `answers` has the shape of `coordinates`, since the truth may change with p. With XᵀX = LLᵀ
    the prediction at x is (L⁻¹x)·(L⁻¹Xᵀy). L is triangular, so the fit to fewer coordinates is
    the same sum cut short, and one factorisation serves them all.
    """
    sets, dimensions, points = coordinates.shape
    design = np.concatenate([np.ones((sets, 1, points)), coordinates], axis=1)
    inputs = np.concatenate([np.ones((*places.shape[:2], 1)), places], axis=2)
    sides = np.concatenate([design @ answers.mT, inputs.mT], axis=2)
    solved = np.linalg.solve(np.linalg.cholesky(design @ design.mT), sides)
    fits, at = solved[..., :dimensions], solved[..., dimensions:]
    return np.asarray(at.mT @ np.triu(fits, -1))
