"""Confusion matrices: the share of all cases that are of class i and get answer j.

A rule's risk is its confusion matrix times the loss matrix, entry by entry, summed.
"""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Labels
from model.core.decision import Losses, error_rate, true_error


@dataclass(frozen=True, eq=False)
class Confusion:
    shares: Floats  # (classes, classes)
    error: float  # the share of wrong answers

    def risk(self, losses: Losses | None) -> float:
        """None is 0–1 loss, whose risk is the error to its last digit."""
        return self.error if losses is None else float(np.sum(self.shares * losses))

    def margin(self, losses: Losses, cases: int) -> float:
        """Two standard errors of the average loss over so many independent cases."""
        spread = np.sum(self.shares * (np.array(losses) - self.risk(losses)) ** 2)
        return 2 * float(np.sqrt(spread / cases))


def integrated(answers: Labels, posterior: Floats) -> Confusion:
    """From the exact posterior (classes, Q) at Q points that follow p(x)."""
    sums = [np.bincount(answers, row, len(posterior)) for row in posterior]
    return Confusion(np.array(sums) / len(answers), true_error(answers, posterior))


def counted(answers: Labels, labels: Labels, classes: int) -> Confusion:
    """From points whose classes are known."""
    counts = np.bincount(labels.astype(np.intp) * classes + answers, minlength=classes**2)
    return Confusion(counts.reshape(classes, classes) / len(labels), error_rate(answers, labels))


def zero_one(classes: int) -> Losses:
    return fitted((), classes)


def fitted(losses: Losses, classes: int) -> Losses:
    """A classes × classes matrix from any rows: extra entries go, and missing ones are 0–1."""
    given = {(i, j): loss for i, row in enumerate(losses) for j, loss in enumerate(row)}
    return tuple(
        tuple(float(given.get((i, j), i != j)) for j in range(classes)) for i in range(classes)
    )
