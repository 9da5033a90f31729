"""The ways to measure a distance in the plane."""

from typing import Literal

import numpy as np

from model.arrays import Floats

Metric = Literal["euclidean", "manhattan", "chebyshev"]
ORDER: dict[Metric, float] = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
CDIST: dict[Metric, Literal["sqeuclidean", "cityblock", "chebyshev"]] = {
    "euclidean": "sqeuclidean",
    "manhattan": "cityblock",
    "chebyshev": "chebyshev",
}


def remoteness(dx: Floats, dy: Floats, metric: Metric) -> Floats:
    """A number that orders points as their distance does. It spares the square root."""
    if metric == "euclidean":
        return dx * dx + dy * dy
    return np.abs(dx) + np.abs(dy) if metric == "manhattan" else np.maximum(np.abs(dx), np.abs(dy))
