"""Losses for a real y, their expectation under p(y | x), and the guess that minimises it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from model.arrays import Floats, Numbers
from model.core.joint import Joint

Kind = Literal["squared", "absolute", "quantile", "window"]


@dataclass(frozen=True)
class Loss:
    kind: Kind
    level: float = 0.5  # τ, of the quantile loss
    delta: float = 0.1  # δ, of the window loss

    def of(self, y: Numbers, guess: Numbers) -> Floats:
        """L(y, c)."""
        miss: Floats = np.subtract(y, guess)
        match self.kind:
            case "squared":
                return miss**2
            case "absolute":
                return np.abs(miss)
            case "quantile":
                return np.maximum(self.level * miss, (self.level - 1) * miss)
            case "window":
                return (np.abs(miss) > self.delta).astype(np.float64)

    def expected(self, joint: Joint, x: float, guess: Numbers) -> Floats:
        """E[L(y, c) | x] for each guess c, in closed form."""
        noise, scale, e = joint.noise, joint.scale(x), joint.noise_of(x, guess)
        match self.kind:
            case "squared":
                return scale**2 * (e**2 + noise.variance)
            case "absolute":
                return scale * (2 * noise.shortfall(e) - e)
            case "quantile":
                return scale * (noise.shortfall(e) - self.level * e)
            case "window":
                return noise.outside(e, self.delta / scale)

    def best(self, joint: Joint, x: Floats) -> Floats:
        """argmin_c E[L(y, c) | x] at each x (n,): the best predictor."""
        match self.kind:
            case "squared":
                return joint.mean(x)
            case "absolute":
                return joint.y_of(x, joint.noise.quantile(0.5))
            case "quantile":
                return joint.y_of(x, joint.noise.quantile(self.level))
            case "window":
                halves, which = np.unique(self.delta / joint.scale(x), return_inverse=True)
                return joint.y_of(x, joint.noise.fullest_window(halves)[which])

    def best_of(self, ordered: Floats) -> float:
        """The guess of least average loss over draws of y, which are given in rising order."""
        match self.kind:
            case "squared":
                return float(ordered.mean())
            case "absolute" | "quantile":
                level = 0.5 if self.kind == "absolute" else self.level
                return float(ordered[int(np.ceil(level * len(ordered))) - 1])
            case "window":
                last = np.searchsorted(ordered, ordered + 2 * self.delta, side="right") - 1
                first = np.argmax(last - np.arange(len(ordered)))
                return float(ordered[first] + ordered[last[first]]) / 2


MEDIAN = Loss("absolute")
MODE = Loss("window", delta=1e-5)  # the window's centre is within about δ² of the mode
