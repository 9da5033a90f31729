"""Repeating a random experiment in blocks, and what its outcomes say, with standard errors."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats
from model.runs import Readouts, Stage

Values = NDArray[Any]  # single precision where there are millions of them
Outcomes = Mapping[str, Values]
BLOCK = 1_000_000  # numbers drawn between two stages: some ten milliseconds


@dataclass(frozen=True, eq=False)
class Trials:
    """The outcomes so far, by name. The last axis of each runs over the repetitions."""

    outcomes: Outcomes

    def __getitem__(self, name: str) -> Values:
        return self.outcomes[name]


def repeat(
    experiment: Callable[[int], Outcomes], repetitions: int, draws: int
) -> Iterator[Stage[Trials]]:
    """`experiment(count)` makes the next repetitions, along axis 0, of `draws` numbers each.

    It must use up each random stream one whole repetition after another. The outcomes then do
    not depend on the size of a block, and a longer run begins with those of a shorter one.
    """
    block = max(1, BLOCK // draws)
    kept: dict[str, Values] = {}
    # Small, so that a gesture is answered at once; but a standard error needs two.
    first = min(max(2, block // 5), repetitions)
    for start, done in pairwise([0, *range(first, repetitions, block), repetitions]):
        for name, values in experiment(done - start).items():
            if name not in kept:
                kept[name] = np.empty((*values.shape[1:], repetitions), values.dtype)
            kept[name][..., start:done] = np.moveaxis(values, 0, -1)
        so_far = {name: values[..., :done] for name, values in kept.items()}
        yield Stage(Trials(so_far), done / repetitions)


@dataclass(frozen=True)
class Estimate:
    value: Floats
    error: Floats  # its standard error

    def __getitem__(self, index: Any) -> Estimate:
        return Estimate(self.value[index], self.error[index])

    def root(self) -> Estimate:
        value = np.sqrt(self.value)
        return Estimate(value, self.error / (2 * value))

    def readouts(self, name: str) -> Readouts:
        """A single estimate as `name` and `name_se`; None where it does not exist."""
        pair = {name: float(self.value), f"{name}_se": float(self.error)}
        return {key: value if np.isfinite(value) else None for key, value in pair.items()}


def mean(values: Values) -> Estimate:
    """Along the last axis, with the error s / √n."""
    values = np.asarray(values, dtype=np.float64)
    return Estimate(values.mean(-1), values.std(-1, ddof=1) / np.sqrt(values.shape[-1]))


def ratio(above: Values, below: Values) -> Estimate:
    """The ratio r of two paired means. Its error is that of the mean of (a − r b) / mean b."""
    unit = mean(below).value
    value = mean(above).value / unit
    return Estimate(value, mean(above - value[..., None] * below).error / unit)


def quantile(values: Values, share: float) -> Estimate:
    """Along the last axis. The error assumes no distribution.

    The share of n values below the true quantile varies by δ = √(share (1 − share) / n), so the
    error is δ times the slope of the sorted values, measured across 2δ on either side.
    """
    ordered, count = np.sort(values, axis=-1), values.shape[-1]
    spread = np.sqrt(share * (1 - share) / count)
    # The i-th smallest of n values stands, on average, at the share i / (n + 1).
    shares = share + np.array([-2, 0, 2]) * spread
    ranks = np.clip(shares * (count + 1) - 1, 0, count - 1)
    below = np.minimum(ranks.astype(int), count - 2)
    found = ordered[..., below] + (ranks - below) * (ordered[..., below + 1] - ordered[..., below])
    width = max(ranks[2] - ranks[0], 1) / (count + 1)
    return Estimate(found[..., 1], (found[..., 2] - found[..., 0]) / width * spread)
