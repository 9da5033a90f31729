"""A sample among the cells of a cube, and the points that it would take to keep its density."""

import math

import numpy as np

from gui.demos import dimension
from gui.demos.dimension import Cursor, landmark, level
from gui.demos.dimension_numbers import magnitude, measured
from gui.demos.dimension_picture import STRIP, boxes, dot_size, in_square, picture
from gui.spec.controls import Slider
from gui.spec.demo import Demo
from gui.spec.figure import Area, Axis, Curves, Dots, Figure, Layer, Panel, Readout
from gui.spec.text import number, tr
from gui.spec.theme import Role
from model.arrays import Ints
from model.core.dimension import DIMENSIONS, LECTURE_DIMENSION
from model.core.trials import Estimate
from model.demos.sparsity import LECTURE_POINTS, Result, Sparsity, log10_points_needed
from model.state import View

_PEOPLE, _ATOMS = 8e9, 1.3e50  # on the Earth, and in it


def _picture(result: Result) -> Panel:
    p, bins = result.settings.dimension, result.settings.bins
    places, here = result.slice
    filled = np.zeros((bins, bins if p > 1 else 1), dtype=np.int8)
    column, row = (places[:, here] * bins).astype(int)
    filled[column, row * (p > 1)] = 1
    # Filled cells that stand on one another are drawn as one rectangle.
    changes = np.diff(filled, prepend=0, append=0)
    low, high = np.argwhere(changes > 0).T, np.argwhere(changes < 0).T + np.array([[1], [0]])
    cuts = np.repeat(np.linspace(0, 1, bins + 1), 3)
    across = np.tile([*((0, 1) if p > 1 else STRIP), np.nan], bins + 1)
    walls = np.r_[cuts, np.tile([0, 1, np.nan], bins + 1 if p > 1 else 2)]
    floors = np.r_[across, cuts if p > 1 else np.repeat(STRIP, 3)]
    size = dot_size(len(here))
    layers: list[Layer] = [
        Area("filled", Role.SIMULATED, boxes(low / bins, high / bins, p), opacity=0.32),
        Curves("cells", Role.MUTED, (walls, floors), weight=0.25),
        Dots("elsewhere", Role.MUTED, in_square(places[:, ~here], p), size=0.8 * size, hollow=True),
        Dots("points", Role.INK, in_square(places[:, here], p), size=size),
    ]
    cells = magnitude(float(result.log10_cells(p)))
    readouts = [
        Readout("log10_cells", tr("cells in all"), cells),
        measured(result.readouts, "filled_cells_simulated", tr("filled"), ",.1f"),
    ]
    return picture(tr("One layer of cells") if p > 2 else tr("One sample"), p, layers, readouts)


def _filled(result: Result, cursor: Cursor) -> Panel:
    def shares(p: Ints) -> Estimate:
        counted, each = result.simulated(p), 10 ** -result.log10_cells(p)
        return Estimate(counted.value * each, counted.error * each)

    layers = [
        cursor.formula("share", 10 ** result.log10_share(DIMENSIONS)),
        cursor.simulated("simulated", shares),
    ]
    readouts = []
    for key, label, role in (
        ("log10_filled_share", tr("share, by formula"), Role.FORMULA),
        ("log10_filled_share_simulated", tr("simulated"), Role.SIMULATED),
    ):
        log10 = result.readouts[key] or 0.0
        share = number(10**log10, ".1%") if log10 > -2.5 else magnitude(log10)
        readouts.append(Readout(key, label, share, role))
    y = Axis(tr("share of the cells"), *dimension.SHARES, percent=True)
    return cursor.panel("filled", tr("Cells with a point"), y, layers, readouts, knob=0.4)


def _needed(result: Result, cursor: Cursor) -> Panel:
    needed = log10_points_needed(DIMENSIONS, result.settings.points)
    usual = log10_points_needed(DIMENSIONS, LECTURE_POINTS)
    lecture = float(usual[LECTURE_DIMENSION - 1])
    layers: list[Layer] = [
        level("people", math.log10(_PEOPLE), tr("people on Earth")),
        level("atoms", math.log10(_ATOMS), tr("Earth’s atoms")),
        Curves("lecture curve", Role.MUTED, (DIMENSIONS, usual), weight=0.5, off_scale=False),
        cursor.formula("needed", needed),
        *landmark("lecture", LECTURE_DIMENSION, lecture, magnitude(lecture), side="left"),
    ]
    label = tr("points, if a line has {count:,}", count=result.settings.points)
    count = Readout("log10_points_needed", label, magnitude(needed[cursor.p - 1]), Role.FORMULA)
    y = dimension.powers_axis(tr("points needed"))
    return cursor.panel("needed", tr("For equal density"), y, layers, [count], knob=0.66)


def figure(result: Result, _view: View) -> Figure:
    cursor, note = Cursor(result.settings.dimension), None
    if cursor.p > 2:
        note = tr("The layer passes through the first point. Hollow points lie in other layers.")
    panels = _picture(result), _filled(result, cursor), _needed(result, cursor)
    return Figure(dimension.side_by_side(*panels), note=note)


DEMO = Demo(
    "sparsity",
    tr("Sparsity"),
    Sparsity(),
    [
        dimension.dimension_slider(),
        dimension.points_slider(tr("How many points are thrown into the cube")),
        Slider(
            "bins", tr("Cells on an axis"), tr("Into how many parts each axis is cut"), log=True
        ),
        *dimension.REPEATING,
    ],
    figure,
    dimension.HINT,
    gesture=dimension.drag_dimension,
)
