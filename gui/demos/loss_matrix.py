"""The Bayes regions and k-NN's estimate of them, moving with a loss matrix."""

from dataclasses import replace

import numpy as np

from gui.demos import maps
from gui.demos.confusion_table import dragged_loss, table
from gui.spec.controls import Button, Matrix, Play, Show
from gui.spec.demo import Demo
from gui.spec.editing import edit_points
from gui.spec.figure import Figure, Layer, Panel, Readout
from gui.spec.gesture import EDITING, Gesture
from gui.spec.samples import class_dots, class_names
from gui.spec.text import Text, number, tr
from gui.spec.theme import DOTTED, Role
from model.core.confusion import zero_one
from model.core.mixture import Mixture
from model.demos.loss_matrix import LossMatrix, LossMatrixSettings, Result
from model.state import State, View

_RISING = (1.0, 1.2, 1.4, 1.7, 2.0, 2.4, 2.9, 3.5, 4.2, 5.0, 6.0, 7.0, 8.5, 10.0)


def _readouts(result: Result, rule: str, name: Text, role: Role) -> list[Readout]:
    rows = [(f"{rule}_risk", name, role)]
    if result.sample.truth:
        # A rare, costly mistake makes the average noisy, so it comes with its margin.
        label = tr("simulation, ±{margin:.2f}", margin=result.readouts[f"{rule}_risk_margin"])
        rows.append((f"{rule}_risk_simulated", label, Role.SIMULATED))
    risks = [Readout(key, label, number(result.readouts[key]), tint) for key, label, tint in rows]
    return [
        *risks,
        maps.share(f"{rule}_wrong", tr("wrong answers"), result.readouts[f"{rule}_wrong"]),
    ]


def _bayes_map(truth: Mixture, result: Result, view: View) -> Panel:
    classes, losses = result.sample.classes, result.losses
    layers: list[Layer] = [maps.bayes_regions(truth, classes, losses)]
    if losses and "plain" in view.layers:
        plain = maps.bayes_border(truth, classes)
        name = tr("boundary under 0–1 loss")
        layers.append(replace(plain, key="plain border", role=Role.MUTED, label=name, dash=DOTTED))
    layers += [maps.bayes_border(truth, classes, losses), *class_dots(result.sample)]
    readouts = _readouts(result, "bayes", tr("Bayes risk"), Role.TRUTH)
    return maps.map_panel("bayes", tr("Bayes classifier"), result.settings, layers, readouts)


def _knn_map(result: Result, view: View) -> Panel:
    sample, rule, losses = result.sample, result.rule, result.losses
    layers: list[Layer] = []
    if rule:
        layers += [maps.knn_regions(rule, losses), maps.knn_border(rule, losses)]
    if sample.truth and "bayes" in view.layers:
        layers.append(maps.bayes_border(sample.truth, sample.classes, losses))
    measured = tr("risk on the test set") if sample.test else tr("leave-one-out risk")
    readouts = _readouts(result, "knn", tr("risk of k-NN") if sample.truth else measured, Role.KNN)
    title = maps.knn_title(rule.k if rule else result.settings.k)
    return maps.map_panel("knn", title, result.settings, [*layers, *class_dots(sample)], readouts)


def _note(result: Result) -> Text | None:
    matrix = np.array(result.settings.matrix)
    cheapest = (matrix == matrix.min(axis=1, keepdims=True)).all(axis=0)  # whatever the true class
    if len(matrix) > 1 and cheapest.all():
        return tr(
            "All answers cost the same, so any rule is best; the tie goes to the first class."
        )
    if len(matrix) > 1 and cheapest.any():
        name = class_names(result.sample)[int(cheapest.argmax())]
        return tr(
            "The answer “{name}” never costs more than another, so it is best everywhere.",
            name=name,
        )
    return maps.sample_note(result.settings)


def figure(result: Result, view: View) -> Figure:
    truth, large = result.sample.truth, "maps" not in view.layers
    tables = [table("knn table", tr("k-NN, % of cases"), result.knn, result.settings, large=large)]
    panels = [_knn_map(result, view)]
    if truth:
        tables.insert(
            0,
            table(
                "bayes table", tr("Bayes, % of cases"), result.bayes, result.settings, large=large
            ),
        )
        panels.insert(0, _bayes_map(truth, result, view))
    if large:
        shown = [replace(t, readouts=p.readouts) for t, p in zip(tables, panels, strict=True)]
        return Figure(shown, note=_note(result))
    return Figure([*panels, tables] if "confusion" in view.layers else panels, note=_note(result))


def gesture(state: State[LossMatrixSettings], hand: Gesture) -> State[LossMatrixSettings]:
    if not hand.panel.endswith("table"):
        return edit_points(state, hand)
    cell = dragged_loss(state.settings.matrix, hand)
    return state.with_settings(state.settings.with_loss(*cell)) if cell else state


DEMO = Demo(
    "loss-matrix",
    tr("Loss matrix"),
    LossMatrix(),
    [
        Matrix(
            "losses",
            tr("Losses (row: true class)"),
            tr("A row for each true class, a column for each answer"),
            lambda settings: class_names(settings.current()),
            lambda settings: settings.matrix,
        ),
        Play(
            "raise_cost",
            tr("Make a miss costlier"),
            tr("Raise the loss for calling the second class the first, from 1 to 10"),
            lambda state: [state.with_settings(state.settings.with_loss(1, 0, c)) for c in _RISING],
            when=lambda settings: settings.current().classes > 1,
        ),
        Button(
            "zero_one",
            tr("Back to 0–1 loss"),
            tr("Let every mistake cost 1"),
            lambda state: state.changed(losses=zero_one(state.settings.current().classes)),
        ),
        maps.K,
        *(replace(c, more=True) if c.name == "new_means" else c for c in maps.DATA),
        Show(
            "maps",
            tr("Maps"),
            tr("Without the maps, the confusion matrices are large"),
            on=True,
            more=True,
        ),
        Show(
            "confusion",
            tr("Confusion matrices"),
            tr("Show how often each class gets each answer"),
            on=True,
            more=True,
        ),
        Show(
            "plain",
            tr("0–1 boundary"),
            tr("Keep the Bayes boundary for 0–1 loss in sight"),
            on=True,
            when=maps.has_truth,
            more=True,
        ),
        maps.BAYES,
    ],
    figure,
    tr("Click or drag a cell to change its loss · on a map, click adds a point and drag moves it"),
    gesture=gesture,
    tools=EDITING,
)
