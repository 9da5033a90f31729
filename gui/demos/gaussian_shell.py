"""Where a Gaussian's mass lies: the lecture's closing exercise, a step at a time."""

import math

import numpy as np

from gui.demos import dimension
from gui.demos.ball_rind import rind_panels
from gui.demos.dimension import BY_FORMULA, Cursor
from gui.demos.dimension_numbers import exact, measured
from gui.demos.dimension_picture import FLATTENED, circle, flattened, picture
from gui.spec import controls
from gui.spec.demo import Demo
from gui.spec.figure import (
    Area,
    Axis,
    Band,
    Bars,
    Caption,
    Curves,
    Dots,
    Figure,
    Guide,
    Layer,
    Panel,
    graph,
)
from gui.spec.gesture import Gesture
from gui.spec.text import joined, number, symbols, tr
from gui.spec.theme import DASH_DOT, DASHED, Role
from model.arrays import Floats
from model.core import geometry
from model.core.dimension import DIMENSIONS
from model.demos.gaussian_shell import (
    LECTURE_DIMENSION,
    LECTURE_SIGMA,
    GaussianShell,
    GaussianShellSettings,
    Result,
)
from model.state import State, View

_SHOWN = 1000  # of the simulation's points
_PARTS = {
    "shell": tr("Whole picture"),
    "density": tr("1. Density"),
    "surface": tr("2. Sphere’s area"),
    "product": tr("3. Their product"),
    "peak": tr("4. The peak"),
    "width": tr("5. The width"),
    "ball": tr("Rind of a ball"),
}
# What each part draws in the picture of the radius.
_DRAWN = {
    "shell": {"density", "surface", "product", "peak"},
    "density": {"density"},
    "surface": {"density", "surface"},
    "product": {"density", "surface", "product"},
    "peak": {"product", "peak"},
    "width": {"product", "width"},
}


def _units(sigma: float) -> tuple[float, float]:
    """The powers of two about σ. Axes follow these, so they hold still as σ moves between."""
    return 2.0 ** math.floor(math.log2(sigma)), 2.0 ** math.ceil(math.log2(sigma))


def _reach(p: int, sigma: float) -> float:
    """The end of an axis of radii. It widens only twice on the way to p = 1,000."""
    return _units(sigma)[1] * (8 if p <= 30 else 16 if p <= 170 else 36)


def _factors(p: int, sigma: float, drawn: set[str], top: float) -> list[Layer]:
    """Each in units of its own, since they differ by up to a thousand orders of magnitude."""

    def density(r: Floats) -> Floats:
        at = geometry.log_gaussian_density(p, sigma, np.r_[0, r])
        heights: Floats = 0.9 * top * np.exp(at[1:] - at[0])
        return np.where(r >= 0, heights, np.nan)

    def surface(r: Floats) -> Floats:
        area = geometry.log_sphere_area(p, np.r_[sigma * math.sqrt(p), np.abs(r)])
        heights: Floats = 0.3 * top * np.exp(np.minimum(area[1:] - area[0], 50))
        return np.where(r >= 0, heights, np.nan)

    curves = (
        ("density", Role.DENSITY, density, DASHED, tr("density at a point")),
        ("surface", Role.DATA, surface, DASH_DOT, tr("area of the sphere")),
    )
    return [
        Curves(key, role, graph(factor), dash=dash, label=label)
        for key, role, factor, dash, label in curves
        if key in drawn
    ]


def _radius(result: Result, view: View) -> Panel:
    p, sigma, numbers = result.settings.dimension, result.settings.sigma, result.readouts
    drawn, reach, top = _DRAWN[result.settings.part], _reach(p, sigma), 0.9 / _units(sigma)[0]
    middle, width = float(geometry.radius_mean(p, sigma)), float(geometry.radius_spread(p, sigma))
    layers: list[Layer] = []
    readouts = []
    if "width" in drawn:
        layers.append(
            Band("width", Role.FORMULA, ([middle - width, middle + width], 0, top), opacity=0.12)
        )
        readouts += [
            exact(numbers, "width", tr("width, by formula")),
            measured(numbers, "width_simulated"),
            exact(numbers, "relative_width", tr("of the radius"), ".1%", Role.INK),
        ]
    if "product" in drawn:
        radii, step = result.radii(p), sigma / 4
        counts = np.bincount((radii / step).astype(np.intp))
        edges, heights = step * np.arange(len(counts) + 1), counts / (step * len(radii))
        r = np.r_[0, np.linspace(max(0, middle - 5 * sigma), middle + 5 * sigma, 200), 1.1 * reach]
        layers += [
            Bars("histogram", Role.SIMULATED, edges, heights, label=tr("simulated radii")),
            Curves(
                "product", Role.FORMULA, (r, geometry.radius_density(p, sigma, r)), label=BY_FORMULA
            ),
        ]
    layers += _factors(p, sigma, drawn, top)
    if "peak" in drawn:
        mode = float(geometry.radius_mode(p, sigma))
        layers += [
            Guide("mode", Role.MODE, x=mode, weight=1.1),
            Caption("mode name", Role.MODE, (mode, 0.95 * top), symbols("σ√(p − 1)"), side="left"),
        ]
        readouts.append(exact(numbers, "mode", tr("likeliest radius"), role=Role.MODE))
    x = Axis(tr("radius, r"), -0.02 * reach, reach)
    y = Axis(tr("density of the radius"), -0.02 * top, top)
    if "product" not in drawn:
        y = Axis(tr("in arbitrary units"), y.low, y.high, ticks=[(0, number(0, "d"))])
    title = tr("Density × area of the sphere") if len(drawn) > 1 else tr("Density at a point")
    if "surface" in view.hidden:  # a lesson is about to ask for the factors
        title = tr("Distance from the centre")
    return Panel("radius", title, x, y, layers, readouts, width=1.2)


