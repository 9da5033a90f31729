"""The decision rule ĝ(x) = argmin_g Σ L(g_k, g) p(g_k | x), and the risk of any rule."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Labels

Losses = tuple[tuple[float, ...], ...]  # a row for each true class, a column for each answer


def first_largest(scores: NDArray[Any]) -> Labels:
    """argmax over the first axis, a tie going to the first class. Quicker than numpy's there."""
    best, winner = scores[0], np.zeros(scores.shape[1:], np.uint8)
    for label in range(1, len(scores)):
        np.maximum(winner, (scores[label] > best).view(np.uint8) * np.uint8(label), out=winner)
        if label + 1 < len(scores):
            best = np.maximum(best, scores[label])
    return winner


def merits(weights: NDArray[Any], losses: Losses | None) -> NDArray[Any]:
    """How good each answer is, from probabilities or votes (classes, …). None is 0–1 loss."""
    return weights if losses is None else -np.tensordot(np.transpose(losses), weights, axes=1)


def decide(weights: NDArray[Any], losses: Losses | None = None) -> Labels:
    """The answer of least expected loss; of equally good answers, the first."""
    scores = merits(weights, losses)
    if losses is not None and weights.dtype.kind == "u":
        scores = scores.round(9)  # 3 votes × 0.1 and 1 vote × 0.3 are a tie
    return first_largest(scores)


def error_rate(answers: Labels, labels: Labels) -> float:
    return float(np.mean(answers != labels))


def true_error(answers: Labels, posterior: Floats) -> float:
    """The mean of p(the answer is wrong | x) over points that follow p(x)."""
    return max(0.0, 1 - float(posterior[answers, np.arange(len(answers))].mean()))
