"""p(x, y) with a slice; the expected loss of a guess there; and the split of EPE."""

from gui.demos import loss_split
from gui.demos.loss_panels import expected_panel, joint_panel, slice_panel
from gui.spec import controls
from gui.spec.controls import Choice, Show, Slider, Toggle
from gui.spec.demo import Demo
from gui.spec.figure import (
    Figure,
    Readout,
)
from gui.spec.gesture import GRIP, Gesture
from gui.spec.text import Text, number, tr
from gui.spec.theme import Role
from model.demos.loss import (
    HIGHEST,
    LOWEST,
    ExpectedLoss,
    LossSettings,
    Result,
)
from model.state import State, View

_READOUTS = (
    ("best_guess", tr("best guess"), Role.RISK),
    ("conditional_mean", tr("mean E[y | x]"), Role.TRUTH),
    ("conditional_median", tr("median of y"), Role.MEDIAN),
    ("expected_loss", tr("expected loss at c"), Role.INK),
    ("expected_loss_simulated", tr("simulated loss"), Role.SIMULATED),
)


def _note(result: Result) -> Text | None:
    settings = result.settings
    if not LOWEST <= result.at.best <= HIGHEST:
        return tr("The best guess lies beyond the edge of the plot.")
    if settings.shape in ("gaussian", "growing") and settings.loss != "quantile":
        return tr("This noise is symmetric with one peak, so the mean, median and mode coincide.")
    return None


def figure(result: Result, view: View) -> Figure:
    if result.settings.split:
        return loss_split.figure(joint_panel(result, view), result)
    readouts = [Readout(k, name, number(result.readouts[k]), role) for k, name, role in _READOUTS]
    stack = [slice_panel(result, view), expected_panel(result, view)]
    return Figure([joint_panel(result, view), stack], readouts, _note(result))


def gesture(state: State[LossSettings], hand: Gesture) -> State[LossSettings]:
    settings, x = state.settings, round(hand.x, 3)
    if hand.panel in ("conditional", "expected"):
        return state.changed(guess=x)
    if hand.panel != "joint":
        return state
    if settings.split or hand.distance(settings.x, settings.guess) <= 1.3 * GRIP:
        return state.changed(x=x, guess=round(hand.y, 3))
    return state.changed(x=x)


DEMO = Demo(
    "loss",
    tr("Loss and best guess"),
    ExpectedLoss(),
    [
        Choice(
            "loss",
            tr("Loss function"),
            tr("How a miss y − c is punished"),
            {
                "squared": tr("Squared"),
                "absolute": tr("Absolute"),
                "quantile": tr("Quantile"),
                "window": tr("Window (0 or 1)"),
            },
        ),
        Slider(
            "level",
            tr("Level, τ"),
            tr("A guess too low costs τ for each unit, and one too high costs 1 − τ"),
            when=lambda settings: settings.loss == "quantile",
        ),
        Slider(
            "delta",
            tr("Tolerance, δ"),
            tr("A miss of up to δ is free, and any larger one costs 1"),
            log=True,
            when=lambda settings: settings.loss == "window",
        ),
        Choice(
            "shape",
            tr("Shape of the noise"),
            tr("How y scatters about its mean"),
            {
                "skewed": tr("Skewed"),
                "gaussian": tr("Gaussian noise"),
                "bimodal": tr("Two humps"),
                "growing": tr("Growing with x"),
                "outliers": tr("With outliers"),
            },
        ),
        Slider("guess", tr("Guess, c"), tr("Your prediction of y at the slice"), decimals=3),
        Slider("x", tr("Slice, x"), tr("Where the joint density is cut"), decimals=3),
        Toggle("split", tr("Split EPE"), tr("Split the squared error of a whole predictor f")),
        Choice(
            "predictor",
            tr("Predictor f"),
            tr("The curve that is drawn through your guess"),
            {
                "shifted": tr("Best one, shifted"),
                "line": tr("Sloping line"),
                "constant": tr("Constant"),
            },
            when=lambda settings: settings.split,
        ),
        Show(
            "penalty",
            tr("Shape of the loss"),
            tr("Draw L(y, c) over the slice, on a scale of its own"),
            on=True,
            when=lambda settings: not settings.split,
            more=True,
        ),
        Show(
            "mode",
            tr("Mode of y"),
            tr("Mark the most probable y"),
            when=lambda settings: not settings.split and settings.loss != "window",
            more=True,
        ),
        Show("points", tr("Simulated points"), tr("Show what the simulation drew"), more=True),
        Slider(
            "draws", tr("Simulation size"), tr("How many values are drawn"), log=True, more=True
        ),
        controls.seed(),
    ],
    figure,
    tr("Drag on the density to move the slice · drag the dot, or on the right, to move the guess"),
    gesture=gesture,
    variant=lambda settings: "split" if settings.split else settings.loss,
)
