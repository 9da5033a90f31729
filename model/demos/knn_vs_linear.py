"""Bias² and variance of 1-NN and of least squares at the origin of [−1, 1]^p (ESL 2.7–2.9)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, get_args

import numpy as np
from msgspec import Meta

from model.arrays import Floats
from model.chance import stream
from model.core.dimension import LECTURE_DIMENSION, DimensionSettings
from model.core.origin import nearest_to_origin, nested_least_squares
from model.core.trials import Estimate, Outcomes, Trials, mean, ratio, repeat
from model.runs import Model, Readouts, Stage, cached, resumable

MOST = 50  # dimensions
Target = Literal["bump", "linear", "cubic"]
_TARGETS: tuple[Target, ...] = get_args(Target)
_ROUNDING = 1e-9  # a miss below this is an exact fit


class KnnVsLinearSettings(DimensionSettings, frozen=True):
    dimension: Annotated[int, Meta(ge=1, le=MOST)] = LECTURE_DIMENSION
    target: Target = "bump"
    points: Annotated[int, Meta(ge=2, le=2000)] = 1000
    noise: Annotated[float, Meta(ge=0, le=2)] = 0.0
    repetitions: Annotated[int, Meta(ge=10, le=20_000)] = 500


def truth(target: Target, first: Floats, square: Floats) -> Floats:
    """f(x), from x₁ and ‖x‖²."""
    if target == "bump":
        return np.exp(-8 * square)
    return first if target == "linear" else (first + 1) ** 3 / 2


def truth_at_origin(target: Target) -> float:
    return float(truth(target, np.zeros(()), np.zeros(())))


@resumable
def _trials(seed: int, points: int, repetitions: int) -> Iterator[Stage[Trials]]:
    """For every target and any noise at once: both methods are linear in y = f(x) + σε.

    Under the name of a target, or "noise" for ε, is the line fitted to that part of y alone:
    what it says at the origin, and by how much it misses at a random point.
    """
    inputs, noises, tests = (stream(seed, source) for source in ("inputs", "noise", "test point"))
    fitted = int(np.clip(points - 3, 0, MOST))  # from p = N − 2 on, the variance is infinite

    def train(count: int) -> Outcomes:
        x = inputs.uniform(-1, 1, (count, MOST, points))
        nearest, squares = nearest_to_origin(x)
        parts: dict[str, Floats] = {target: truth(target, x[:, :1], squares) for target in _TARGETS}
        parts["noise"] = noises.standard_normal((count, 1, points))
        test = tests.uniform(-1, 1, (count, MOST))
        places = np.stack([np.zeros_like(test), test], axis=1)
        fits = np.full((len(parts), *places.shape), np.nan)
        fits[..., :fitted] = nested_least_squares(
            x[:, :fitted], [y[:, :fitted] for y in parts.values()], places[..., :fitted]
        )
        lines, test_squares = dict(zip(parts, fits, strict=True)), np.square(test).cumsum(axis=-1)
        for target in _TARGETS:
            lines[target][:, 1] -= truth(target, test[:, :1], test_squares)
        lines["linear"][np.abs(lines["linear"]) < _ROUNDING] = 0
        sets = np.arange(count)[:, None]
        return {
            **lines,
            "first": x[sets, 0, nearest],
            "distance": np.sqrt(squares[sets, np.arange(MOST), nearest]),
            "scatter": parts["noise"][sets, 0, nearest],
        }

    # Fitting the lines costs about as much as drawing 500 more points.
    return repeat(train, repetitions, MOST * (points + 500))


def _neighbor_answers(trials: Trials, target: Target, noise: float, rows: int | slice) -> Floats:
    first, distance, scatter = (trials[name][rows] for name in ("first", "distance", "scatter"))
    return np.asarray(truth(target, first, distance**2) + noise * scatter)


@dataclass(frozen=True)
class Terms:
    """MSE = bias² + variance, for each dimension. NaN where there is no fit."""

    answer: Floats  # the mean prediction
    mse: Estimate
    bias2: Estimate
    variance: Estimate

    @classmethod
    def of(cls, answers: Floats, wanted: float) -> Terms:
        """Spreads come from the answers themselves: one of 10⁻³⁰ would be lost beside f(0) = 1."""
        average = mean(answers)
        bias, error = average.value - wanted, average.error
        mse = Estimate(
            mean((answers - wanted) ** 2).value, mean(answers * (answers - 2 * wanted)).error
        )
        bias2 = Estimate(bias**2, error * np.hypot(2 * bias, np.sqrt(2) * error))
        return cls(average.value, mse, bias2, mean((answers - average.value[:, None]) ** 2))

    def readouts(self, method: str, row: int) -> Readouts:
        return {
            **self.mse[row].readouts(f"{method}_mse"),
            **self.bias2[row].readouts(f"{method}_bias2"),
            **self.variance[row].readouts(f"{method}_variance"),
        }


@dataclass(frozen=True)
class Sweep:
    knn: Terms
    linear: Terms
    anywhere: Estimate  # the MSE of least squares at a random point of the cube
    epe_ratio: Estimate  # EPE = σ² + MSE; NaN where least squares makes no error at all


@cached
def _sweep(trials: Trials, target: Target, noise: float) -> Sweep:
    wanted, knn = truth_at_origin(target), _neighbor_answers(trials, target, noise, slice(None))
    line, anywhere = trials[target] + noise * trials["noise"]
    knn_loss, line_loss = (noise**2 + (answers - wanted) ** 2 for answers in (knn, line))
    line_loss[~line_loss.any(axis=-1)] = np.nan
    terms = Terms.of(knn, wanted), Terms.of(line, wanted)
    return Sweep(*terms, mean(anywhere**2), ratio(knn_loss, line_loss))


@dataclass(frozen=True)
class Result:
    settings: KnnVsLinearSettings
    trials: Trials

    @property
    def sweep(self) -> Sweep:
        return _sweep(self.trials, self.settings.target, self.settings.noise)

    @property
    def neighbor_answers(self) -> Floats:
        """What 1-NN says in each repetition, at the present dimension."""
        settings = self.settings
        return _neighbor_answers(
            self.trials, settings.target, settings.noise, settings.dimension - 1
        )

    @cached_property
    def readouts(self) -> Readouts:
        sweep, row = self.sweep, self.settings.dimension - 1
        return {
            **sweep.knn.readouts("knn", row),
            **sweep.linear.readouts("linear", row),
            **sweep.anywhere[row].readouts("linear_mse_anywhere"),
            **sweep.epe_ratio[row].readouts("epe_ratio"),
            **mean(self.trials["distance"][row]).readouts("neighbor_distance"),
        }


class KnnVsLinear(Model[KnnVsLinearSettings, Result]):
    defaults = KnnVsLinearSettings()

    def stages(self, settings: KnnVsLinearSettings) -> Iterator[Stage[Result]]:
        for stage in _trials(settings.seed, settings.points, settings.repetitions):
            yield Stage(Result(settings, stage.value), stage.progress)
