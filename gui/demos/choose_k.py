"""Error against k, beside the map for the current k."""

from dataclasses import replace

import numpy as np

from gui.demos import maps
from gui.spec.controls import Show
from gui.spec.demo import Demo
from gui.spec.editing import edit_points
from gui.spec.figure import Axis, Curves, Dots, Figure, Guide, Layer, Panel, Readout
from gui.spec.gesture import EDITING, Gesture
from gui.spec.samples import class_dots
from gui.spec.text import Text, number, symbols, tr
from gui.spec.theme import Role
from model.core.classification import bayes_error
from model.core.datasets import ClassificationSettings
from model.core.linear import PARAMETERS
from model.core.validation import Kind, best_k
from model.demos.choose_k import ChooseK, Result
from model.state import State, View

_CURVES: dict[Kind, tuple[Text, Text, Role]] = {
    "train": (tr("training error"), tr("best k on the training set"), Role.TRAIN),
    "cv": (tr("10-fold cross-validation"), tr("best k by cross-validation"), Role.CV),
    "loo": (tr("leave-one-out error"), tr("best k by leave-one-out"), Role.LOO),
    "test": (tr("test error"), tr("best k on the test set"), Role.TEST),
    "true": (tr("true error"), tr("true best k"), Role.TEST),
}


def _kinds(result: Result, view: View) -> list[Kind]:
    kinds: list[Kind] = ["train"]
    kinds += [kind for kind in ("cv", "loo") if kind in view.layers]
    if result.sample.test:
        kinds.append("test")
    return [*kinds, "true"] if result.sample.truth else kinds


def _line_marks(result: Result) -> list[Layer]:
    """Least squares, placed where k-NN has as many effective parameters."""
    fit = result.linear
    if fit is None:
        return []
    at = float(np.clip(len(result.sample.points) / PARAMETERS, 1, result.most))
    layers: list[Layer] = [
        Dots(
            "linear train",
            Role.LINEAR,
            (at, fit.train_error),
            size=1.4,
            hollow=True,
            label=tr("least squares, training"),
        )
    ]
    fresh = fit.true_error if fit.true_error is not None else fit.test_error
    if fresh is not None:
        label = tr("least squares, new data")
        layers.append(Dots("linear true", Role.LINEAR, (at, fresh), size=1.5, label=label))
    return layers


def _curves(result: Result, view: View) -> Panel:
    k, count, ks = result.settings.k, len(result.sample.points), np.arange(1, result.most + 1)
    layers: list[Layer] = []
    floor = bayes_error(result.sample)
    if floor is not None:
        layers.append(Guide("bayes", Role.TRUTH, y=floor, label=tr("Bayes error"), weight=1))
    readouts = []
    for kind in _kinds(result, view):
        name, best_name, role = _CURVES[kind]
        if kind == "test" and result.sample.truth:
            role = Role.RISK
        errors = result.curves.get(kind)
        best = None if errors is None else best_k(errors)
        readouts.append(Readout(f"best_k_{kind}", best_name, number(best, "d"), role))
        if errors is not None and best:
            layers += [
                Curves(
                    kind, role, (ks, errors), label=name, weight=1.15 if kind == "true" else 0.9
                ),
                Dots(f"best {kind}", role, (best, errors[best - 1]), symbol="circle", size=1.4),
            ]
    layers += _line_marks(result)
    layers.append(Guide("k", Role.HANDLE, x=k, handle=True, text=symbols("k = {k}", k=k)))
    x = Axis(tr("number of neighbours, k"), 0.9, result.most * 1.1, log=True, whole=True)
    # The top follows the number of classes alone, so it holds still under editing.
    y = Axis(tr("error"), -0.015, 1.02 - 1 / max(result.sample.classes, 2), percent=True)
    top = Axis(tr("effective parameters, N/k"), count / x.low, count / x.high, log=True)
    title = tr("Error against k")
    return Panel("curves", title, x, y, layers, readouts, width=1.4, top=top if count else None)


def _map(result: Result, view: View) -> Panel:
    sample, knn = result.sample, result.knn
    layers: list[Layer] = []
    if knn:
        layers += [maps.knn_regions(knn), replace(maps.knn_border(knn), label=None)]
    if result.linear and "linear" in view.layers:
        layers.append(maps.linear_border(result.linear.rule))
    if sample.truth and "bayes" in view.layers:
        layers.append(maps.bayes_border(sample.truth, sample.classes))
    kinds: list[Kind] = ["train", "true" if sample.truth else "test" if sample.test else "loo"]
    readouts = [
        maps.share(f"{kind}_error", name, result.readouts[f"{kind}_error"], role)
        for kind in kinds
        for name, _, role in [_CURVES[kind]]
    ]
    title = maps.knn_title(knn.k if knn else result.settings.k)
    panel = maps.map_panel("knn", title, result.settings, [*layers, *class_dots(sample)], readouts)
    return replace(panel, shares_y=False)


def figure(result: Result, view: View) -> Figure:
    note = maps.sample_note(result.settings)
    return Figure([_curves(result, view), _map(result, view)], note=note)


def gesture(state: State[ClassificationSettings], hand: Gesture) -> State[ClassificationSettings]:
    return state.changed(k=hand.x) if hand.panel == "curves" else edit_points(state, hand)


DEMO = Demo(
    "choose-k",
    tr("Choosing k"),
    ChooseK(),
    [
        maps.K,
        *maps.DATA,
        Show(
            "cv",
            tr("Cross-validation"),
            tr("Hold out each tenth of the points in turn"),
            on=True,
            more=True,
        ),
        Show("loo", tr("Leave-one-out"), tr("Hold out each point in turn"), on=True, more=True),
        Show("linear", tr("Least squares"), tr("Show the linear classifier"), more=True),
        maps.BAYES,
    ],
    figure,
    tr("Drag on the curves to set k · on the map, add, move and remove points"),
    gesture=gesture,
    tools=EDITING,
)
