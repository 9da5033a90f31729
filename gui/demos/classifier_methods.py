"""Each classifier's own part of the first demo's figure: its map, its border and its errors."""

from dataclasses import dataclass, replace

import numpy as np

from gui.demos import maps
from gui.demos import neighbor_probe as probe
from gui.spec import contours
from gui.spec.figure import Area, Curves, Image, Layer, Readout, Regions
from gui.spec.text import Text, tr
from gui.spec.theme import DOTTED, Role
from model.arrays import Labels
from model.core.classification import Fit, KnnFit, LinearFit
from model.core.decision import decide
from model.core.grid import Grid
from model.core.mixture import Mixture
from model.core.neighbor_map import vote_map
from model.core.points import Points
from model.core.sample import Sample
from model.demos.classifiers import Result
from model.state import View

_SHADE = 0.4


@dataclass(frozen=True)
class Method:
    """One classifier's part of the figure. Without training points it has only a name."""

    key: str
    name: Text
    role: Role
    errors: list[Readout]
    background: tuple[Layer, ...] = ()
    lines: tuple[Layer, ...] = ()
    answers: Labels | None = None  # at the points that are judged
    probed: tuple[Layer, ...] = ()


def methods_of(result: Result, view: View, judged: Points) -> list[Method]:
    """`judged` are the points at which each gives its answers."""
    sample = result.sample
    methods = [
        _linear(result.linear, sample, view, judged),
        _knn(result.knn, result.settings.k, sample, view, judged),
    ]
    if sample.truth:
        methods.append(_bayes(sample.truth, result, view, judged))
    return methods


def _errors(key: str, fit: Fit | None, sample: Sample) -> list[Readout]:
    wanted = [("train", tr("training error"), fit.train_error if fit else None)]
    if sample.truth:
        wanted.append(("true", tr("true error"), fit.true_error if fit else None))
    if sample.test:
        wanted.append(("test", tr("test error"), fit.test_error if fit else None))
    elif not sample.truth:
        wanted.append(("loo", tr("leave-one-out error"), fit.loo_error if fit else None))
    return [maps.share(f"{key}_{kind}_error", label, value) for kind, label, value in wanted]


def _linear(fit: LinearFit | None, sample: Sample, view: View, judged: Points) -> Method:
    method = Method("linear", tr("Least squares"), Role.LINEAR, _errors("linear", fit, sample))
    if fit is None:
        return method
    rule = fit.rule

    def outside(grid: Grid) -> contours.Line:
        """A frame a little larger than the view, with a hole in it."""
        x0, x1, y0, y1 = grid.rect
        corners = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])
        frame = corners + 0.05 * (corners - corners.mean(axis=0))
        hole = rule.probable_part(frame)[::-1]
        x, y = np.vstack([frame, frame[:1], [np.nan, np.nan], hole, hole[:1]]).T
        return x, y

    background: list[Layer] = [Regions("linear regions", Role.LINEAR, rule.answer_map)]
    if "shading" in view.layers:
        background = [
            Image("linear regions", Role.LINEAR, rule.share_map, coarse=2, strength=_SHADE)
        ]
    lines: list[Layer] = [maps.linear_border(rule)]
    if "overshoot" in view.layers:
        label = tr("linear output outside [0, 1]")
        lines += [
            Area("overshoot", Role.MUTED, outside, label=label, opacity=0.3),
            Curves("overshoot edge", Role.MUTED, outside, weight=0.6, dash=DOTTED, off_scale=False),
        ]
    answers = fit.at_points if judged is sample.points else rule.predict(judged.xy)
    method = replace(method, background=tuple(background), lines=tuple(lines), answers=answers)
    if view.probe:
        outputs = rule.outputs(np.array([view.probe]))[:, 0]
        return replace(method, probed=(probe.verdict("outputs", probe.OUTPUTS, outputs, ".2f"),))
    return method


def _knn(fit: KnnFit | None, k: int, sample: Sample, view: View, judged: Points) -> Method:
    name = maps.knn_title(fit.rule.k if fit else k)
    method = Method("knn", name, Role.KNN, _errors("knn", fit, sample))
    if fit is None:
        return method
    rule = fit.rule
    background: Layer = maps.knn_regions(rule)
    if "shading" in view.layers:
        background = Image(
            "knn regions", Role.KNN, lambda grid: vote_map(rule, grid) / rule.k, strength=_SHADE
        )
    answers = fit.at_points if judged is sample.points else rule.predict(judged.xy)
    method = replace(
        method, background=(background,), lines=(maps.knn_border(rule),), answers=answers
    )
    if view.probe:
        votes = rule.votes(np.array([view.probe]))[:, 0].astype(float)
        verdict = probe.verdict("votes", probe.VOTES, votes, ".0f")
        return replace(method, probed=(*probe.neighborhood(rule, view.probe), verdict))
    return method


def _bayes(truth: Mixture, result: Result, view: View, judged: Points) -> Method:
    classes, readouts = result.sample.classes, result.readouts
    errors = [
        maps.share("bayes_train_error", tr("training error"), readouts["bayes_train_error"]),
        maps.share("bayes_error", tr("true error"), readouts["bayes_error"]),
    ]
    background: Layer = maps.bayes_regions(truth, classes)
    if "shading" in view.layers:
        background = Image(
            "bayes regions",
            Role.TRUTH,
            lambda g: maps.posterior_map(truth, classes, g),
            coarse=2,
            strength=_SHADE,
        )
    verdict = []
    if view.probe:
        posterior = truth.posterior(np.array([view.probe]), classes)[:, 0]
        verdict = [probe.verdict("posterior", probe.POSTERIOR, posterior, ".2f")]
    answers = decide(truth.posterior(judged.xy, classes)) if "mistakes" in view.layers else None
    lines = (maps.bayes_border(truth, classes),)
    name = tr("Bayes classifier")
    return Method("bayes", name, Role.TRUTH, errors, (background,), lines, answers, tuple(verdict))
