"""Bytes to lines of text."""

import io
from collections.abc import Iterator

import chardet

from model.core.points import MAX_POINTS
from model.errors import InputError
from model.files.cells import MAX_LINES, too_many_rows

# Left to choose among all encodings, detectors misjudge tables, which have few letters.
_USUAL = ("utf-8", "utf-8-sig", "utf-16", "cp1251", "cp1252")
_LONGEST_LINE = 40 * MAX_POINTS  # x and y may be two rows


def guess_encoding(data: bytes) -> str:
    found = chardet.detect(
        data, include_encodings=_USUAL, max_bytes=len(data) + 1, compat_names=False
    )
    if found["encoding"] is None:
        raise InputError("this is neither a text table nor an XLSX, XLS or ODS workbook")
    return found["encoding"]


def text_lines(data: bytes, encoding: str) -> Iterator[str]:
    """Decoded as they are asked for; may raise UnicodeError. Any line end becomes a newline."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError, ValueError:
        raise InputError("there is no encoding “{name}”", name=encoding) from None
    for count, line in enumerate(text):
        if count > MAX_LINES or len(line) > _LONGEST_LINE:
            raise too_many_rows()
        if "\0" in line:
            raise UnicodeError
        yield line if count else line.lstrip("\N{BYTE ORDER MARK}")
