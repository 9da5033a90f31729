"""Tables as CSV that a spreadsheet opens safely and the app reads back exactly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from model.core.sample import Sample

Cell = str | float | int | None

# A spreadsheet would run such text as a formula, or swallow its first character.
_RISKY = ("=", "+", "-", "@", "\t", "'")
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def table_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the mark that Excel needs, commas, and every digit of each number."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_written, header))
    writer.writerows(map(_written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def points_csv(sample: Sample, class_names: Sequence[str], axis_names: Sequence[str]) -> bytes:
    """The training points, with a class column unless `class_names` is empty."""
    points = sample.points
    header, columns = list(axis_names), [points.x.tolist(), points.y.tolist()]
    if class_names:
        header.append("class")
        columns.append([class_names[label] for label in points.labels.tolist()])
    return table_csv(header, zip(*columns, strict=True))


def unguarded(cell: str) -> str:
    """The text that was given to `table_csv`. Other apostrophes, as in 'tis, stay."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_RISKY) else cell


def _written(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if cell.startswith(_RISKY) and not _NUMBER.fullmatch(cell) else cell
    if isinstance(cell, float):
        return repr(float(cell))  # numpy's floats are floats, with a repr of their own
    return "" if cell is None else str(cell)