def _cloud(result: Result, *, radial: bool) -> Panel:
    """Two coordinates look the same in every dimension; the true radii do not."""
    p, sigma = result.settings.dimension, result.settings.sigma
    places, reach = sigma * result.trials["place"][:, :_SHOWN], 4 * _units(sigma)[1]
    x, y = places[0], places[1] * (p > 1)
    if radial:
        (x, y), reach = flattened(places, result.radii(p)[:_SHOWN], p), _reach(p, sigma)
    layers: list[Layer] = [Dots("points", Role.SIMULATED, (x, y), size=0.4, off_scale=False)]
    if result.settings.part == "surface" and p > 1:
        for radius in sigma * np.array([0.4, 1.6, 2.8]):  # equally thick, and ever larger
            ring = np.c_[circle(radius + sigma / 8), np.flip(circle(radius - sigma / 8), axis=1)]
            key, name = f"layer {len(layers)}", tr("equally thick shells")
            layers.append(Area(key, Role.DATA, (ring[0], ring[1]), opacity=0.3, label=name))
    title = tr("True distances") if radial else tr("The first coordinates")
    return picture(title, p, layers, span=(-reach, reach), radial=radial, unit=False)


def _growth(result: Result, cursor: Cursor) -> Panel:
    sigma = result.settings.sigma
    middle, width = (
        geometry.radius_mean(DIMENSIONS, sigma),
        geometry.radius_spread(DIMENSIONS, sigma),
    )
    layers = [
        Band("shell", Role.FORMULA, (DIMENSIONS, middle - width, middle + width)),
        cursor.formula("formula", middle),
    ]
    if sigma == LECTURE_SIGMA:
        lecture = float(middle[LECTURE_DIMENSION - 1])
        text, below = number(lecture, ".2f"), (LECTURE_DIMENSION, lecture - 1.5 * sigma)
        layers += dimension.landmark(
            "lecture", LECTURE_DIMENSION, lecture, text, tr("Bishop’s example"), at=below
        )
    layers.append(cursor.simulated("simulated", result.simulated))
    readouts = [
        exact(result.readouts, "mean_radius", tr("mean radius")),
        measured(result.readouts, "mean_radius_simulated"),
    ]
    _, large = _units(sigma)
    y = Axis(tr("radius, r"), -0.7 * large, 34 * large)
    return cursor.panel("growth", tr("Mean radius ± width"), y, layers, readouts, knob=0.92)


def figure(result: Result, view: View) -> Figure:
    cursor, part = Cursor(result.settings.dimension), result.settings.part
    if part == "ball":
        return Figure(rind_panels(result, cursor))
    if "product" not in _DRAWN[part]:  # the curve would give the answer away
        return Figure([_radius(result, view), _cloud(result, radial=False)])
    note = None
    if "surface" in _DRAWN[part] and "surface" not in view.hidden:
        note = tr("Each of the two factors is drawn to its own scale.")
    if cursor.p == 1:
        note = tr("On a line the sphere is two points at any radius, so there is no shell.")
    if "cloud" in view.layers:
        if cursor.p > 2:
            note = joined(" ", note, FLATTENED) if note else FLATTENED
        return Figure([_radius(result, view), _cloud(result, radial=True)], note=note)
    return Figure([_radius(result, view), _growth(result, cursor)], note=note)


def gesture(state: State[GaussianShellSettings], hand: Gesture) -> State[GaussianShellSettings]:
    if hand.panel == "rind":
        return state.changed(rind=round(hand.x, 3))
    return dimension.drag_dimension(state, hand)


DEMO = Demo(
    "gaussian-shell",
    tr("Gaussian shell"),
    GaussianShell(),
    [
        dimension.dimension_slider(),
        controls.Choice(
            "part", tr("The exercise"), tr("Work the lecture’s exercise a step at a time"), _PARTS
        ),
        controls.Slider(
            "sigma",
            symbols("σ"),
            tr("The standard deviation of each coordinate"),
            log=True,
            when=lambda settings: settings.part != "ball",
        ),
        controls.Slider(
            "rind",
            tr("Thickness, ε"),
            tr("How deep the rind goes into a ball of radius 1"),
            decimals=3,
            log=True,
            when=lambda settings: settings.part == "ball",
        ),
        controls.Show(
            "cloud",
            tr("The points themselves"),
            tr("Draw each point at its true distance from the centre"),
            when=lambda settings: "product" in _DRAWN.get(settings.part, ()),
        ),
        controls.new_sample(),
        controls.seed(),
    ],
    figure,
    dimension.HINT,
    gesture=gesture,
    variant=lambda settings: settings.part,
)
