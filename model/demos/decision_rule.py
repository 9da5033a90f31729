"""A threshold between two classes on a line, against the Bayes rule."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Floats, Ints
from model.chance import Seed, stream
from model.core.thresholds import REJECT, Problem, Rule, threshold_rule
from model.runs import Model, Readouts, Stage, cached
from model.settings import Settings

LEFT, RIGHT = -4.0, 6.0  # of x, as it is shown
TRIED = np.linspace(LEFT, RIGHT, 21)[1:-1]  # the thresholds whose risk is simulated
Cost = Annotated[float, Meta(ge=0, le=100)]


class DecisionRuleSettings(Settings, frozen=True):
    threshold: Annotated[float, Meta(ge=LEFT, le=RIGHT)] = 1.8
    prior: Annotated[float, Meta(ge=0, le=1)] = 0.5  # of the second class
    miss_cost: Cost = 1.0
    false_alarm_cost: Cost = 1.0
    mean: Annotated[float, Meta(ge=0, le=5)] = 2.0
    sigma: Annotated[float, Meta(ge=0.2, le=4)] = 1.0
    reject: bool = False
    reject_cost: Cost = 0.2
    doubt: Annotated[float, Meta(ge=0, le=4)] = 0.4
    draws: Annotated[int, Meta(ge=10, le=100_000)] = 20_000
    seed: Seed = 0

    @property
    def problem(self) -> Problem:
        costs = self.miss_cost, self.false_alarm_cost, self.reject_cost if self.reject else None
        return Problem(self.mean, self.sigma, self.prior, *costs)

    @property
    def band(self) -> float:
        """How far to each side of the threshold the user's rule declines to answer."""
        return self.doubt if self.reject else 0.0


@dataclass(frozen=True, eq=False)
class Result:
    settings: DecisionRuleSettings
    problem: Problem
    rule: Rule  # the user's
    bayes: Rule
    tried: Floats  # the simulated risk at each threshold in TRIED
    readouts: Readouts


@dataclass(frozen=True, eq=False)
class _Cases:
    """Cases drawn from p(x, g): the x of each class, in rising order."""

    problem: Problem
    xs: tuple[Floats, Floats]

    def counts(self, rule: Rule) -> Ints:
        """How many cases of each class get each answer: (2, 3)."""
        counts = np.zeros((2, 3), np.intp)
        for row, x in zip(counts, self.xs, strict=True):
            between = np.diff(np.r_[0, np.searchsorted(x, rule.edges, side="right"), len(x)])
            np.add.at(row, list(rule.answers), between)
        return counts

    def risk(self, counts: Ints) -> float:
        losses = self.problem.losses
        return float((counts[:, : losses.shape[1]] * losses).sum() / counts.sum())


@cached
def _chances(count: int, seed: int) -> tuple[Floats, Floats]:
    return stream(seed, "class").random(count), np.sort(stream(seed, "x").standard_normal(count))


@cached
def _simulate(problem: Problem, band: float, count: int, seed: int) -> tuple[_Cases, float, Floats]:
    """The cases, the Bayes rule's average loss on them, and that of each tried threshold."""
    lots, z = _chances(count, seed)
    second = lots < problem.prior
    cases = _Cases(problem, (z[~second], problem.mean + problem.sigma * z[second]))
    # Each case is decided on its own, so this does not lean on the solved thresholds.
    bayes = np.array([np.bincount(problem.decide(x), minlength=3) for x in cases.xs])
    tried = [cases.risk(cases.counts(threshold_rule(t, band))) for t in TRIED]
    return cases, cases.risk(bayes), np.array(tried)


def _share(part: np.intp, whole: np.intp) -> float | None:
    return float(part / whole) if whole else None


class DecisionRule(Model[DecisionRuleSettings, Result]):
    defaults = DecisionRuleSettings()

    def stages(self, settings: DecisionRuleSettings) -> Iterator[Stage[Result]]:
        problem, rule = settings.problem, threshold_rule(settings.threshold, settings.band)
        bayes, two_way = problem.bayes_rule(), replace(problem, reject_cost=None).bayes_rule()
        cases, bayes_simulated, tried = _simulate(
            problem, settings.band, settings.draws, settings.seed
        )
        rates, counts = problem.rates(rule), cases.counts(rule)
        reject_from, reject_to = bayes.declined()
        readouts = {
            "risk": float(problem.risk(rule)),
            "risk_simulated": cases.risk(counts),
            "bayes_risk": float(problem.risk(bayes)),
            "bayes_risk_simulated": bayes_simulated,
            "best_threshold": two_way.edge(0, 1),
            "second_threshold": two_way.edge(1, 0),
            "miss_rate": float(rates[1, 0]),
            "miss_rate_simulated": _share(counts[1, 0], counts[1].sum()),
            "false_alarm_rate": float(rates[0, 1]),
            "false_alarm_rate_simulated": _share(counts[0, 1], counts[0].sum()),
            "reject_rate": float(problem.priors @ rates[:, REJECT]),
            "reject_rate_simulated": _share(counts[:, REJECT].sum(), counts.sum()),
            "bayes_reject_rate": float(problem.priors @ problem.rates(bayes)[:, REJECT]),
            "reject_from": reject_from,
            "reject_to": reject_to,
        }
        yield Stage(Result(settings, problem, rule, bayes, tried, readouts))
