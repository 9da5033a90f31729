"""Prior, likelihood and posterior of a coin, beside the tosses that a click adds to."""

from dataclasses import replace
from functools import partial
from itertools import accumulate

import numpy as np

from gui.spec import controls
from gui.spec.controls import Button, Play, Show, Slider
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
    Readout,
)
from gui.spec.gesture import Gesture
from gui.spec.text import Text, number, tr
from gui.spec.theme import DASHED, Role
from model.arrays import Floats
from model.chance import next_seed
from model.core.beta import Beta
from model.core.grid import Grid
from model.demos.coin import Coin, CoinSettings, Result
from model.state import State, View

_ESTIMATES = (
    ("ml", tr("ML"), tr("likelihood’s peak (ML)"), Role.LIKELIHOOD),
    ("map", tr("MAP"), tr("posterior peak (MAP)"), Role.POSTERIOR),
    ("predictive", tr("prediction"), tr("chance of heads next"), Role.FORMULA),
)
_LEVELS = np.linspace(0.002, 0.998, 40)
_PILE = 10  # coins that are drawn one by one
_RUN = 50  # tosses that the play button adds


def _room(value: float, first: int) -> int:
    """The top of an axis that holds still until the value outgrows it, and then doubles."""
    return first << int(np.ceil(np.log2(max(value / first, 1))))


def _curve(belief: Beta, grid: Grid) -> tuple[Floats, Floats]:
    # Its own quantiles catch a peak that is narrower than a pixel.
    theta = np.unique(np.clip(np.r_[0, 1, grid.coarser(3).xs, belief.quantile(_LEVELS)], 0, 1))
    return theta, np.minimum(belief.density(theta), 1e9)


def _beliefs(result: Result, view: View) -> Panel:
    posterior, readouts = result.posterior, result.readouts
    layers: list[Layer] = []
    if "simulated" in view.layers and result.survivors is not None:
        heights, edges = np.histogram(result.survivors, 30, density=True)
        name = tr("simulated coins")
        layers.append(Bars("simulated", Role.POSTERIOR, edges, heights, label=name, opacity=0.25))
    if "interval" in view.layers:
        theta = np.linspace(readouts["credible_low"] or 0, readouts["credible_high"] or 0, 200)
        area, name = (
            (theta, 0, np.minimum(posterior.density(theta), 1e9)),
            tr("95% of the posterior"),
        )
        layers.append(Band("interval", Role.FORMULA, area, label=name, opacity=0.16))
    for key, belief, role, name, weight in (
        ("prior", result.prior, Role.PRIOR, tr("prior p(θ)"), 1.1),
        ("likelihood", result.likelihood, Role.LIKELIHOOD, tr("likelihood (rescaled)"), 1.1),
        ("posterior", posterior, Role.POSTERIOR, tr("posterior p(θ | D)"), 1.5),
    ):
        layers.append(Curves(key, role, partial(_curve, belief), label=name, weight=weight))
    if "truth" in view.layers:
        name = tr("true θ")
        layers.append(
            Guide("truth", Role.INK, x=result.settings.theta, text=name, along=0.72, dash=DASHED)
        )
    for (key, short, _, role), along in zip(_ESTIMATES, (0.96, 0.88, 0.8), strict=True):
        if readouts[key] is not None:
            # The words go to the side on which the other lines are not.
            leftward = key == "predictive" and posterior.mean > 0.5
            guide = Guide(key, role, x=readouts[key], text=short, along=along)
            layers.append(replace(guide, side="left") if leftward else guide)
    # A density that is infinite at an end is measured by its bulk.
    bounded = min(posterior.a, posterior.b) >= 1 and posterior.mode is not None
    peak = float(posterior.density(posterior.mode or 0 if bounded else posterior.mean))
    x = Axis(tr("chance of heads, θ"), -0.02, 1.02)
    y = Axis(tr("density of θ"), 0, _room(1.1 * peak, 5))
    title = tr("Posterior: Beta({a:g}, {b:g})", a=posterior.a, b=posterior.b)
    if "posterior" in view.hidden:  # a lesson is about to ask for it
        title = tr("Prior and likelihood")
    return Panel("beliefs", title, x, y, layers, width=3.6)


