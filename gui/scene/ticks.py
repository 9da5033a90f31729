"""Round values along an axis, as many as have room for their labels."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from gui.scene.fonts import length
from gui.spec.figure import Axis
from gui.spec.frame import Scale
from gui.spec.text import Language, format_number, power_of_ten

Tick = tuple[float, str]


def ticks(axis: Axis, scale: Scale, size: float, language: Language, across: bool) -> list[Tick]:
    """Places on the page and their labels. `across` is a horizontal axis."""
    given = None if axis.ticks is None else tuple(axis.ticks)
    return _ticks(replace(axis, ticks=given), scale, size, language, across)


@lru_cache(maxsize=128)
def _ticks(axis: Axis, scale: Scale, size: float, language: Language, across: bool) -> list[Tick]:
    low, high = sorted((scale.low, scale.high))
    room = abs(scale.end - scale.start) / size
    options: Iterator[list[Tick]]
    if axis.ticks is not None:
        given = [(value, text.say(language)) for value, text in axis.ticks]
        options = (given[::every] for every in range(1, len(given) + 2))
    elif axis.log and high > 4 * low:
        options = _logarithmic(axis, low, high, language)
    else:
        options = _linear(axis, low, high, room / (3.2 if across else 2.8), language)
    slack = 1e-9 * (low if axis.log else high - low)
    for option in options:
        inside = [
            (v, label) for v, label in option if low - slack <= v <= high * (1 + 1e-12) + slack
        ]
        places = scale.to_page([value for value, _ in inside]).tolist()
        placed = [(place, label) for place, (_, label) in zip(places, inside, strict=True)]
        if all(
            abs(b - a) >= size * ((length(first) + length(second)) / 2 + 0.7 if across else 1.5)
            for (a, first), (b, second) in pairwise(placed)
        ):
            return placed
    return []


def _linear(
    axis: Axis, low: float, high: float, most: float, language: Language
) -> Iterator[list[Tick]]:
    finest = (high - low) / min(max(most, 4.2), 9)
    if axis.whole:
        finest = max(finest, 1)
    first = math.floor(math.log10(finest))
    for power in range(first, first + 3):
        for step in (10.0**power * factor for factor in (1, 2, 5)):
            if step >= finest * (1 - 1e-9):
                counts = range(math.floor(low / step), math.ceil(high / step) + 1)
                largest = max(abs(low), abs(high))
                yield [(n * step, _label(axis, n * step, power, largest, language)) for n in counts]


def _label(axis: Axis, value: float, power: int, largest: float, language: Language) -> str:
    if axis.percent:
        return format_number(value, f".{max(0, -power - 2)}%", language)
    if value == 0:
        return "0"
    if 1e-4 < largest < 1e8:
        grouping = "," if largest >= 1e4 else ""
        return format_number(value, f"{grouping}.{max(0, -power)}f", language)
    digits = max(0, math.floor(math.log10(abs(value)) + 1e-9) - power)
    return format_number(value, f".{digits}e", language)


def _logarithmic(axis: Axis, low: float, high: float, language: Language) -> Iterator[list[Tick]]:
    powers = range(math.floor(math.log10(low)), min(math.ceil(math.log10(high)), 307) + 1)

    def tick(factor: int, power: int) -> Tick:
        value = factor * 10.0**power
        if low >= 5e-5 and high < 2e5:
            return value, _label(axis, value, power, value, language)
        return value, (f"{factor}·" if factor > 1 else "") + power_of_ten(power)

    if len(powers) <= 5:
        for factors in ((1, 2, 5), (1, 3)):
            usable = [power for power in powers if power >= 0 or not axis.whole]
            yield [tick(factor, power) for power in usable for factor in factors]
    for every in (1, 2, 3, 5, 10, 20, 50, 100, 200):
        if len(powers) <= 12 * every:
            yield [tick(1, power) for power in powers if power % every == 0]
