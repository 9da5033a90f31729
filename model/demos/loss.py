"""The expected loss of a guess at one x, its minimiser, and the split of EPE."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from model.arrays import Floats
from model.chance import Seed, stream
from model.core import epe_split
from model.core.epe_split import Split
from model.core.expected_loss import MEDIAN, MODE, Kind, Loss
from model.core.joint import JOINTS, Joint, Shape
from model.runs import Model, Readouts, Stage, cached
from model.settings import Settings

LOWEST, HIGHEST = -2.0, 3.0  # of y and of the guess, as they are shown
XS = np.linspace(0, 1, 161)
TRIED = np.linspace(LOWEST, HIGHEST, 21)[1:-1]  # the guesses whose loss is simulated
Predictor = Literal["shifted", "line", "constant"]


class LossSettings(Settings, frozen=True):
    loss: Kind = "squared"
    shape: Shape = "skewed"
    x: Annotated[float, Meta(ge=0, le=1)] = 0.3
    guess: Annotated[float, Meta(ge=LOWEST, le=HIGHEST)] = 1.3
    level: Annotated[float, Meta(ge=0.01, le=0.99)] = 0.9
    delta: Annotated[float, Meta(ge=0.01, le=1.5)] = 0.3
    split: bool = False
    predictor: Predictor = "shifted"
    draws: Annotated[int, Meta(ge=10, le=100_000)] = 20_000
    seed: Seed = 0


@dataclass(frozen=True, eq=False)
class Draws:
    """Pairs from p(x, y) with E[y | x] at each, and sorted noise that serves any one slice."""

    x: Floats
    y: Floats
    mean: Floats
    noise: Floats


@dataclass(frozen=True, eq=False)
class Slice:
    """p(y | x) at one x under one loss: all that stays still while the guess moves."""

    best: float
    median: float
    mode: float
    ys: Floats  # drawn from it, in rising order
    best_simulated: float
    tried: Floats  # the average loss over `ys` of each guess in TRIED


@dataclass(frozen=True, eq=False)
class Result:
    settings: LossSettings
    joint: Joint
    loss: Loss
    draws: Draws
    at: Slice
    predictor: Floats  # f at XS
    split: Split
    split_simulated: Split
    readouts: Readouts


@cached
def traced(joint: Joint, loss: Loss) -> Floats:
    """The best predictor at XS."""
    return loss.best(joint, XS)


@cached
def _draws(joint: Joint, count: int, seed: int) -> Draws:
    x = stream(seed, "x").random(count)
    y = joint.y_of(x, joint.noise.draw(count, seed, "pairs"))
    return Draws(x, y, joint.mean(x), np.sort(joint.noise.draw(count, seed, "slice")))


@cached
def _slice(joint: Joint, loss: Loss, x: float, draws: Draws) -> Slice:
    best, median, mode = (
        float(rule.best(joint, np.array([x]))[0]) for rule in (loss, MEDIAN, MODE)
    )
    ys = joint.y_of(x, draws.noise)
    tried = np.array([loss.of(ys, guess).mean() for guess in TRIED])
    return Slice(best, median, mode, ys, loss.best_of(ys), tried)


@cached
def _outline(joint: Joint, loss: Loss, kind: Predictor, draws: Draws) -> list[Floats]:
    """The predictor before it is moved to the guess: at XS, at the nodes, and at the draws."""
    places = XS, epe_split.XS, draws.x
    if kind == "shifted":
        # Every best predictor is a fixed line away from the mean, or within rounding of one.
        gap = traced(joint, loss) - joint.mean(XS)
        means = joint.mean(XS), joint.mean(epe_split.XS), draws.mean
        return [m + gap[0] + (gap[-1] - gap[0]) * x for m, x in zip(means, places, strict=True)]
    return [_slope(joint, kind) * x for x in places]


def _slope(joint: Joint, kind: Predictor) -> float:
    """Of the least-squares line: cov(x, y) / var(x), where var(x) = 1/12."""
    x = epe_split.XS
    return 12 * float(epe_split.X_WEIGHTS @ ((x - 0.5) * joint.mean(x))) if kind == "line" else 0.0


class ExpectedLoss(Model[LossSettings, Result]):
    defaults = LossSettings()

    def stages(self, settings: LossSettings) -> Iterator[Stage[Result]]:
        joint, x, guess = JOINTS[settings.shape], settings.x, settings.guess
        loss = Loss(settings.loss, settings.level, settings.delta)
        draws = _draws(joint, settings.draws, settings.seed)
        at = _slice(joint, loss, x, draws)
        kind = settings.predictor
        lift = guess - (at.best if kind == "shifted" else _slope(joint, kind) * x)
        shown, at_nodes, at_draws = (f + lift for f in _outline(joint, loss, kind, draws))
        exact = epe_split.by_quadrature(joint, at_nodes)
        simulated = epe_split.by_simulation(at_draws, draws.mean, draws.y)
        readouts = {
            "best_guess": at.best,
            "best_guess_simulated": at.best_simulated,
            "conditional_mean": float(joint.mean(x)),
            "conditional_mean_simulated": float(at.ys.mean()),
            "conditional_median": at.median,
            "conditional_median_simulated": MEDIAN.best_of(at.ys),
            "conditional_mode": at.mode,
            "expected_loss": float(loss.expected(joint, x, guess)),
            "expected_loss_simulated": float(loss.of(at.ys, guess).mean()),
            "least_loss": float(loss.expected(joint, x, at.best)),
            "least_loss_simulated": float(loss.of(at.ys, at.best).mean()),
            **exact._asdict(),
            **{f"{name}_simulated": value for name, value in simulated._asdict().items()},
        }
        yield Stage(Result(settings, joint, loss, draws, at, shown, exact, simulated, readouts))
