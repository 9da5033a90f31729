"""Measuring a workbook before the library loads it: short of memory, that ends the process."""

import io
import re
import zipfile
from collections.abc import Iterator

from model.errors import InputError
from model.files.cells import MAX_MEGABYTES

_MAX_AREA = 10_000_000  # the library keeps 32 bytes for every cell between the corners
# A range only: programs that write row by row state "A1", whatever follows.
_XLSX_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_XLSX_FILLED = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*>')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?(table(?:-row|-cell)?)(?![-\w])([^>]*)>")
_ODS_REPEATS = re.compile(rb"-repeated=.(\d+)")
_ODS_FILLED = re.compile(rb"office:[a-z-]*value|table:formula")


def check_zipped(data: bytes) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * 1_000_000:
        raise InputError(
            "unpacked, the workbook is over the limit of {size} MB", size=MAX_MEGABYTES
        )
    for part in archive.infolist():
        # Read to its end, a part that is larger than it says fails its checksum.
        content = archive.read(part)
        if part.filename.startswith("xl/worksheets/"):
            check_area(_xlsx_area(content))
        elif part.filename == "content.xml":
            check_area(max(_ods_areas(content), default=0))


def check_area(cells: int) -> None:
    if cells > _MAX_AREA:
        raise InputError(
            "a sheet spans more than the limit of {limit:,} cells; delete those far from the table",
            limit=_MAX_AREA,
        )


def _xlsx_area(sheet: bytes) -> int:
    corner = _XLSX_CORNER.search(sheet[:4096])
    if corner and (stated := _column_number(corner[1]) * int(corner[2])) <= _MAX_AREA:
        return stated
    # The stated corner may be that of mere formatting.
    letters, last_row = {b"A"}, 0
    for cell in _XLSX_FILLED.finditer(sheet):
        letters.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    return max(map(_column_number, letters)) * last_row


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_areas(content: bytes) -> Iterator[int]:
    """A sheet's area so far, at each filled cell. The empty runs that end a sheet cost nothing."""
    row = column = width = 0
    for tag in _ODS_TAG.finditer(content):
        name, attributes = tag.groups()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if name == b"table":
            row = width = 0
        elif name == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if _ODS_FILLED.search(attributes):
                width = max(width, column)
                yield row * width
