"""What the demos on points around a curve have in common: words, controls and layers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gui.spec import controls
from gui.spec.controls import Choice, Slider
from gui.spec.figure import Axis, Curves, Dots, graph
from gui.spec.samples import axis_names, dot_size
from gui.spec.text import Text, number, symbols, tr
from gui.spec.theme import SOLID, Role
from model.arrays import Floats
from model.core.curves import CurveSettings, Function
from model.core.points import Points
from model.core.sample import Sample

When = Callable[[Any], bool]
_MOST_RESIDUALS = 500  # more would only darken the picture

CURVES = {
    "sine": tr("Sine wave"),
    "line": tr("Straight line"),
    "step": tr("Step function"),
    "bump": tr("Narrow bump"),
}
MODELS = {
    "knn": tr("Nearest neighbours"),
    "linear": tr("Linear model"),
    "polynomial": tr("Polynomial"),
    "gaussian": tr("Gaussian bases"),
}
SHORT_NAMES = {
    "knn": tr("k-NN"),
    "linear": tr("straight line"),
    "polynomial": tr("polynomial"),
    "gaussian": tr("ridge"),
}
ROLES = {
    "knn": Role.KNN,
    "linear": Role.LINEAR,
    "polynomial": Role.POLYNOMIAL,
    "gaussian": Role.RIDGE,
}
EDIT_HINT = tr("Click adds a point · drag moves it · Shift-click removes it")


def generated(settings: CurveSettings) -> bool:
    return settings.truth is not None


def model_choice(*kinds: str) -> Choice:
    options = {kind: MODELS[kind] for kind in kinds}
    return Choice("model", tr("Model"), tr("What is fitted to the points"), options)


def degree_slider(when: When) -> Slider:
    tip = tr("The highest power of x in the polynomial")
    return Slider("degree", tr("Degree"), tip, when=when)


def complexity_sliders(uses: Callable[[Any, str], bool]) -> list[Slider]:
    """Each shows while `uses(settings, its model)`."""
    return [
        Slider(
            "k",
            tr("Neighbours, k"),
            tr("How many of the nearest points are averaged"),
            log=True,
            when=lambda settings: uses(settings, "knn"),
        ),
        degree_slider(lambda settings: uses(settings, "polynomial")),
        Slider(
            "log_lambda",
            tr("Penalty, ln λ"),
            tr("The larger λ is, the harder the weights are pulled to zero"),
            when=lambda settings: uses(settings, "gaussian"),
        ),
    ]


def sampling(when: When, *, points_folded: bool = True) -> list[controls.Control]:
    return [
        Slider(
            "points",
            tr("Sample size, N"),
            tr("How many points a data set has"),
            log=True,
            when=when,
            more=points_folded,
        ),
        Slider(
            "noise",
            tr("Noise in the data"),
            tr("The standard deviation of y around the true curve"),
            when=when,
            more=True,
        ),
        Choice(
            "spacing",
            tr("Spacing of x"),
            tr("How the points are spread from 0 to 1"),
            {"even": tr("Evenly spaced"), "random": tr("At random")},
            when=when,
            more=True,
        ),
        controls.seed(when),
    ]


PROBE_PLACE = Slider("x0", tr("Place of x₀"), tr("From 0 at the left to 1 at the right"), more=True)
DATASET = Choice(
    "dataset",
    tr("Data"),
    tr("Where the training points come from"),
    CURVES | {"empty": tr("Empty canvas"), "file": tr("Your file")},
)


def model_name(kind: str, complexity: float) -> Text:
    if kind == "knn":
        return tr("k-NN, k = {k}", k=int(complexity))
    if kind == "polynomial":
        return tr("polynomial of degree {degree}", degree=int(complexity))
    if kind == "gaussian":
        return tr("ridge, ln λ = {value:.2f}", value=complexity)
    return tr("linear model")


def amount(value: float | None, decimals: int = 3) -> Text:
    """A number in the user's units, which may be of any size."""
    size = abs(value or 1)
    if not 10**-decimals <= size < 1e7:
        return number(value, ".2e")
    return number(value, f",.{min(decimals, max(4 - len(str(int(size))), 0))}f")


def with_error(label: Text, error: Text) -> Text:
    return symbols("{label} (±\N{NO-BREAK SPACE}{error})", label=label, error=error)


def axes(sample: Sample) -> tuple[Axis, Axis]:
    (x0, x1, y0, y1), (x_name, y_name) = sample.extent, axis_names(sample, ("x", "y"))
    return Axis(x_name, x0, x1), Axis(y_name, y0, y1)


def truth_curve(truth: Function) -> Curves:
    return Curves("truth", Role.TRUTH, graph(truth), label=symbols("E[y | x]"), weight=1.1)


def data_dots(points: Points, scale: float = 1.0) -> Dots:
    return Dots("points", Role.DATA, (points.x, points.y), size=scale * dot_size(len(points)))


def residuals(points: Points, fitted: Floats, role: Role) -> Curves:
    some = slice(None, None, 1 + len(points) // (_MOST_RESIDUALS + 1))
    lines = points.x[some, None], np.c_[points.y, fitted][some]
    return Curves("residuals", role, lines, weight=0.45, dash=SOLID, opacity=0.7, off_scale=False)


def no_file_yet(settings: CurveSettings) -> Text | None:
    if settings.dataset == "file" and not settings.current().points:
        return tr("Open a table with File > Open, or click to add points.")
    return None
