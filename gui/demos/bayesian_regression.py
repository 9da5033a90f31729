"""Curves drawn from the posterior and the predictive band; for a line, the weights as well."""

from dataclasses import replace
from functools import partial

import numpy as np

from gui.demos import curves, weight_plane
from gui.spec import controls
from gui.spec.controls import Button, Show, Slider
from gui.spec.demo import Demo
from gui.spec.editing import edit_points
from gui.spec.figure import XY, Band, Curves, Dots, Figure, Layer, Panel, Readout, graph
from gui.spec.gesture import EDITING, Gesture
from gui.spec.text import Text, joined, symbols, tr
from gui.spec.theme import Role
from model.arrays import Floats
from model.core.grid import Grid
from model.demos.bayesian_regression import BayesianRegression, BayesianRegressionSettings, Result
from model.state import State, View

_FEW_POINTS = 30
_NAMES = {
    "map": (symbols("MAP"), Role.POSTERIOR),
    "ridge": (tr("ridge"), Role.RIDGE),
    "ml": (symbols("ML"), Role.LIKELIHOOD),
    "least_squares": (tr("least squares"), Role.LINEAR),
}


def _beads(result: Result, key: str, weights: Floats, shift: float) -> Dots:
    """A fit found by another route, as beads that are seen to lie on its twin."""

    def places(grid: Grid) -> XY:
        x = grid.rect[0] + (np.arange(8) + shift) / 8 * (grid.rect[1] - grid.rect[0])
        return x, result.curve(weights, x)

    label, role = _NAMES[key]
    return Dots(key, role, places, label=label, size=1.3, hollow=True, off_scale=False)


def _layers(result: Result, view: View) -> list[Layer]:
    settings, points, estimates = result.settings, result.sample.points, result.estimates

    def band(grid: Grid) -> tuple[Floats, Floats, Floats]:
        x = grid.coarser(4).xs
        mean, spread = result.predictive(x)
        return x, mean - 2 * spread, mean + 2 * spread

    def samples(grid: Grid) -> XY:
        x = np.linspace(*grid.rect[:2], 2 if settings.model == "linear" else 160)
        return x, result.curve(result.samples, x)

    layers: list[Layer] = []
    if "band" in view.layers:
        layers.append(Band("band", Role.POSTERIOR, band, label=tr("95% of new y"), opacity=0.16))
    if "samples" in view.layers:
        weight = 0.45 if settings.model == "linear" else 0.35  # wide winding lines paint slowly
        layers.append(Curves("samples", Role.POSTERIOR, samples, weight=weight, opacity=0.75))
    if "guess" in view.layers and (guess := estimates.get("guess")) is not None:
        layers += [
            curves.residuals(points, result.curve(guess, points.x), Role.HANDLE),
            Curves("guess line", Role.HANDLE, graph(partial(result.curve, guess)), weight=0.8),
        ]
    if settings.truth:
        layers.append(curves.truth_curve(settings.truth))
    for key, twin, shift in (("ml", "least_squares", 0.25), ("map", "ridge", 0.75)):
        weights, twin_weights = estimates[key], estimates[twin]
        if weights is not None and twin_weights is not None:
            (label, role), line = _NAMES[key], graph(partial(result.curve, weights))
            label = tr("ML: maximum likelihood") if key == "ml" else label
            layers.append(Curves(key, role, line, label=label, weight=1.5 if key == "map" else 1.1))
            if "ridge" in view.layers:
                layers.append(_beads(result, twin, twin_weights, shift))
    # A few points go over the curves, and a crowd under them.
    if len(points) < _FEW_POINTS:
        return [*layers, curves.data_dots(points, 1.3)]
    return [curves.data_dots(points), *layers]


def _numbers(result: Result, view: View) -> list[Readout]:
    """The same measure of each estimate, so that the twins show the same digits."""
    measure, symbol = ("w1", "w₁") if result.settings.model == "linear" else ("norm", "‖w‖")
    readouts = []
    for name in _NAMES if "ridge" in view.layers else ("map", "ml"):
        (label, role), key = _NAMES[name], f"{name}_{measure}"
        value = curves.amount(result.readouts[key])
        readouts.append(Readout(key, joined(": ", label, symbols(symbol)), value, role))
    return readouts


