"""XLSX, XLS and ODS to cells."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from model.errors import InputError
from model.files.cells import SHEET, Cells, Row
from model.files.numbers import beyond_doubt
from model.files.workbook_limits import check_area, check_zipped


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _explained():
            if data.startswith(b"PK"):
                check_zipped(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)

    def cells(self, name: str) -> Cells:
        with _explained():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        check_area(sheet.height * sheet.width)  # XLS is not measured beforehand
        return Cells(_rows(sheet), SHEET)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError, KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in the library is no Exception
        # Given bytes, the library fails alike for a password and for damage.
        raise InputError(
            "the workbook has a password, is damaged, or is no workbook ({reason})",
            reason=str(error)[:80],
        ) from None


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
