"""Known regression functions h(x) = E[y | x] on [0, 1], and the data drawn around them."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from msgspec import Meta, structs

from model.arrays import Floats
from model.chance import Seed, stream
from model.core.points import Points
from model.core.sample import MARGIN, Sample, SampleSettings
from model.runs import cached

Function = Callable[[Floats], Floats]
Curve = Literal["sine", "line", "step", "bump"]
Dataset = Literal["sine", "line", "step", "bump", "empty", "file"]
Spacing = Literal["even", "random"]
Noise = Annotated[float, Meta(ge=0, le=1)]  # a standard deviation
Count = Annotated[int, Meta(ge=0, le=5000)]

LINE = (-0.7, 1.5)  # intercept and slope
CURVES: dict[str, Function] = {
    "sine": lambda x: np.sin(2 * np.pi * x),
    "line": lambda x: LINE[0] + LINE[1] * x,
    "step": lambda x: np.where(x < 0.5, -0.7, 0.7),
    "bump": lambda x: 1.7 * np.exp(-0.5 * ((x - 0.5) / 0.08) ** 2) - 0.6,
}
EXTENT = (-0.03, 1.03, -1.9, 1.9)
_FILLED = 1 / (1 + 2 * MARGIN)  # the share of a file's extent that its points span


def draw(curve: str, count: int, noise: float, spacing: Spacing, seed: int, source: str) -> Points:
    """y = h(x) + N(0, noise²). At random x, a larger sample begins with the smaller one."""
    x = np.linspace(0, 1, count) if spacing == "even" else stream(seed, source, 0).random(count)
    y = CURVES[curve](x) + noise * stream(seed, source, 1).standard_normal(count)
    return Points(np.c_[x, y])


@dataclass(frozen=True)
class Units:
    """x = start + width · u and y = level + height · v, where u spans [0, 1] and v is near ±1.

    Bases, penalties and priors are stated in u and v, so they suit data in any units.
    """

    start: float = 0.0
    width: float = 1.0
    level: float = 0.0
    height: float = 1.0

    def u(self, x: Floats) -> Floats:
        # No basis is meant for a point this far out, and its powers must stay finite.
        return np.clip(x - self.start, -1e6 * self.width, 1e6 * self.width) / self.width

    def v(self, y: Floats) -> Floats:
        return (y - self.level) / self.height

    def y(self, v: Floats) -> Floats:
        return self.level + self.height * v


class CurveSettings(SampleSettings, frozen=True):
    generator: ClassVar[frozenset[str]] = frozenset(
        {"dataset", "points", "noise", "spacing", "seed"}
    )

    dataset: Dataset = "sine"
    points: Count = 40
    noise: Noise = 0.3
    spacing: Spacing = "random"
    seed: Seed = 0

    @property
    def truth(self) -> Function | None:
        return CURVES.get(self.dataset)

    @property
    def units(self) -> Units:
        if self.dataset != "file" or self.sample is None:
            return Units()
        (x0, x1, y0, y1), points = self.sample.extent, self.sample.points
        width = (x1 - x0) * _FILLED
        level = float(points.y.mean()) if points else (y0 + y1) / 2
        return Units((x0 + x1 - width) / 2, width, level, (y1 - y0) * _FILLED / 2)

    def drawn(self) -> Sample:
        return _drawn(self.dataset, self.points, self.noise, self.spacing, self.seed)

    def loaded(self, sample: Sample) -> Self:
        return structs.replace(self, dataset="file", sample=sample)

    def settled(self, changed: Set[str]) -> Self:
        # No generator can bring back a file's points or a drawing, so they stay.
        return super().settled(changed) if self.truth or "dataset" in changed else self


@cached
def _drawn(dataset: Dataset, count: int, noise: float, spacing: Spacing, seed: int) -> Sample:
    if dataset not in CURVES:
        return Sample(Points(), EXTENT)
    return Sample(draw(dataset, count, noise, spacing, seed, "training"), EXTENT)
