"""A column as coordinates. A cell that could be read in two ways is never guessed at."""

import numpy as np

from model.arrays import Floats
from model.core.points import MAX_MAGNITUDE
from model.errors import InputError
from model.files import numbers
from model.files.cells import SHEET, shortened
from model.files.numbers import OTHER
from model.files.source import Mark
from model.files.table import Column, Table

_WITNESSES = 20  # other columns that are asked which mark the file uses


def coordinates(table: Table, column: Column, decimal: Mark | None) -> Floats:
    """One value for each row; NaN where the cell is empty or NA."""
    thousands = []
    for mark in OTHER:
        index = numbers.first_doubtful(column.chunks, mark)
        if index is not None:
            meant = decimal or _decimal_mark(table, column, mark)
            if meant is None:
                raise table.error_at(column, index, _doubt(column.cell(index), mark))
            thousands += [mark] * (meant != mark)
    values = np.concatenate([numbers.parse(chunk, thousands) for chunk in column.chunks])
    wrong = np.flatnonzero(np.abs(values) > MAX_MAGNITUDE)
    if len(wrong):
        index = int(wrong[0])
        cell = shortened(column.cell(index))
        reason = InputError(
            "“{cell}” is not a number; correct it or leave the cell empty", cell=cell
        )
        if np.isfinite(values[index]):
            reason = InputError(
                "{cell} is beyond the limit of ±{limit}", cell=cell, limit=f"{MAX_MAGNITUDE:g}"
            )
        raise table.error_at(column, index, reason)
    return values


def has_doubts(column: Column) -> bool:
    """Whether the choice of a decimal mark would change any number."""
    return any(numbers.first_doubtful(column.chunks, mark) is not None for mark in OTHER)


def _doubt(cell: str, mark: Mark) -> InputError:
    return InputError(
        "“{cell}” may be {whole} or a fraction; choose the decimal mark (--decimal point or comma)",
        cell=cell,
        whole=cell.replace(mark, ""),
    )


def _decimal_mark(table: Table, column: Column, doubtful: Mark) -> Mark | None:
    """By the column's other cells, or else by the other columns, or else by the delimiter."""
    shown = _marks_shown(table, [column])
    if shown == {OTHER[doubtful]} and not numbers.shows_thousands(column.chunks, doubtful):
        return None  # 2.345 among 1,5 and 3,25 is as likely a slip as two thousand
    shown = shown or _marks_shown(table, [c for c in table.columns[:_WITNESSES] if c.numeric])
    if shown:
        return shown.pop() if len(shown) == 1 else None
    if table.delimiter == ";":  # spreadsheets write semicolons because the comma is taken
        return "," if doubtful == "," else None
    if doubtful == ",":
        return None
    # 950 beside 1.200 hints at thousands.
    return "." if table.delimiter == "," or not numbers.shows_whole_numbers(column.chunks) else None


def _marks_shown(table: Table, columns: list[Column]) -> set[Mark]:
    """The decimal marks that some cell proves. A workbook's own numbers prove nothing of text."""
    chunks = [chunk for column in columns for chunk in column.chunks]
    return {
        mark
        for mark, other in OTHER.items()
        if ((table.delimiter, mark) != (SHEET, ".") and numbers.shows_fractions(chunks, mark))
        or numbers.shows_thousands(chunks, other)
    }
