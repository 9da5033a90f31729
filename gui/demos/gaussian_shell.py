"""Where a Gaussian's mass lies: the lecture's closing exercise, a step at a time."""

import math

import numpy as np

from gui.demos import dimension
from gui.demos.dimension import BY_FORMULA, PICTURE, Cursor, exact, measured
from gui.spec import controls
from gui.spec.demo import Demo
from gui.spec.figure import (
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
from gui.spec.text import number, symbols, tr
from gui.spec.theme import DASH_DOT, DASHED, Role
from model.arrays import Floats
from model.core import geometry
from model.core.dimension import DIMENSIONS
from model.core.trials import mean
from model.demos.gaussian_shell import (
    LECTURE_DIMENSION,
    LECTURE_SIGMA,
    GaussianShell,
    GaussianShellSettings,
    Result,
)
from model.state import State, View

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


def _factors(p: int, sigma: float, drawn: set[str], top: float) -> list[Layer]:
    """Each in units of its own, since they differ by up to a thousand orders of magnitude."""

    def density(r: Floats) -> Floats:
        at = geometry.log_gaussian_density(p, sigma, np.r_[0, r])
        return np.where(r >= 0, 0.9 * top * np.exp(at[1:] - at[0]), np.nan)

    def surface(r: Floats) -> Floats:
        area = geometry.log_sphere_area(p, np.r_[sigma * math.sqrt(p), np.abs(r)])
        return np.where(r >= 0, 0.3 * top * np.exp(np.minimum(area[1:] - area[0], 50)), np.nan)

    curves = (
        ("density", Role.DENSITY, density, DASHED, tr("density at a point (rescaled)")),
        ("surface", Role.DATA, surface, DASH_DOT, tr("area of the sphere (rescaled)")),
    )
    return [
        Curves(key, role, graph(factor), dash=dash, label=label, off_scale=False)
        for key, role, factor, dash, label in curves
        if key in drawn
    ]


def _radius(result: Result) -> Panel:
    p, sigma, numbers = result.settings.dimension, result.settings.sigma, result.readouts
    drawn, (small, large) = _DRAWN[result.settings.part], _units(sigma)
    reach, top = large * (8 if p <= 30 else 16 if p <= 170 else 36), 0.9 / small
    middle, width = float(geometry.radius_mean(p, sigma)), float(geometry.radius_spread(p, sigma))
    layers: list[Layer] = []
    readouts = []
    if "width" in drawn:
        layers.append(Band("width", Role.FORMULA, ([middle - width, middle + width], 0, top)))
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
        layers.append(Guide("mode", Role.MODE, x=mode, text=symbols("σ√(p − 1)"), weight=1.1))
        readouts.append(exact(numbers, "mode", tr("likeliest radius"), role=Role.MODE))
    x = Axis(tr("radius, r"), -0.02 * reach, reach)
    y = Axis(tr("density of the radius"), -0.02 * top, top)
    return Panel(PICTURE, tr("Density × area of the sphere"), x, y, layers, readouts, width=1.2)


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
        layers += dimension.landmark(
            "lecture", LECTURE_DIMENSION, lecture, number(lecture, ".2f"), side="above"
        )
    layers.append(cursor.simulated("simulated", result.simulated))
    readouts = [
        exact(result.readouts, "mean_radius", tr("mean radius")),
        measured(result.readouts, "mean_radius_simulated"),
    ]
    _, large = _units(sigma)
    y = Axis(tr("radius, r"), -0.7 * large, 34 * large)
    return cursor.panel("radius", tr("Mean radius ± width"), y, layers, readouts, knob=0.92)


def _ball(result: Result, cursor: Cursor) -> list[Panel]:
    p, rind = cursor.p, result.settings.rind
    depth, marks = np.r_[0, np.geomspace(1e-5, 1, 250)], np.linspace(0.1, 0.9, 9)
    counted = mean(result.depths(p) <= marks[:, None])
    layers: list[Layer] = [
        Curves(f"p {each}", Role.MUTED, (depth, geometry.rind_share(each, depth)), weight=0.5)
        for each in (1, 2, 5, 20)
    ]
    layers += [
        Curves("rind", Role.FORMULA, (depth, geometry.rind_share(p, depth)), weight=1.15),
        Dots("rind simulated", Role.SIMULATED, (marks, counted.value), error=counted.error),
        Guide(
            "depth",
            Role.HANDLE,
            x=rind,
            handle=True,
            along=0.08,
            text=symbols("ε = {rind:g}", rind=rind),
        ),
    ]
    layers += [
        Caption(
            f"p {each} name",
            Role.MUTED,
            (at, float(geometry.rind_share(each, at))),
            symbols("p = {p}", p=each),
            side="right",
        )
        for each, at in ((1, 0.45), (2, 0.35), (5, 0.23), (20, 0.085))
    ]
    x = Axis(tr("thickness of the rind, ε"), -0.02, 1.02)
    y = Axis(tr("share of the volume"), *dimension.SHARES, percent=True)
    curve = [
        cursor.formula("share", geometry.rind_share(DIMENSIONS, rind)),
        cursor.simulated("share simulated", result.simulated_rind),
    ]
    readouts = [
        exact(result.readouts, "rind_share", tr("share, by formula"), ".1%"),
        measured(result.readouts, "rind_share_simulated", spec=".1%"),
    ]
    return [
        Panel("rind", tr("Volume in the rind"), x, y, layers),
        cursor.panel(
            "share", symbols("ε = {rind:g}", rind=rind), y, curve, readouts, shares_y=True
        ),
    ]


def figure(result: Result, _view: View) -> Figure:
    cursor, part = Cursor(result.settings.dimension), result.settings.part
    if part == "ball":
        return Figure(_ball(result, cursor))
    if "product" not in _DRAWN[part]:  # the curve would give the answer away
        return Figure([_radius(result)])
    note = None
    if cursor.p == 1:
        note = tr("On a line the sphere is two points at any radius, so there is no shell.")
    return Figure([_radius(result), _growth(result, cursor)], note=note)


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
        controls.new_sample(),
        controls.seed(),
    ],
    figure,
    dimension.HINT,
    gesture=gesture,
    variant=lambda settings: settings.part,
)
