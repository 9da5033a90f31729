"""What the demos of dimensionality share: their settings, and every dimension in one pass."""

from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Ints
from model.chance import Seed
from model.core.trials import Values
from model.settings import Settings

MAX_DIMENSION = 1000
DIMENSIONS = np.arange(1, MAX_DIMENSION + 1)
LECTURE_DIMENSION = 10
Dimensions = int | Ints


class DimensionSettings(Settings, frozen=True):
    dimension: Annotated[int, Meta(ge=1, le=MAX_DIMENSION)] = LECTURE_DIMENSION
    seed: Seed = 0


def add_up(terms: Values) -> Values:
    """Running sums along the coordinates of (repetitions, coordinates, points), in place.

    The first p coordinates of a point are a point in p dimensions, so row p − 1 becomes the sum
    for dimension p. Whole rows are added, which is several times faster than `cumsum`.
    """
    for before, row in pairwise(terms.swapaxes(0, 1)):
        np.add(row, before, out=row)
    return terms
