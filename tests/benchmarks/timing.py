"""Times drift on a shared machine, so every figure is a ratio of two times from one run."""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    seconds: float
    baseline: float
    target: float | None = None  # the least baseline / seconds that will do

    def __str__(self):
        ratio = self.baseline / self.seconds
        verdict = (
            ""
            if self.target is None
            else f"  target {self.target:g}×" + "  MISSED" * (ratio < self.target)
        )
        times = f"{1e3 * self.seconds:9.1f} ms {1e3 * self.baseline:8.0f} ms"
        return f"{self.what:<58}{times} {ratio:7.1f}×{verdict}"


def median_time(work, repeats=7):
    """`work` is given the repeat's number, to vary its input by, so that no cache answers."""
    times = []
    for repeat in range(repeats):
        start = time.perf_counter()
        work(repeat)
        times.append(time.perf_counter() - start)
    return statistics.median(times)
