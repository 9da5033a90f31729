"""The empty middle of a ball, and the points that crowd to its boundary."""

import numpy as np

from gui.demos import dimension
from gui.demos.dimension import Cursor, landmark
from gui.demos.dimension_numbers import exact, measured
from gui.demos.dimension_picture import FLATTENED, circle, dot_size, flattened, picture
from gui.spec.controls import Show
from gui.spec.demo import Demo
from gui.spec.figure import Area, Axis, Curves, Dots, Figure, Layer, Panel
from gui.spec.text import Text, number, tr
from gui.spec.theme import Role
from model.core.dimension import DIMENSIONS, LECTURE_DIMENSION
from model.core.geometry import median_nearest
from model.demos.nearest_distance import LECTURE_POINTS, MOST_PROBED, NearestDistance, Result
from model.state import View


def _picture(result: Result, view: View) -> Panel:
    p, points = result.settings.dimension, result.settings.points
    x, y = flattened(*result.sample, p)
    nearest = np.hypot(x, y).argmin()
    median = float(median_nearest(p, points))

    def sphere(radius: float) -> tuple[list[float], list[float]]:
        """On a line it is two points, drawn as strokes."""
        return [-radius, -radius, np.nan, radius, radius], [-0.1, 0.1, np.nan, -0.1, 0.1]

    outline = circle if p > 1 else sphere
    layers: list[Layer] = [Area("hole", Role.FORMULA, circle(median * (p > 1)), opacity=0.1)]
    layers += [
        Curves("ball", Role.MUTED, outline(1), weight=0.6),
        Dots("points", Role.DATA, (x, y), size=dot_size(points)),
        Curves("median", Role.FORMULA, outline(median)),
        Curves("ray", Role.SIMULATED, ([0, x[nearest]], [0, y[nearest]]), dash=(), weight=0.8),
        Dots("centre", Role.INK, (0, 0), symbol="plus", size=0.9),
        Dots("nearest", Role.SIMULATED, (x[nearest], y[nearest])),
    ]
    label = tr("are nearer to the boundary than to any point")
    readouts = [exact(result.readouts, "boundary_share", label, ".1%")]
    if "boundary" in view.layers:  # the number then stands under its own curve
        readouts = []
    return picture(tr("One sample"), p, layers, readouts, span=(-1.06, 1.06), radial=True)


def _distance(result: Result, cursor: Cursor) -> Panel:
    points = result.settings.points
    lecture = float(median_nearest(LECTURE_DIMENSION, LECTURE_POINTS))
    usual = DIMENSIONS, median_nearest(DIMENSIONS, LECTURE_POINTS)
    layers = [
        Curves("lecture curve", Role.MUTED, usual, weight=0.5),
        cursor.formula("formula", median_nearest(DIMENSIONS, points)),
        *landmark("lecture", LECTURE_DIMENSION, lecture, number(lecture, ".2f")),
        cursor.simulated("simulated", result.simulated),
    ]
    readouts = [
        exact(result.readouts, "median", tr("median, by formula")),
        measured(result.readouts, "median_simulated"),
    ]
    y = Axis(tr("median distance from the centre"), *dimension.SHARES)
    return cursor.panel("distance", tr("The nearest point"), y, layers, readouts, width=1.25)


def _boundary(result: Result, cursor: Cursor) -> Panel:
    layers = [
        cursor.formula("share", result.boundary_shares),
        cursor.simulated("share simulated", result.simulated_share),
    ]
    readouts = [
        exact(result.readouts, "boundary_share", tr("share, by formula"), ".1%"),
        measured(result.readouts, "boundary_share_simulated", spec=".1%"),
    ]
    y = Axis(tr("share of the points"), *dimension.SHARES, percent=True)
    title = tr("Nearer to the boundary than to any point")
    return cursor.panel("boundary", title, y, layers, readouts)


def _note(p: int, view: View) -> Text | None:
    if p > MOST_PROBED and "boundary" in view.layers:
        return tr(
            "The share is simulated only up to p = {most}, where it is already 100%.",
            most=MOST_PROBED,
        )
    return FLATTENED if p > 2 else None


def figure(result: Result, view: View) -> Figure:
    cursor = Cursor(result.settings.dimension)
    panels = [_picture(result, view), _distance(result, cursor)]
    if "boundary" in view.layers:
        panels.append(_boundary(result, cursor))
    return Figure(dimension.side_by_side(*panels), note=_note(cursor.p, view))


DEMO = Demo(
    "nearest-distance",
    tr("Nearest point"),
    NearestDistance(),
    [
        dimension.dimension_slider(),
        dimension.points_slider(tr("How many points are thrown into the ball")),
        Show(
            "boundary",
            tr("The boundary"),
            tr("Show the share of points nearer to the boundary than to any other point"),
        ),
        *dimension.REPEATING,
    ],
    figure,
    dimension.HINT,
    gesture=dimension.drag_dimension,
)