def _guess_numbers(result: Result) -> list[Readout]:
    wanted = {"guess_rss": tr("sum of squares"), "guess_log_likelihood": tr("ln likelihood")}
    return [Readout(k, label, curves.amount(result.readouts[k], 2)) for k, label in wanted.items()]


def _note(result: Result) -> Text | None:
    settings = result.settings
    if not result.sample.points:
        prior = tr("With no points the posterior is the prior. Click to add some.")
        return curves.no_file_yet(settings) or prior
    if result.estimates["ml"] is None:
        return tr("These points do not fix the weights: the likelihood has no single maximum.")
    if settings.dataset == "file":
        return tr(
            "σ and τ are for scaled data. In the units of y, σ = {sigma}.",
            sigma=curves.amount(result.readouts["noise_sd"], 2),
        )
    return None


def figure(result: Result, view: View) -> Figure:
    title, axes = tr("The data and the fits"), curves.axes(result.sample)
    data = Panel("data", title, *axes, _layers(result, view), _numbers(result, view), width=1.35)
    penalty = [Readout("lambda", symbols("λ = σ²/τ²"), curves.amount(result.readouts["lambda"]))]
    if result.settings.model != "linear":
        return Figure([replace(data, readouts=[*data.readouts, *penalty])], note=_note(result))
    below = _guess_numbers(result) if "guess" in view.layers else penalty
    return Figure([data, weight_plane.panel(result, view, below)], note=_note(result))


def gesture(
    state: State[BayesianRegressionSettings], hand: Gesture
) -> State[BayesianRegressionSettings]:
    if hand.panel != "weights":
        return edit_points(state, hand)
    if hand.secondary or hand.shift:
        return state.with_view(state.view.toggled("guess", False))
    guessing = state.with_view(state.view.toggled("guess", True))
    return guessing.changed(guess_w0=hand.x, guess_w1=hand.y)


def _line(settings: BayesianRegressionSettings) -> bool:
    return settings.model == "linear"


DEMO = Demo(
    "bayesian-regression",
    tr("Bayesian regression"),
    BayesianRegression(),
    [
        curves.model_choice("linear", "polynomial", "gaussian"),
        curves.degree_slider(lambda settings: settings.model == "polynomial"),
        Slider(
            "sigma",
            tr("Assumed noise, σ"),
            tr("The standard deviation of the noise that the model expects"),
            decimals=3,
            log=True,
        ),
        Slider(
            "tau",
            tr("Prior width, τ"),
            tr("The standard deviation of each weight before any data"),
            log=True,
        ),
        curves.DATASET,
        controls.new_sample(curves.generated),
        *curves.sampling(curves.generated, points_folded=False),
        Button(
            "estimate",
            tr("Estimate σ"),
            tr("Take the σ under which these points are most probable"),
            lambda state: state.with_settings(state.settings.estimated()),
            when=lambda settings: settings.estimable,
            more=True,
        ),
        Slider(
            "bases",
            tr("Number of Gaussians"),
            tr("More Gaussians are narrower, and can follow finer detail"),
            when=lambda settings: settings.model == "gaussian",
            more=True,
        ),
        Show(
            "samples",
            tr("Posterior samples"),
            tr("Show ten curves drawn from the posterior"),
            on=True,
            more=True,
        ),
        Show(
            "band",
            tr("Predictive band"),
            tr("Shade where a new y falls with a probability of 95%"),
            on=True,
            more=True,
        ),
        Show(
            "ridge",
            tr("Least squares, ridge"),
            tr("Fit both with no probabilities, and lay them over the Bayesian answers"),
            on=True,
            more=True,
        ),
        Show(
            "guess",
            tr("Your own line"),
            tr("Show the line of the knob among the weights, with its residuals"),
            when=_line,
            more=True,
        ),
        Slider("guess_w0", tr("Your w₀"), tr("The intercept of your line"), when=_line, more=True),
        Slider("guess_w1", tr("Your w₁"), tr("The slope of your line"), when=_line, more=True),
    ],
    figure,
    joined(" · ", curves.EDIT_HINT, tr("drag among the weights to try a line")),
    gesture=gesture,
    tools=EDITING,
)
