"""A neighbourhood in the corner of the unit cube, and its edge against the dimension."""

import numpy as np
from numpy.typing import ArrayLike

from gui.demos import dimension
from gui.demos.dimension import Cursor, landmark
from gui.demos.dimension_numbers import exact, measured
from gui.demos.dimension_picture import PICTURE, STRIP, boxes, in_square, picture
from gui.spec import controls
from gui.spec.demo import Demo
from gui.spec.figure import XY, Area, Axis, Caption, Curves, Dots, Figure, Layer, Panel, Readout
from gui.spec.gesture import Gesture
from gui.spec.text import joined, number, symbols, tr
from gui.spec.theme import Role
from model.core.dimension import DIMENSIONS, LECTURE_DIMENSION
from model.core.geometry import cube_edge
from model.demos.cube_edge import CubeEdge, CubeEdgeSettings, Result
from model.state import State, View

_DEPTH = np.array([[0.36], [0.3]])  # where the third axis ends on the page
_GAP = (np.nan,) * 3
_EDGES = np.transpose(
    [
        *[(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0)],
        *[(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1), (0, 0, 1), _GAP],
        *[(1, 0, 0), (1, 0, 1), _GAP, (1, 1, 0), (1, 1, 1), _GAP, (0, 1, 0), (0, 1, 1)],
    ]
)
_OUTLINE = np.transpose([(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 1), (0, 1, 1), (0, 1, 0)])


def _seen(points: ArrayLike, p: int) -> XY:
    """(3, n) on the page."""
    points = np.asarray(points)
    return in_square(points[:2] + _DEPTH * points[2] * (p > 2), p)


def _cube(edge: float, corners: ArrayLike, p: int) -> XY:
    return _seen(edge * np.asarray(corners), p) if p > 2 else boxes([0, 0], [edge, edge], p)


def _picture(result: Result) -> Panel:
    p, edge, inside = result.settings.dimension, result.edge, result.inside
    places = result.trials["place"][:, : len(inside)]
    corner = (edge, edge if p > 1 else STRIP[1])
    layers: list[Layer] = [
        Area("neighbourhood fill", Role.FORMULA, _cube(edge, _OUTLINE, p), opacity=0.12),
        Dots("outside", Role.MUTED, _seen(places[:, ~inside], p), size=0.32, opacity=0.5),
        Curves("cube", Role.MUTED, _cube(1, _EDGES, p), weight=0.6),
        Curves("neighbourhood", Role.FORMULA, _cube(edge, _EDGES, p)),
        Dots("caught", Role.SIMULATED, _seen(places[:, inside], p), size=0.7),
        Dots("corner", Role.HANDLE, corner, size=0.6, handle=True),
    ]
    if p > 2:
        layers.append(Caption("depth", Role.INK, (1.24, 0.08), symbols("x₃"), side="on"))
    count = tr("{inside} of {count}", inside=int(inside.sum()), count=len(inside))
    caught = Readout("inside", tr("points inside"), count, Role.SIMULATED)
    title = tr("The neighbourhood") if p <= 3 else tr("3 coordinates of {p}", p=p)
    return picture(title, p, layers, [caught], span=(-0.05, 1.41 if p > 2 else 1.05))


def _curve(result: Result) -> Panel:
    cursor, share = Cursor(result.settings.dimension), result.settings.share
    layers: list[Layer] = []
    rings: list[Layer] = []
    for percent, side in ((1, "right"), (10, "left")):
        edges = cube_edge(DIMENSIONS, percent / 100)
        edge = edges[LECTURE_DIMENSION - 1]
        text = symbols("{percent}%: {edge:.2f}", percent=percent, edge=edge)
        layers.append(Curves(f"curve {percent}", Role.MUTED, (DIMENSIONS, edges), weight=0.5))
        rings += landmark(f"lecture {percent}", LECTURE_DIMENSION, edge, text, side=side)
    layers += [
        cursor.formula("formula", cube_edge(DIMENSIONS, share)),
        *rings,
        cursor.simulated("simulated", result.simulated),
    ]
    readouts = [
        exact(result.readouts, "edge", tr("edge, by formula")),
        measured(result.readouts, "edge_simulated"),
    ]
    percent_text = number(100 * share, ".3g")
    title = tr("To hold {share}% of the training points", share=percent_text)
    y = Axis(tr("edge of the neighbourhood"), *dimension.SHARES)
    return cursor.panel("edge", title, y, layers, readouts, width=1.25)


def figure(result: Result, _view: View) -> Figure:
    note = None
    if result.settings.dimension > 3:
        note = tr("Grey points that seem to be inside are outside along some other coordinate.")
    return Figure([_picture(result), _curve(result)], note=note)


def gesture(state: State[CubeEdgeSettings], hand: Gesture) -> State[CubeEdgeSettings]:
    if hand.panel != PICTURE:
        return dimension.drag_dimension(state, hand)
    p = state.settings.dimension
    edge = float(np.clip((hand.x + hand.y) / 2 if p > 1 else hand.x, 0, 1))
    return state.changed(share=round(edge**p, 3))


DEMO = Demo(
    "cube-edge",
    tr("Edge of a cube"),
    CubeEdge(),
    [
        dimension.dimension_slider(),
        controls.Slider(
            "share",
            tr("Share, α"),
            tr("The share of the training points that the neighbourhood must hold"),
            decimals=3,
            log=True,
        ),
        controls.new_sample(),
        controls.seed(),
    ],
    figure,
    joined(" · ", dimension.HINT, tr("drag the cube’s corner to set the share")),
    gesture=gesture,
)