def _tosses(settings: CoinSettings) -> Panel:
    top = _room(max(settings.heads, settings.tails), _PILE)
    layers: list[Layer] = []
    for key, at, count in (("tails", 0.25, settings.tails), ("heads", 0.75, settings.heads)):
        if top == _PILE:
            coins = np.full(count, at), np.arange(count) + 0.5
            layers.append(Dots(key, Role.DATA, coins, size=4, hollow=key == "tails"))
        else:
            layers.append(Bars(key, Role.DATA, [at - 0.18, at + 0.18], [count]))
        layers.append(Caption(f"{key} count", Role.INK, (at, count), number(count, "d"), size=1.3))
    x = Axis(tr("outcome"), 0, 1, ticks=[(0.25, tr("tails")), (0.75, tr("heads"))])
    y = Axis(tr("number of tosses"), 0, 1.12 * top, whole=True)
    return Panel("tosses", tr("Tosses, D"), x, y, layers, zoomable=False)


def _note(result: Result) -> Text | None:
    posterior = result.posterior
    if posterior.a == posterior.b == 1:
        return tr(
            "No tosses and a flat prior: every θ is as good as any, so ML and MAP do not exist."
        )
    if posterior.mode is None:
        return tr("No tosses, and a prior that soars at both ends: there is no single ML or MAP.")
    if not result.readouts["n"]:
        return tr(
            "No tosses yet: the posterior is the prior, and maximum likelihood has no answer."
        )
    if min(posterior.a, posterior.b) < 1:
        return tr("The posterior grows without bound at one end, so MAP is that end.")
    if result.survivors is None:
        return tr("The prior all but rules out these tosses, so too few simulated coins fit them.")
    return None


def figure(result: Result, view: View) -> Figure:
    rows = [(key, name, role) for key, _, name, role in _ESTIMATES]
    rows.append(("predictive_simulated", tr("the same, by simulated coins"), Role.INK))
    readouts = [Readout(key, name, number(result.readouts[key]), role) for key, name, role in rows]
    return Figure([_tosses(result.settings), _beliefs(result, view)], readouts, _note(result))


def _added(side: str, count: int, state: State[CoinSettings]) -> State[CoinSettings]:
    return state.changed(**{side: getattr(state.settings, side) + count})


def gesture(state: State[CoinSettings], hand: Gesture) -> State[CoinSettings]:
    """In both panels heads are to the right of ½, where they pull the posterior."""
    side = "heads" if hand.frame.x.to_data(hand.trail[0, 0]) >= 0.5 else "tails"
    return _added(side, -1 if hand.shift or hand.secondary else 1, state)


def _toss(state: State[CoinSettings]) -> State[CoinSettings]:
    return state.with_settings(state.settings.tossed())


def _run(state: State[CoinSettings]) -> list[State[CoinSettings]]:
    return list(accumulate(range(_RUN), lambda before, _: _toss(before), initial=state))[1:]


DEMO = Demo(
    "coin",
    tr("Tossing a coin"),
    Coin(),
    [
        Button(
            "add_heads",
            tr("Add heads"),
            tr("Add one toss of heads"),
            partial(_added, "heads", 1),
        ),
        Button(
            "add_tails",
            tr("Add tails"),
            tr("Add one toss of tails"),
            partial(_added, "tails", 1),
        ),
        Button(
            "toss", tr("Toss at random"), tr("Toss a coin whose true θ is set under More"), _toss
        ),
        Play(
            "toss_many", tr("Toss 50 times"), tr("Watch the posterior narrow"), _run, seconds=0.08
        ),
        Button(
            "forget",
            tr("Forget the tosses"),
            tr("Go back to the prior"),
            lambda state: state.changed(heads=0, tails=0, seed=next_seed(state.settings.seed)),
        ),
        Slider(
            "prior_a",
            tr("Prior: heads, a"),
            tr("The prior Beta(a, b) weighs as much as a heads and b tails"),
            log=True,
            decimals=1,
        ),
        Slider(
            "prior_b",
            tr("Prior: tails, b"),
            tr("The prior Beta(a, b) weighs as much as a heads and b tails"),
            log=True,
            decimals=1,
        ),
        Slider("heads", tr("Heads"), tr("How many tosses fell heads"), log=True, more=True),
        Slider("tails", tr("Tails"), tr("How many tosses fell tails"), log=True, more=True),
        Slider("theta", tr("True θ"), tr("The chance of heads in a toss at random"), more=True),
        Show(
            "simulated",
            tr("Simulated coins"),
            tr("Draw coins from the prior, and keep each in proportion to its likelihood"),
            on=True,
            more=True,
        ),
        Show(
            "interval", tr("95% interval"), tr("Shade the central 95% of the posterior"), more=True
        ),
        Show("truth", tr("True θ"), tr("Mark the coin that is tossed at random"), more=True),
        controls.seed(),
    ],
    figure,
    tr("Click the right half of a plot for heads, the left for tails · Shift-click takes one back"),
    gesture=gesture,
)
