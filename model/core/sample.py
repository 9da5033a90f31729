"""A data set with all that is known about it, and the settings of demos that hold one."""

from collections.abc import Set
from typing import Annotated, ClassVar, Self

import msgspec
import numpy as np
from msgspec import Meta, structs

from model.arrays import Floats
from model.core.grid import Rect
from model.core.mixture import MAX_MEANS, Mixture
from model.core.points import MAX_CLASSES, Points
from model.settings import Settings

MARGIN = 0.06  # around a file's points, as a share of their range


class Sample(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    points: Points
    extent: Rect  # fixed when the sample is made, so that axes hold still under editing
    classes: Annotated[int, Meta(ge=1, le=MAX_CLASSES)] = 1
    class_names: tuple[str, ...] = ()  # from a file; generated classes go by their colours
    axis_names: tuple[str, str] | None = None
    truth: Mixture | None = None
    test: Points | None = None

    def __post_init__(self) -> None:
        x0, x1, y0, y1 = self.extent
        if not (0 < x1 - x0 < np.inf and 0 < y1 - y0 < np.inf):
            raise ValueError("`extent` must rise along both axes")
        if self.class_names and len(self.class_names) != self.classes:
            raise ValueError("`class_names` must name each class")
        if self.truth and not 0 < len(self.truth.means) <= MAX_MEANS:
            raise ValueError(f"`truth` must have 1 to {MAX_MEANS} means")
        for points in (self.points, self.test, self.truth and self.truth.means):
            if points and points.labels.max() >= self.classes:
                raise ValueError("a point's class must be below `classes`")


def extent_of(xy: Floats, margin: float = MARGIN) -> Rect:
    """The bounding box with a margin. An axis with a single value still gets a length."""
    low, high = xy.min(axis=0), xy.max(axis=0)
    flat = high - low <= 1e-12 * np.abs(high)
    pad = np.where(flat, np.maximum(1.0, 0.01 * np.abs(high)), margin * (high - low))
    (x0, y0), (x1, y1) = (low - pad).tolist(), (high + pad).tolist()
    return x0, x1, y0, y1


class SampleSettings(Settings, frozen=True):
    """Settings with points. `sample` is None until they are edited, loaded or saved."""

    # What the demo reads from files: "data", and perhaps "test" and "means".
    files: ClassVar[tuple[str, ...]] = ("data",)
    labelled: ClassVar[bool] = False
    # Changing one of these draws the points afresh.
    generator: ClassVar[frozenset[str]] = frozenset()

    sample: Sample | None = None

    def drawn(self) -> Sample:
        """The sample that the generator settings give."""
        raise NotImplementedError

    def loaded(self, sample: Sample) -> Self:
        """These settings on a user's file."""
        return structs.replace(self, sample=sample)

    def current(self) -> Sample:
        return self.sample or self.drawn()

    def with_points(self, points: Points) -> Self:
        """A hand edit: the truth and everything else about the sample stay."""
        sample = self.current()
        if points == sample.points:
            return self
        return structs.replace(self, sample=structs.replace(sample, points=points))

    def settled(self, changed: Set[str]) -> Self:
        return structs.replace(self, sample=None) if changed & self.generator else self

    def recalling(self, earlier: Self) -> Self:
        same = all(getattr(self, name) == getattr(earlier, name) for name in self.generator)
        return structs.replace(self, sample=self.sample or earlier.sample) if same else self

    def stored(self) -> Self:
        return structs.replace(self, sample=self.current())
