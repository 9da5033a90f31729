"""The pictures in one, two and three dimensions that stand beside the curves."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gui.spec.figure import XY, Axis, Layer, Panel, Readout
from gui.spec.text import Text, number, symbols, tr
from model.arrays import Floats

PICTURE = "picture"  # the key of the panel
FLATTENED = tr("The picture is flat, but each point is at its true distance from the centre.")
STRIP = (0.45, 0.55)  # how a line is drawn in the unit square


def picture(
    title: Text,
    p: int,
    layers: Sequence[Layer],
    readouts: Sequence[Readout] = (),
    *,
    span: tuple[float, float] = (-0.03, 1.03),
    radial: bool = False,
    unit: bool = True,
) -> Panel:
    """A square panel. In one dimension it keeps its size and its place.

    A `radial` one shows points at their true distances from the centre, however large p is.
    One of a `unit` cube or ball has ticks only at its ends.
    """
    flat = radial and p > 2  # a distance has no sign, whichever way it is drawn
    labels = [symbols(name) for name in (("‖x‖", "‖x‖") if flat else ("x₁", "x₂"))]
    places = (-1.0, 0.0, 1.0) if unit else np.linspace(*span, 5).tolist()
    named = [(place, number(abs(place) if flat else place, "g")) for place in places]
    ticks = named if unit or flat else None
    x = Axis(labels[0], *span, ticks=ticks)
    y = Axis(labels[1], *span, ticks=ticks)
    if p == 1:
        y = Axis(tr("no second coordinate"), *span, ticks=[(sum(span) / 2, symbols(""))])
    return Panel(PICTURE, title, x, y, layers, readouts, aspect=1)


def in_square(coordinates: ArrayLike, p: int) -> XY:
    """Points by (x₁, x₂), or along the middle of the strip."""
    x, y = np.asarray(coordinates)[:2]
    return x, y if p > 1 else np.full_like(x, np.mean(STRIP))


def flattened(coordinates: ArrayLike, radii: ArrayLike, p: int) -> tuple[Floats, Floats]:
    """Points at their true radii, in the direction of (x₁, x₂)."""
    x, y = np.asarray(coordinates, float)[:2]
    angle = np.arctan2(y if p > 1 else 0.0, x)
    return np.multiply(radii, np.cos(angle)), np.multiply(radii, np.sin(angle))


def boxes(low: ArrayLike, high: ArrayLike, p: int) -> XY:
    """Rectangles between corners (axes, n), apart by NaN; in one dimension, parts of the strip."""
    low, high = np.asarray(low, float), np.asarray(high, float)
    bottom, top = (low[1], high[1]) if p > 1 else STRIP
    x0, x1, y0, y1, gap = np.broadcast_arrays(low[0], high[0], bottom, top, np.nan)
    return np.c_[x0, x1, x1, x0, x0, gap].ravel(), np.c_[y0, y0, y1, y1, y0, gap].ravel()


def circle(radius: float) -> tuple[Floats, Floats]:
    angle = np.linspace(0, 2 * np.pi, 181)
    return radius * np.cos(angle), radius * np.sin(angle)


def dot_size(count: int) -> float:
    return float(np.clip(2.4 * count**-0.25, 0.3, 1))
