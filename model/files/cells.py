"""What a text file and a workbook have in common: numbered rows of cells, and the limits."""

from collections.abc import Iterator
from dataclasses import dataclass

from model.core.points import MAX_POINTS
from model.errors import InputError

MAX_MEGABYTES = 50
MAX_COLUMNS = 16_384  # a spreadsheet's own width
MAX_LINES = 2_000_000  # empty ones included
HEAD = 300  # rows enough to tell how a file is laid out

# Not case-blind: Na is sodium.
MISSING = frozenset(
    {"", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "<NA>", "#N/A", "#Н/Д", "#NV", "Н/Д", "н/д"}
)
ALIGNED = " "  # as a delimiter: any run of spaces
SHEET = ""  # as a delimiter: the cells come from a workbook

Row = tuple[int, list[str]]  # its number in the file, from 1, and its cells


@dataclass(frozen=True)
class Cells:
    rows: Iterator[Row]  # read as they are asked for, so that a limit stops the work
    delimiter: str


def too_many_rows() -> InputError:
    return InputError("the table is over the limit of {limit:,} rows", limit=MAX_POINTS)


def is_sheet_error(cell: str) -> bool:
    """Such as #DIV/0! or #NAME?"""
    return cell.startswith("#") and cell.endswith(("!", "?")) and cell.isupper()


def is_comment(first_cell: str) -> bool:
    """Cells such as #N/A, #12 and #ff0000 are values."""
    return first_cell.lstrip().startswith(("# ", "##", "#\t", "// ", "% ", "```"))


def name_key(name: str) -> str:
    """Names that differ only in spaces or letter case are the same name."""
    return " ".join(name.replace(",", ", ").split()).casefold()


def shortened(cell: str) -> str:
    """For a message of one line."""
    text = " ".join(cell[:200].split())
    return text if len(text) <= 40 else text[:39] + "…"
