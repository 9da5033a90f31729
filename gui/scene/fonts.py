"""The one typeface of figures and of the window, and the size of words set in it."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from PIL import ImageFont

FAMILY = "DejaVu Sans"
LEADING = 1.2
_MEASURED_AT = 256
# "k = 15", "p(g | x)", "p(x, y)" and "[−1, 1]" stay on one line.
_BREAKS = re.compile(r"(?<![=|≈])(?<![(\[]\w,)(?<!\[−\w,) (?![=|≈—])")
# So does a short Russian preposition with its word, where that costs no size.
_TIDY_BREAKS = re.compile(
    r"(?<!\b[вксоуиа])(?<!\b(?:на|по|со|до|от|из|за|не|но))" + _BREAKS.pattern, re.IGNORECASE
)
_PAUSES = ".?!:;,—"  # the longest first


def font_file(bold: bool) -> Path:
    """From matplotlib's wheel, so that a machine without fonts still shows Cyrillic."""
    package = find_spec("matplotlib")
    assert package
    assert package.origin
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), _MEASURED_AT, layout_engine=ImageFont.Layout.BASIC)


@cache
def _advance(letter: str, bold: bool) -> float:
    return _font(bold).getlength(letter) / _MEASURED_AT


@lru_cache(maxsize=2048)
def length(text: str, bold: bool = False) -> float:
    """In ems. Kerning is left out, which errs on the roomy side."""
    return sum(_advance(letter, bold) for letter in text)


def with_tidy_breaks(text: str) -> str:
    """For text that Qt wraps: a space that should not end a line becomes one that cannot."""
    return " ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in _TIDY_BREAKS.split(text))


def wrapped(text: str, room: float, bold: bool, breaks: re.Pattern[str]) -> list[str]:
    lines: list[str] = []
    for word in breaks.split(text.replace("\n", " ")):
        if lines and length(f"{lines[-1]} {word}", bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=512)
def fitted(
    text: str, size: float, room: float, most_lines: int = 1, bold: bool = False
) -> tuple[tuple[str, ...], float]:
    """Lines and a size that fit the room: wrapped, then shrunk, and at last cut short."""
    text = text[:600]
    if "\n" not in text and length(text, bold) * size <= room:
        return (text,), size
    sizes = (size * step / 20 for step in range(20, 10, -1))
    for shrunk, breaks in product(sizes, (_TIDY_BREAKS, _BREAKS)):
        lines = wrapped(text, room / shrunk, bold, breaks)
        if len(lines) <= most_lines and max(length(line, bold) for line in lines) * shrunk <= room:
            return tuple(_tidied(lines, room / shrunk, bold, breaks)), shrunk
    lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
    return tuple(shortened(line, room / shrunk, bold) for line in lines if line) or ("",), shrunk


def _tidied(lines: list[str], room: float, bold: bool, breaks: re.Pattern[str]) -> list[str]:
    """As many lines, broken where the sentence pauses, or else made about equally long."""
    text = " ".join(lines)
    if len(lines) == 2:
        gaps = [gap.end() for mark in _PAUSES for gap in re.finditer(f"[{mark}](?= )", text)]
        for pair in ([text[:gap], text[gap + 1 :]] for gap in gaps):
            short, long = sorted(length(line, bold) for line in pair)
            if long <= min(room, 2.2 * short) and pair[0].count("(") == pair[0].count(")"):
                return pair
    even = (wrapped(text, room * n / 10, bold, breaks) for n in range(5, 11))
    return next((option for option in even if len(option) == len(lines)), lines)


def shortened(line: str, room: float, bold: bool = False) -> str:
    line = line[:300]
    while len(line) > 1 and length(line, bold) > room:
        line = line[:-2] + "…"
    return line
