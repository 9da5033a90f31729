"""What each classifier sees at one point x."""

import numpy as np

from gui.spec.figure import Area, Caption, Curves, Dots, Layer
from gui.spec.samples import dot_size
from gui.spec.text import Text, joined, number, symbols, tr
from gui.spec.theme import CLASS_ROLES, GLYPHS, STYLES, Role
from model.arrays import Floats
from model.core.metrics import ORDER
from model.core.neighbors import NearestNeighbors

Point = tuple[float, float]


def cross(at: Point) -> Dots:
    return Dots("probe", Role.HANDLE, at, symbol="plus", size=1.5, off_scale=False)


def neighborhood(knn: NearestNeighbors, at: Point) -> list[Layer]:
    """The k neighbours, and the smallest ball of the metric that holds them."""
    chosen = knn.points.xy[knn.neighbors(np.array([at]))[0]]
    order = ORDER[knn.metric]
    radius = np.linalg.norm((chosen[-1] - at) / knn.scale, order)
    angle = np.linspace(0, 2 * np.pi, 145)  # passes through the corners of both squares
    directions = np.c_[np.cos(angle), np.sin(angle)]
    unit_ball = directions / np.linalg.norm(directions, order, axis=1, keepdims=True)
    x, y = (at + radius * unit_ball * knn.scale).T
    size = 1.7 * dot_size(len(knn.points))
    return [
        Area("ball", Role.HANDLE, (x, y), opacity=0.1),
        Curves("ball edge", Role.HANDLE, (x, y), weight=0.55, off_scale=False),
        Dots(
            "neighbors",
            Role.HANDLE,
            (chosen[:, 0], chosen[:, 1]),
            size=size,
            hollow=True,
            off_scale=False,
        ),
    ]


def verdict(key: str, label: Text, values: Floats, spec: str) -> Caption:
    """Each class's value after its marker."""
    parts = (
        joined(" ", symbols(GLYPHS[STYLES[role].symbol]), number(value, spec))
        for role, value in zip(CLASS_ROLES, values.tolist(), strict=False)
    )
    return Caption(key, Role.INK, None, joined("  ", label, *parts), size=1.1)


VOTES, OUTPUTS, POSTERIOR = tr("votes:"), symbols("ŷ(x):"), symbols("p(g | x):")
