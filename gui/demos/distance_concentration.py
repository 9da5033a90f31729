"""Nearest and farthest distances drawing together, and what that does to a k-d tree."""

import numpy as np

from gui.demos import dimension
from gui.demos.dimension import Cursor
from gui.demos.dimension_numbers import measured
from gui.demos.dimension_picture import boxes, circle, dot_size, in_square, picture
from gui.spec.controls import Show
from gui.spec.demo import Demo
from gui.spec.figure import Area, Axis, Band, Bars, Curves, Dots, Figure, Layer, Panel, Readout
from gui.spec.text import Text, tr
from gui.spec.theme import SOLID, Role
from model.arrays import Ints
from model.core.dimension import DIMENSIONS
from model.core.trials import Estimate
from model.demos.distance_concentration import DistanceConcentration, Result, typical_distance
from model.state import View

# The curves pass through every dimension at first, and then through evenly spaced ones.
_TRACED = np.unique(np.geomspace(1, DIMENSIONS[-1], 90).round().astype(np.intp))
_RELATIVE = tr("distance ÷ typical distance")
_FARTHEST = 2.2  # in typical distances; on a line the farthest point averages 1.84


def _search(result: Result) -> Panel:
    p, search = result.settings.dimension, result.search
    places, opened, tree = search.sample.coordinates, search.inspected(p), search.sample.tree(p)
    size, (x, y) = dot_size(len(opened)), in_square(search.query, p)
    layers: list[Layer] = []
    if p <= 2:
        # A tree of one leaf cuts no axis, and one of two leaves only the first.
        whole = ((0, 2 - len(tree.low)), (0, 0))
        low, high = np.pad(tree.low, whole), np.pad(tree.high, whole, constant_values=1)
        _, leaves = np.unique(low[0] + 1j * low[1], return_index=True)
        seen = leaves[opened[leaves]]
        layers += [
            Area("opened", Role.SIMULATED, boxes(low[:, seen], high[:, seen], p), opacity=0.35),
            Curves("cells", Role.MUTED, boxes(low[:, leaves], high[:, leaves], p), weight=0.3),
        ]
    layers += [
        Dots(
            "skipped", Role.MUTED, in_square(places[:2, ~opened], p), size=0.8 * size, opacity=0.45
        ),
        Dots("inspected", Role.SIMULATED, in_square(places[:2, opened], p), size=1.15 * size),
    ]
    if p > 1:
        dx, dy = circle(float(np.sqrt(search.squares[p - 1].min())))
        ring = np.add(x, dx), np.add(y, dy)
        layers.insert(0, Area("reach fill", Role.INK, ring, opacity=0.08))
        layers.append(Curves("reach", Role.INK, ring, weight=0.6, off_scale=False))
    layers.append(Dots("query", Role.INK, (x, y), symbol="cross", size=1.4))
    count = tr("{inside} of {count}", inside=int(opened.sum()), count=len(opened))
    seen_here = Readout("inspected_here", tr("inspected in this search"), count, Role.SIMULATED)
    return picture(tr("One search"), p, layers, [seen_here])


def _histogram(result: Result) -> Panel:
    p = result.settings.dimension
    distances = np.sqrt(result.search.squares[p - 1]) / typical_distance(p)
    counts, edges = np.histogram(distances, bins=100, range=(0, 2.5))
    layers = [Bars("histogram", Role.SIMULATED, edges, counts / counts.max(), sideways=True)]
    x, y = Axis(tr("how often"), 0, 1.05, ticks=()), Axis(_RELATIVE, -0.07, _FARTHEST)
    return Panel("histogram", tr("All distances"), x, y, layers, width=0.45, shares_y=True)


def _distances(result: Result, cursor: Cursor) -> Panel:
    def relative(name: str, p: Ints) -> Estimate:
        found, unit = result.measured(name, p), typical_distance(p)
        return Estimate(found.value / unit, found.error / unit)

    nearest, farthest = (relative(name, _TRACED).value for name in ("nearest", "farthest"))
    layers = [
        Band("between", Role.SIMULATED, (_TRACED, nearest, farthest), opacity=0.12),
        Curves("farthest curve", Role.DATA, (_TRACED, farthest)),
        Curves("nearest curve", Role.KNN, (_TRACED, nearest)),
        cursor.simulated(
            "farthest", lambda p: relative("farthest", p), Role.DATA, tr("farthest point")
        ),
        cursor.simulated(
            "nearest", lambda p: relative("nearest", p), Role.KNN, tr("nearest point")
        ),
    ]
    spec = ".3g" if (result.readouts["contrast"] or 0) < 100 else ",.0f"
    readouts = [measured(result.readouts, "contrast", tr("contrast of distances"), spec, Role.INK)]
    title, y = tr("Distances draw together"), Axis(_RELATIVE, -0.07, _FARTHEST)
    return cursor.panel("distances", title, y, layers, readouts, knob=0.92)


def _inspected(result: Result, cursor: Cursor) -> Panel:
    shares = _TRACED, result.measured("inspected", _TRACED).value
    layers = [
        Curves("share curve", Role.SIMULATED, shares, dash=SOLID),
        cursor.simulated(
            "share", lambda p: result.measured("inspected", p), label=tr("inspected by the tree")
        ),
    ]
    readouts = [measured(result.readouts, "inspected_share", tr("inspected on average"), ".1%")]
    y = Axis(tr("share of the points"), *dimension.SHARES, percent=True)
    return cursor.panel("tree", tr("Work of a k-d tree"), y, layers, readouts, knob=0.72)


def figure(result: Result, view: View) -> Figure:
    cursor = Cursor(result.settings.dimension)
    note: Text | None = None
    if "tree" not in view.layers:
        return Figure([_distances(result, cursor), _histogram(result)])
    if cursor.p > 2:
        note = tr(
            "Two of {p} coordinates. Grey is the ball about the cross out to the nearest point.",
            p=cursor.p,
        )
    panels = [_distances(result, cursor), _inspected(result, cursor), _search(result)]
    return Figure(dimension.side_by_side(*panels), note=note)


DEMO = Demo(
    "distance-concentration",
    tr("All equally far"),
    DistanceConcentration(),
    [
        dimension.dimension_slider(),
        dimension.points_slider(tr("How many points are thrown into the cube")),
        Show(
            "tree",
            tr("k-d tree"),
            tr("Show the points that an exact search for the nearest neighbour must inspect"),
            on=True,
        ),
        *dimension.REPEATING,
    ],
    figure,
    dimension.HINT,
    gesture=dimension.drag_dimension,
)
