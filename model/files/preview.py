"""What was understood of a file, small enough to show, whether or not it could be loaded."""

from dataclasses import dataclass, field
from itertools import islice

from model.errors import InputError
from model.files.cells import shortened
from model.files.coordinates import has_doubts
from model.files.samples import Loaded, Reading, Source

_ROWS, _COLUMNS = 30, 200


@dataclass(frozen=True)
class ShownColumn:
    number: int
    name: str
    cells: list[str]


@dataclass(frozen=True)
class Preview:
    outcome: Loaded | InputError
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None  # None for a workbook
    rows: list[int] = field(default_factory=list)  # the first rows' numbers in the file
    columns: list[ShownColumn] = field(default_factory=list)
    chosen: tuple[int, ...] = ()
    doubtful: bool = False  # a chosen column has a number such as 1,234
    mendable: bool = False  # another sheet, column, encoding or decimal mark might load


def preview(source: Source) -> Preview:
    reading = Reading(source)
    outcome: Loaded | InputError
    try:
        outcome = reading.load()
    except InputError as error:
        outcome = _detached(error)
    file, table, chosen = reading.file, reading.table, reading.chosen
    if file is None:
        return Preview(outcome)
    if table is None:
        mendable = len(file.sheets) > 1 or file.misdecoded
        return Preview(outcome, file.sheets, file.sheet, file.encoding, mendable=mendable)
    filled = islice((c for c in table.columns if c.name or c.first_values), _COLUMNS)
    columns = [
        ShownColumn(c.number, shortened(c.name), list(map(shortened, islice(c.cells(), _ROWS))))
        for c in sorted({*filled, *chosen}, key=lambda column: column.number)
    ]
    doubtful = any(map(has_doubts, chosen[:2]))
    return Preview(
        outcome,
        file.sheets,
        file.sheet,
        file.encoding,
        table.rows[:_ROWS],
        columns,
        tuple(column.number for column in chosen),
        doubtful,
        mendable=doubtful or len(columns) > 2 or len(file.sheets) > 1,
    )


def _detached(error: InputError) -> InputError:
    """Without its tracebacks, which would keep the whole file in memory."""
    error.__context__ = None
    for value in error.values.values():
        if isinstance(value, InputError):
            _detached(value)
    return error.with_traceback(None)
