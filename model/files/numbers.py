"""Cells to numbers, whichever marks they use for fractions and thousands.

Cells come packed in one string, each between two NULs, so that one pass of a pattern serves
thousands. Most numbers show their own marks: 1,5 and 1.234,5 and 1 234.5. Only a *doubtful* one,
such as 1,234 or 12.500, depends on the rest of the table.
"""

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from model.arrays import Floats
from model.files.cells import MISSING
from model.files.source import Mark

OTHER: dict[Mark, Mark] = {".": ",", ",": "."}

_START = r"\0\s*[-+−–]?"
_END = r"\s*(?=\0)"
_LEAD = r"[1-9]\d{0,2}"
_GAP = "[ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’]"
_SPACED = re.compile(rf"{_START}{_LEAD}(?:{_GAP}\d{{3}})+(?:[.,]\d*)?{_END}")
_WHOLE = re.compile(rf"{_START}\d+{_END}")
# Each is keyed by the mark that stands in it: for _GROUPED, the one between thousands.
_DOUBTFUL = {m: re.compile(rf"{_START}{_LEAD}[{m}]\d{{3}}{_END}") for m in OTHER}
_GROUPED = {
    m: re.compile(
        rf"{_START}{_LEAD}[{m}]\d{{3}}(?:(?:[{m}]\d{{3}})*[{o}]\d*|(?:[{m}]\d{{3}})+){_END}"
    )
    for m, o in OTHER.items()
}
_FRACTION = {
    m: re.compile(
        rf"{_START}(?!{_LEAD}[{m}]\d{{3}}{_END})\d*(?:{_GAP}\d{{3}})*[{m}]\d+(?:[eE][-+]?\d+)?{_END}"
    )
    for m in OTHER
}


def pack(cells: Iterable[str]) -> str:
    return "\0" + "\0".join(cells) + "\0"


def unpack(packed: str) -> list[str]:
    return packed[1:-1].split("\0")


def parse(packed: str, thousands: Iterable[Mark] = ()) -> Floats:
    """NaN for a missing cell, and infinity for one that is no finite number.

    `thousands` are the marks that stand for thousands in doubtful cells.
    """
    cells = unpack(_plain(packed, thousands))
    try:
        values = np.array([math.nan if cell in MISSING else float(cell) for cell in cells])
    except ValueError:
        return np.array([_value(cell) for cell in cells])
    for index in np.flatnonzero(np.isnan(values)):
        values[index] = _value(cells[index])
    return values


def value_of(cell: str) -> float | None:
    """A single cell's number, if it is one. A doubtful mark is taken for the decimal one."""
    if not any(map(str.isdigit, cell)):
        return None
    value = _value(_plain(f"\0{cell}\0", ())[1:-1])
    return value if math.isfinite(value) else None


def is_number(cell: str) -> bool:
    return value_of(cell) is not None


def first_doubtful(chunks: Sequence[str], mark: Mark) -> int | None:
    """The index of the first cell in which `mark` could mean either."""
    for count, chunk in enumerate(chunks):
        if mark in chunk and (found := _DOUBTFUL[mark].search(chunk)):
            before = sum(earlier.count("\0") - 1 for earlier in chunks[:count])
            return before + chunk.count("\0", 0, found.start())
    return None


def shows_fractions(chunks: Sequence[str], mark: Mark) -> bool:
    return any(mark in chunk and _FRACTION[mark].search(chunk) for chunk in chunks)


def shows_thousands(chunks: Sequence[str], mark: Mark) -> bool:
    return any(mark in chunk and _GROUPED[mark].search(chunk) for chunk in chunks)


def shows_whole_numbers(chunks: Sequence[str]) -> bool:
    return any(_WHOLE.search(chunk) for chunk in chunks)


def beyond_doubt(value: float) -> str:
    """A number that is known exactly, written so that it can be read in one way only."""
    text = repr(value).removesuffix(".0")
    return f"{text}0" if text[-4:-3] == "." and _DOUBTFUL["."].match(f"\0{text}\0") else text


def _plain(packed: str, thousands: Iterable[Mark]) -> str:
    """The cells as `float` reads them. What is no number stays no number."""
    for mark in thousands:
        packed = _without(mark, _DOUBTFUL[mark], packed)
    if " " in packed or "'" in packed or not packed.isascii():
        packed = _SPACED.sub(lambda found: re.sub(_GAP, "", found[0]), packed)
        packed = packed.replace("−", "-").replace("–", "-")
    for mark in OTHER:
        if mark in packed:
            packed = _without(mark, _GROUPED[mark], packed)
    return packed.replace(",", ".").replace("_", "?")  # `float` would take 1_0 for ten


def _without(mark: str, pattern: re.Pattern[str], packed: str) -> str:
    return pattern.sub(lambda found: found[0].replace(mark, ""), packed)


def _value(cell: str) -> float:
    if cell.strip() in MISSING:
        return math.nan
    try:
        value = float(cell)
    except ValueError:
        return math.inf
    return math.inf if math.isnan(value) else value
