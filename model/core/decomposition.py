"""Expected loss = bias² + variance + noise, from fits to many data sets.

With f̄ the mean of the D fits and h the truth, bias² = ∫ (f̄ − h)² dx and
variance = ∫ mean (f − f̄)² dx over [0, 1]. The first runs high by variance / D and the second
low by as much, so their sum is unbiased.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.arrays import Floats
from model.chance import stream
from model.core.curves import CURVES, Curve, Spacing
from model.core.decomposition_nodes import Nodes, gauss_nodes, step_nodes
from model.core.regression import Family, Fits, fit_family, standard_error
from model.core.regression_polynomials import MAX_DEGREE
from model.cores import blocks, on_both_cores
from model.runs import Stage, cached, resumable

LOG_LAMBDAS = np.linspace(-7, 5, 61)
TEST_POINTS = 100  # fresh ones for each data set
_BLOCK = 25  # data sets that come from one random stream
_POINTS_PER_STAGE = 2500


@dataclass(frozen=True)
class Experiment:
    """An endless row of data sets, and the family of models that is fitted to each."""

    family: Family
    curve: Curve
    points: int
    noise: float
    spacing: Spacing
    seed: int

    @property
    def complexities(self) -> Floats:
        if self.family == "gaussian":
            return LOG_LAMBDAS
        polynomial = self.family == "polynomial"
        return np.arange(MAX_DEGREE + 1.0) if polynomial else np.arange(1.0, self.points + 1)

    @property
    def nodes(self) -> Nodes:
        if self.family == "knn" and self.spacing == "even":
            # Whatever k is, a fit steps only at a point or half-way between two.
            return step_nodes(self.curve, 2 * (self.points - 1))
        return gauss_nodes(self.curve)

    def training(self, start: int, stop: int) -> tuple[Floats, Floats]:
        """x and y of those data sets, a row each. Evenly spaced x is one row for all."""
        return self._draw("training", self.points, self.spacing, start, stop)

    def fresh(self, start: int, stop: int) -> tuple[Floats, Floats]:
        return self._draw("fresh", TEST_POINTS, "random", start, stop)

    def _draw(
        self, source: str, count: int, spacing: Spacing, start: int, stop: int
    ) -> tuple[Floats, Floats]:
        numbers = range(start // _BLOCK, -(-stop // _BLOCK))
        streams = [stream(self.seed, source, number) for number in numbers]
        rows = slice(start % _BLOCK, start % _BLOCK + stop - start)
        scatter = np.vstack([each.standard_normal((_BLOCK, count)) for each in streams])[rows]
        if spacing == "even":
            x = np.linspace(0, 1, count)[None]
        else:
            x = np.vstack([each.random((_BLOCK, count)) for each in streams])[rows]
        return x, CURVES[self.curve](x) + self.noise * scatter


@dataclass(frozen=True, eq=False)
class Terms:
    """Fits against the truth, for C complexities at G nodes."""

    nodes: Nodes
    bias: Floats  # (C, G): f̄ − h
    spread: Floats  # (C, G): the variance of f

    @cached_property
    def bias2(self) -> Floats:
        return np.asarray(self.bias**2 @ self.nodes.weights + self.nodes.rest)

    @cached_property
    def variance(self) -> Floats:
        return np.asarray(self.spread @ self.nodes.weights)


@dataclass(frozen=True, eq=False)
class Tally:
    """What is kept of the data sets thrown so far, at every complexity."""

    nodes: Nodes
    fits: tuple[Fits, ...]  # in the batches in which they were made
    misses: Floats  # (2, C, G): the sums of f − h and of its square
    tests: Floats  # (D, C): each fit's mean squared error on its own fresh points
    excess: Floats  # (D, C): each fit's ∫ (f − h)² dx
    scatter: Floats  # (D,): each data set's mean (y − h)²

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.nodes,
            self.fits + other.fits,
            self.misses + other.misses,
            np.vstack([self.tests, other.tests]),
            np.vstack([self.excess, other.excess]),
            np.r_[self.scatter, other.scatter],
        )

    @property
    def count(self) -> int:
        return len(self.tests)

    @property
    def noise(self) -> float:
        return float(self.scatter.mean())

    @cached_property
    def totals(self) -> Floats:
        """(D, C). The mean of the rows is bias² + variance + noise, so they give its error."""
        return self.excess + self.scatter[:, None]

    @cached_property
    def terms(self) -> Terms:
        bias, square = self.misses / self.count
        return Terms(self.nodes, bias, np.maximum(square - bias**2, 0))

    @cached_property
    def test_error(self) -> Floats:
        return np.asarray(self.tests.mean(axis=0))

    @cached_property
    def test_error_se(self) -> Floats | None:
        return standard_error(self.tests)

    def predictions(self, complexity: float, x: float) -> Floats:
        """(D,): what each fit says at one x."""
        which, at = np.array([complexity]), np.array([[x]])
        return np.concatenate([batch.predict(which, at).ravel() for batch in self.fits])


def throw(experiment: Experiment, start: int, stop: int) -> Tally:
    """Draw, fit and test those data sets."""
    truth, nodes = CURVES[experiment.curve], experiment.nodes
    x, y = experiment.training(start, stop)
    fits = fit_family(experiment.family, x, y)
    misses = fits.predict(experiment.complexities, nodes.x[None])
    misses -= nodes.truth
    first = misses.sum(axis=0)
    squares = np.square(misses, out=misses)
    sums, excess = np.stack([first, squares.sum(axis=0)]), squares @ nodes.weights + nodes.rest
    fresh_x, fresh_y = experiment.fresh(start, stop)
    misses = fits.predict(experiment.complexities, fresh_x)
    misses -= fresh_y[:, None, :]
    tests = np.vecdot(misses, misses) / TEST_POINTS
    return Tally(nodes, (fits,), sums, tests, excess, ((y - truth(x)) ** 2).mean(axis=1))


@resumable
def sweep(experiment: Experiment, datasets: int) -> Iterator[Stage[Tally]]:
    step = min(_POINTS_PER_STAGE // experiment.points, 100)
    tally = None
    for start in range(0, datasets, step):
        halves = blocks(min(step, datasets - start), step // 2 + 1)
        parts = [(start + half.start, start + half.stop) for half in halves]
        for batch in on_both_cores(lambda part: throw(experiment, *part), parts):
            tally = tally + batch if tally else batch
        assert tally
        yield Stage(tally, tally.count / datasets)


@cached
def exact_terms(experiment: Experiment) -> Terms | None:
    """The limit of endless data sets; None for random x, which has no closed form.

    At fixed x every model here is linear in y, f(x) = Σ sᵢ(x) yᵢ. So the mean fit is the fit to
    the noiseless curve, and the variance is σ² Σ sᵢ(x)², where sᵢ is the fit to a unit vector.
    """
    if experiment.spacing != "even":
        return None
    truth, nodes = CURVES[experiment.curve], experiment.nodes
    x = experiment.training(0, 1)[0]
    fits = fit_family(experiment.family, x, np.vstack([truth(x), np.eye(experiment.points)]))
    values = fits.predict(experiment.complexities, nodes.x[None])
    spread = experiment.noise**2 * np.einsum("ncg,ncg->cg", values[1:], values[1:])
    return Terms(nodes, values[0] - nodes.truth, spread)
