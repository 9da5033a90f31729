"""Rows of cells to a table of named columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, zip_longest

from model.core.points import MAX_POINTS
from model.errors import InputError
from model.files.cells import (
    ALIGNED,
    HEAD,
    MAX_COLUMNS,
    MISSING,
    Cells,
    Row,
    is_comment,
    shortened,
    too_many_rows,
)
from model.files.csv_writer import unguarded
from model.files.heading import Heading, find_heading, uneven
from model.files.numbers import is_number, pack, unpack

_CHUNK = 20_000  # cells at a time: no step holds the interpreter for long


@dataclass(eq=False)
class Column:
    number: int  # its place in the file, from 1
    name: str = ""
    flag: str = ""
    chunks: list[str] = field(default_factory=list)  # packed, they take a tenth of the memory

    @property
    def title(self) -> str:
        return shortened(self.name) or str(self.number)

    def cells(self) -> Iterator[str]:
        return chain.from_iterable(unpack(chunk) for chunk in self.chunks)

    def cell(self, index: int) -> str:
        return next(islice(self.cells(), index, None)).strip()

    @cached_property
    def first_values(self) -> list[str]:
        return list(islice((cell for cell in self.cells() if cell.strip() not in MISSING), 40))

    @cached_property
    def numeric(self) -> bool:
        """Most cells are numbers. The others are slips, to be reported."""
        return 2 * sum(map(is_number, self.first_values)) >= len(self.first_values) > 0


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    rows: list[int]  # each row's number in the file
    delimiter: str
    transposed: bool = False  # the file has a row for each column

    @property
    def named(self) -> bool:
        return any(column.name for column in self.columns)

    def error_at(self, column: Column, index: int, reason: InputError) -> InputError:
        row, place = self.rows[index], str(column.number)
        if self.transposed:
            row, place = column.number, str(self.rows[index])
        elif column.name:
            place += f" ({column.title})"
        return InputError(
            "row {row}, column {column}: {reason}", row=row, column=place, reason=reason
        )


def find_table(cells: Cells) -> Table | None:
    """None if there is no row of numbers."""
    filled = (row for row in cells.rows if "".join(row[1]).strip())
    head = [(n, _stripped(row)) for n, row in islice(filled, HEAD)]
    if sideways := _transposed(head, cells.delimiter):
        return _from_rows_as_columns(sideways, cells.delimiter)
    if any(len(row) > MAX_COLUMNS for _, row in head):
        raise InputError("the table is over the limit of {limit:,} columns", limit=MAX_COLUMNS)
    heading = find_heading(head, cells.delimiter)
    if heading is None:
        return None
    names = chain(heading.names, [""] * heading.width)
    flags = chain(heading.flags or (), [""] * heading.width)
    columns = [Column(n + 1, _name(next(names)), next(flags)) for n in range(heading.width)]
    body = _even(chain(head[heading.start :], filled), heading, cells.delimiter)
    return Table(columns, _fill(columns, body), cells.delimiter)


def _stripped(row: list[str]) -> list[str]:
    if len(row) > MAX_POINTS + 2:
        raise too_many_rows()
    return [cell.strip() for cell in row]


def _name(cell: str) -> str:
    return " ".join(unguarded(cell).split())


def _even(rows: Iterable[Row], heading: Heading, delimiter: str) -> Iterator[Row]:
    """The rows of data, all of one width."""
    width, orange = heading.width, heading.flags is not None
    for number, cells in rows:
        if len(cells) != width or cells[0][:1] in "#%/`":
            if is_comment(cells[0]) or (len(cells) == 1 and cells[0].strip() == "#"):
                continue
            # Among spaces there is no telling which cell is absent.
            if "".join(cells[width:]).strip() or (delimiter == ALIGNED and len(cells) < width):
                raise uneven(number, len(cells), width)
            cells[:] = (cells + [""] * width)[:width]
        yield number, ["" if cell == "?" else cell for cell in cells] if orange else cells


def _fill(columns: list[Column], rows: Iterator[Row]) -> list[int]:
    numbers: list[int] = []
    while chunk := list(islice(rows, max(20, _CHUNK // len(columns)))):
        numbers += [number for number, _ in chunk]
        if len(numbers) > MAX_POINTS:
            raise too_many_rows()
        for column, cells in zip(
            columns, zip(*(row for _, row in chunk), strict=True), strict=True
        ):
            column.chunks.append(pack(cells))
    return numbers


def _transposed(head: list[Row], delimiter: str) -> list[Row] | None:
    """x and y as two long rows, perhaps with a name before each and a row of classes below."""
    rows = [row for row in head if not is_comment(row[1][0]) and sum(map(bool, row[1])) > 2]
    if rows and not any(map(is_number, rows[0][1][:50])):
        # A title in words, unless it is as wide as the rows: then it is their header.
        rows = rows[1:] if len(rows[0][1]) < len(rows[-1][1]) - 1 else []
    if len(rows) not in (2, 3) or rows != [r for r in head if r[0] >= rows[0][0]]:
        return None
    x, y = ([cell for cell in row[:50] if cell not in MISSING] for _, row in rows[:2])
    if min(len(x), len(y)) < 3 or any(any(map(is_number, r)) for _, r in head[: -len(rows)][-1:]):
        return None
    named = not (is_number(x[0]) or is_number(y[0])) and x[0] != y[0]
    count = min(sum(map(is_number, row[named:])) for row in (x, y))
    clean = [all(map(is_number, row[named:])) for row in (x, y)]
    if len(rows) == 3 or not any(clean) or (count < 3 and not all(clean)):
        return rows if count > 8 else None
    count = min(len(x), len(y)) - named
    # Two rows of three numbers are two points if the last numbers look like classes.
    classes = all(row[-1].lstrip("+-").rstrip("0").rstrip(".,") in ("", "1", "2") for row in (x, y))
    above = next((r for n, r in head if n == rows[0][0] - 1 and not is_comment(r[0])), [])
    headed = len(above) == len(x) - 1 if delimiter == ALIGNED else sum(map(bool, above)) > 1
    return rows if not headed and (count > 3 or (count == 3 and (named or not classes))) else None


def _from_rows_as_columns(rows: list[Row], delimiter: str) -> Table:
    if delimiter == ALIGNED:
        for number, row in rows:
            if len(row) != len(rows[0][1]):
                raise uneven(number, len(row), len(rows[0][1]))
    turned = zip_longest(*(row for _, row in rows), fillvalue="")
    points = [(place, list(cells)) for place, cells in enumerate(turned, 1) if any(cells)]
    named = all(cell not in MISSING and not is_number(cell) for cell in points[0][1][:2])
    names = points.pop(0)[1] if named else [""] * len(rows)
    columns = [Column(row[0], _name(name)) for row, name in zip(rows, names, strict=True)]
    return Table(columns, _fill(columns, iter(points)), delimiter, transposed=True)
