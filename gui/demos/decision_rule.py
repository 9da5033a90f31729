"""A draggable threshold between two classes, and the Bayes rule that it cannot beat."""

import numpy as np

from gui.demos import decision_panels as panels
from gui.spec import controls
from gui.spec.controls import Show, Slider, Toggle
from gui.spec.demo import Demo
from gui.spec.figure import Figure, Readout
from gui.spec.gesture import Gesture
from gui.spec.text import Text, number, tr
from gui.spec.theme import Role
from model.core.thresholds import REJECT
from model.demos.decision_rule import LEFT, RIGHT, DecisionRule, DecisionRuleSettings, Result
from model.state import State, View

_ALWAYS = (
    tr("With these priors and costs the best answer is blue at every x: there is no threshold."),
    tr("With these priors and costs the best answer is red at every x: there is no threshold."),
    tr("Declining is so cheap that it is best at every x."),
)


def _note(result: Result) -> Text | None:
    settings, answers = result.settings, result.bayes.answers
    if settings.miss_cost == settings.false_alarm_cost == 0:
        return tr("No mistake costs anything, so either answer is best; the tie goes to blue.")
    if settings.prior in (0, 1):
        return tr("One class never occurs, so always naming the other costs nothing.")
    if (settings.mean, settings.sigma) == (0, 1):
        return tr("The classes look alike, so x tells nothing and one answer is best everywhere.")
    if len(answers) == 1:
        return _ALWAYS[answers[0]]
    if settings.reject and REJECT not in answers:
        return tr("Declining costs too much ever to be the best choice.")
    if result.readouts["second_threshold"] is not None and not settings.reject:
        return tr("The variances differ, so the wider class wins in both tails: two thresholds.")
    if not any(LEFT <= edge <= RIGHT for edge in result.bayes.edges):
        return tr("The best threshold lies beyond the edge of the plot.")
    return None


def _readouts(result: Result) -> list[Readout]:
    rows = [
        ("risk", tr("risk at t"), Role.INK),
        ("risk_simulated", tr("simulated loss"), Role.SIMULATED),
        ("bayes_risk", tr("Bayes risk"), Role.TRUTH),
    ]
    if REJECT in result.bayes.answers:
        rows += [
            ("reject_from", tr("best to decline from"), Role.TRUTH),
            ("reject_to", tr("best to decline up to"), Role.TRUTH),
        ]
    else:
        rows.append(("best_threshold", tr("best threshold"), Role.TRUTH))
        if result.readouts["second_threshold"] is not None:
            rows.append(("second_threshold", tr("second threshold"), Role.TRUTH))
    values = result.readouts
    return [
        Readout(
            key, name, number(values[key], ".4f" if abs(values[key] or 0) < 1e3 else ".1e"), role
        )
        for key, name, role in rows
    ]


def figure(result: Result, view: View) -> Figure:
    columns = [[panels.densities(result), panels.risks(result)]]
    optional = (("posteriors", panels.posteriors), ("roc", panels.roc))
    if side := [panel(result) for name, panel in optional if name in view.layers]:
        columns.append(side)
    return Figure(columns, _readouts(result), _note(result))


def gesture(state: State[DecisionRuleSettings], hand: Gesture) -> State[DecisionRuleSettings]:
    settings = state.settings
    t, band = settings.threshold, settings.band
    if hand.panel == "roc":
        thresholds = np.linspace(LEFT, RIGHT, 1001)
        curve = hand.frame.to_page(panels.roc_points(settings.problem, thresholds + band).T)
        nearest = np.argmin(np.hypot(*(curve - hand.trail[-1]).T))
        return state.changed(threshold=round(thresholds[nearest], 3))
    if hand.panel == "densities" and settings.reject:
        edge = min(t - band, t + band, key=hand.distance)
        # The knobs stand at different heights, which tells them apart where the band is narrow.
        knob = min(panels.KNOBS, key=lambda name: hand.distance(y=panels.KNOBS[name] * panels.TOP))
        if hand.grabs(edge) and (knob == "doubt" or not hand.grabs(t)):
            return state.changed(doubt=round(abs(hand.x - t), 3))
    return state.changed(threshold=round(hand.x, 3))


def _rejecting(settings: DecisionRuleSettings) -> bool:
    return settings.reject


DEMO = Demo(
    "decision-rule",
    tr("Decision rule"),
    DecisionRule(),
    [
        Slider("threshold", tr("Threshold, t"), tr("Answer red to the right of it"), decimals=3),
        Slider("prior", tr("Prior of red"), tr("The share of red cases, before x is seen")),
        Slider(
            "miss_cost",
            tr("Cost of a miss"),
            tr("The loss when red is called blue"),
            log=True,
            decimals=1,
        ),
        Slider(
            "false_alarm_cost",
            tr("False alarm cost"),
            tr("The loss when blue is called red"),
            log=True,
            decimals=1,
        ),
        Toggle("reject", tr("Reject option"), tr("Allow declining to answer, at a fixed cost")),
        Slider(
            "reject_cost",
            tr("Cost of declining"),
            tr("The loss when no answer is given"),
            log=True,
            when=_rejecting,
        ),
        Slider(
            "doubt",
            tr("Reject band"),
            tr("Your rule declines within this distance of the threshold"),
            when=_rejecting,
            more=True,
        ),
        Slider("mean", tr("Mean of red"), tr("The blue class has mean 0"), more=True),
        Slider(
            "sigma",
            tr("Spread of red, σ"),
            tr("The blue class has standard deviation 1"),
            log=True,
            more=True,
        ),
        Show(
            "posteriors",
            tr("Posteriors"),
            tr("Show p(g | x) and the Bayes regions"),
            on=True,
            more=True,
        ),
        Show(
            "roc", tr("ROC curve"), tr("Show reds found against false alarms"), on=True, more=True
        ),
        Slider(
            "draws", tr("Simulation size"), tr("How many values are drawn"), log=True, more=True
        ),
        controls.seed(),
    ],
    figure,
    tr("Drag on any plot to move the threshold"),
    gesture=gesture,
    variant=lambda settings: "reject" if settings.reject else "",
)
