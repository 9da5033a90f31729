"""Any user's text, made safe for a file: the letters that it may hold, and the fonts for them."""

import re
from collections.abc import Iterator
from functools import cache

from matplotlib.font_manager import fontManager
from matplotlib.ft2font import FT2Font

from gui.scene.fonts import FAMILY, font_file, length

_BLANKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FOREIGN_WIDTH = 1.2  # ems; no stand-in for a letter that the typeface lacks is wider


def legible(text: str) -> str:
    """One line, free of the characters that XML forbids and that no font has."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", _BLANKS.sub(" ", text))


def families(text: str, bold: bool) -> list[str]:
    """The app's typeface, any of the system's that has a letter it lacks, and a generic one."""
    lenders = (_lender(letter) for letter in text if ord(letter) not in _own(bold))
    return [FAMILY, *dict.fromkeys(filter(None, lenders)), "sans-serif"]


def lines_of(text: str, room: float, bold: bool = False) -> Iterator[str]:
    """Lines of at most `room` ems. They break at spaces, and inside a word that is too long."""
    for paragraph in text.strip().splitlines():
        line, used = "", 0.0
        for letter in legible(paragraph.rstrip()).replace(
            " | ", "\xa0|\xa0"
        ):  # E[y | x] is one word
            line, used = line + letter, used + _width(letter, bold)
            while used > room and len(line) > 1:
                head, _, tail = line.rpartition(" ")
                head, line = (head, tail) if head.strip() else (line[:-1], letter)
                yield head
                used = sum(_width(each, bold) for each in line)
        yield line


def _width(letter: str, bold: bool) -> float:
    return length(letter, bold) if ord(letter) in _own(bold) else _FOREIGN_WIDTH


@cache
def _own(bold: bool) -> frozenset[int]:
    return _letters(str(font_file(bold)))


@cache
def _letters(path: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(path).get_charmap())
    except OSError, RuntimeError:  # matplotlib's list of fonts may be out of date
        return frozenset()


@cache
def _lender(letter: str) -> str | None:
    """TrueType only: matplotlib cannot embed other outlines in a PDF as text."""
    for font in sorted(fontManager.ttflist, key=lambda font: ("Sans" not in font.name, font.name)):
        plain = font.style == "normal" and font.weight == 400 and "LastResort" not in font.fname
        if plain and font.fname.lower().endswith(".ttf") and ord(letter) in _letters(font.fname):
            return font.name
    return None
