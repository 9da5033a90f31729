"""XLSX, XLS and ODS to cells."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from model.errors import InputError
from model.files.cells import MAX_MEGABYTES, SHEET, Cells, Row
from model.files.numbers import beyond_doubt

_MAX_AREA = 10_000_000  # the library keeps 32 bytes for every cell between the corners
_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*>')


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _explained():
            if data.startswith(b"PK"):
                _check_unpacked(zipfile.ZipFile(io.BytesIO(data)))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)

    def cells(self, name: str) -> Cells:
        with _explained():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        _check_area(sheet.height * sheet.width)
        return Cells(_rows(sheet), SHEET)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise InputError("the workbook has a password; save a copy without one") from None
    except BaseException as error:  # a panic in the library is no Exception
        raise InputError(
            "the workbook is damaged, or is no workbook ({reason})", reason=str(error)[:80]
        ) from None


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * 1_000_000:
        raise InputError(
            "unpacked, the workbook is over the limit of {size} MB", size=MAX_MEGABYTES
        )
    for part in archive.infolist():
        # Read to its end, a part that is larger than it says fails its checksum.
        content = archive.read(part)
        if not part.filename.startswith("xl/worksheets/"):
            continue
        corner = _CORNER.search(content[:4096])
        if corner is None or _column_number(corner[1]) * int(corner[2]) > _MAX_AREA:
            # The stated corner may be that of mere formatting.
            letters, last_row = {b"A"}, 0
            for cell in _FILLED.finditer(content):
                letters.add(cell[1])
                last_row = max(last_row, int(cell[2]))
            _check_area(max(map(_column_number, letters)) * last_row)


def _check_area(cells: int) -> None:
    if cells > _MAX_AREA:
        raise InputError(
            "a sheet spans more than the limit of {limit:,} cells; delete those far from the table",
            limit=_MAX_AREA,
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    # The library gives the empty rows above the cells, but not the empty columns beside them.
    margin = [""] * sheet.start[1]
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):
            yield number, margin + [_text(cell) for cell in row]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return beyond_doubt(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    return (cell.value if isinstance(cell, CellError) else str(cell)).replace("\0", "")
