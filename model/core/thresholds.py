"""Two Gaussian classes on a line: the Bayes rule with costs, and the risk of any rule.

The answers are 0 and 1 for the classes, and REJECT where declining is allowed.
"""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import expit, logit, ndtr

from model.arrays import Floats, Ints, Numbers
from model.core.joint import bell

REJECT = 2


@dataclass(frozen=True, eq=False)
class Rule:
    """`answers[i]` is given between `edges[i − 1]` and `edges[i]`. Further axes hold more rules."""

    edges: Floats
    answers: tuple[int, ...]

    def edge(self, before: int, after: int) -> float | None:
        """Where the answer turns from one to the other, going right."""
        turns = zip(self.edges.tolist(), self.answers, self.answers[1:], strict=False)
        return next((float(x) for x, *turn in turns if turn == [before, after]), None)

    def declined(self) -> tuple[float | None, float | None]:
        """The ends of the band with no answer. Of two bands, the one from class 0 up to class 1."""
        starts = self.edge(0, REJECT), self.edge(1, REJECT)
        ends = self.edge(REJECT, 1), self.edge(REJECT, 0)
        start, end = (usual if usual is not None else other for usual, other in (starts, ends))
        return start, end


def threshold_rule(threshold: Numbers, doubt: float = 0.0) -> Rule:
    """Class 1 to the right of the threshold, and no answer within `doubt` of it."""
    if doubt:
        return Rule(
            np.array([np.subtract(threshold, doubt), np.add(threshold, doubt)]), (0, REJECT, 1)
        )
    return Rule(np.array([threshold], dtype=np.float64), (0, 1))


@dataclass(frozen=True)
class Problem:
    """Class 0 is N(0, 1), and class 1, whose prior is given, is N(mean, sigma²)."""

    mean: float
    sigma: float
    prior: float
    miss_cost: float  # of calling class 1 class 0
    false_alarm_cost: float
    reject_cost: float | None = None

    @property
    def priors(self) -> Floats:
        return np.array([1 - self.prior, self.prior])

    @property
    def losses(self) -> Floats:
        """A row for each true class, a column for each answer."""
        reject = [] if self.reject_cost is None else [self.reject_cost]
        return np.array([[0, self.false_alarm_cost, *reject], [self.miss_cost, 0, *reject]])

    def joint(self, x: Floats, label: int) -> Floats:
        """p(x, g)."""
        mean, sigma = (self.mean, self.sigma) if label else (0, 1)
        return np.asarray(self.priors[label] * bell((x - mean) / sigma) / sigma)

    def posterior(self, x: Floats) -> Floats:
        """p(class 1 | x)."""
        return np.asarray(expit(logit(self.prior) + self._log_ratio(x)))

    def decide(self, x: Floats) -> Ints:
        """The answer of least expected loss at each x; of equally good answers, the first.

        Worked in logarithms, since far out a posterior rounds to 0 and would make a false tie.
        """
        with np.errstate(divide="ignore"):
            first, second = np.log(self.priors[:, None] * self.losses)[..., None]
        return np.asarray(np.logaddexp(first, second + self._log_ratio(x)).argmin(axis=0))

    def bayes_rule(self) -> Rule:
        """Two answers cost the same at one likelihood ratio, so each edge solves a quadratic."""
        a, b, c = self._quadratic()
        roots: set[float] = set()
        for one, other in combinations((self.priors[:, None] * self.losses).T.tolist(), 2):
            gain, harm = one[0] - other[0], other[1] - one[1]
            if min(gain, harm) > 0 or max(gain, harm) < 0:
                roots.update(_roots(a, b, c - math.log(abs(gain)) + math.log(abs(harm))))
        edges = np.array(sorted(roots))
        far = 1 + 2 * np.abs(edges).max(initial=0)
        fence = np.r_[-far, edges, far]
        answers = self.decide((fence[:-1] + fence[1:]) / 2)
        turns = np.diff(answers) != 0
        return Rule(edges[turns], tuple(answers[np.r_[True, turns]].tolist()))

    def rates(self, rule: Rule) -> Floats:
        """P(answer | class): (2, 3, …)."""
        ends = np.full((1, *rule.edges.shape[1:]), np.inf)
        fence = np.concatenate([-ends, rule.edges, ends])
        masses = np.diff(ndtr([fence, (fence - self.mean) / self.sigma]), axis=1)
        return np.asarray(np.einsum("ci...,ia->ca...", masses, np.eye(3)[list(rule.answers)]))

    def risk(self, rule: Rule) -> Floats:
        """Σ p(class) P(answer | class) L(class, answer), for each rule."""
        rates = self.rates(rule)[:, : self.losses.shape[1]]
        return np.asarray(np.einsum("c,ca,ca...->...", self.priors, self.losses, rates))

    def _quadratic(self) -> tuple[float, float, float]:
        """ln p(x | class 1) / p(x | class 0) = a x² + b x + c."""
        precision = self.sigma**-2
        constant = -precision * self.mean**2 / 2 - math.log(self.sigma)
        return (1 - precision) / 2, precision * self.mean, constant

    def _log_ratio(self, x: Floats) -> Floats:
        a, b, c = self._quadratic()
        return (a * x + b) * x + c


def _roots(a: float, b: float, c: float) -> list[float]:
    """Where a x² + b x + c changes sign, in the form that stays exact as a nears 0."""
    discriminant = b * b - 4 * a * c
    if discriminant <= 0:
        return []
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return [c / q, q / a] if a else [c / q]
