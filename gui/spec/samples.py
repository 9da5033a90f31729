"""How a sample is named and drawn, in any demo."""

import numpy as np

from gui.spec.figure import Dots
from gui.spec.text import Text, symbols, tr, verbatim
from gui.spec.theme import CLASS_ROLES
from model.core.sample import Sample

_COLOR_NAMES = (tr("blue"), tr("red"), tr("green"), tr("pink"), tr("yellow"))


def class_names(sample: Sample) -> list[Text]:
    if sample.class_names:
        return [verbatim(name) for name in sample.class_names]
    names = [*_COLOR_NAMES, *(symbols("{n}", n=n) for n in (6, 7, 8))]
    return names[: sample.classes]


def axis_names(sample: Sample, usual: tuple[str, str]) -> tuple[Text, Text]:
    first, second = sample.axis_names or usual
    return verbatim(first), verbatim(second)


def dot_size(count: int) -> float:
    """Dots shrink as they grow many."""
    return float(np.clip((200 / max(count, 1)) ** 0.27, 0.3, 1.25))


def class_dots(sample: Sample) -> list[Dots]:
    points, size = sample.points, dot_size(len(sample.points))
    dots = []
    for label, name in enumerate(class_names(sample)):
        x, y = points.xy[points.labels == label].T
        role = CLASS_ROLES[label]
        dots.append(Dots(f"class {label}", role, (x, y), label=name, size=size, off_scale=False))
    return dots
