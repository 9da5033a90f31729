"""Which columns are the two coordinates, and which the class."""

from collections.abc import Sequence
from itertools import islice

from model.errors import InputError
from model.files.cells import name_key, shortened
from model.files.classes import class_keys
from model.files.heading import CLASS_NAMES
from model.files.table import Column, Table

_INDEX_NAMES = {
    "",
    "unnamed: 0",
    "index",
    "id",
    "rownames",
    "row",
    "#",
    "№",
    "№ п/п",
    "no.",
    "номер",
}
_AXIS_NAMES = (("x1", "x2"), ("x₁", "x₂"), ("x", "y"))
_ASIDE = {"meta", "m", "ignore", "i", "weight", "w"}  # Orange's flags


def choose_columns(table: Table, asked: Sequence[str | int], labelled: bool | None) -> list[Column]:
    """Two columns, or three. An int is a place in the file; a string is a name or a number."""
    if not asked:
        return _guess(table, labelled)
    chosen = [_asked_for(table, name) for name in _rejoined(table, asked)]
    if labelled and len(chosen) != 3:
        raise InputError("name three columns: x1,x2,class")
    if len(chosen) != 2 and labelled is False:
        raise InputError("name two columns: x,y")
    if len(chosen) not in (2, 3):
        raise InputError("name two columns, x,y, or three, x1,x2,class")
    for column in chosen:
        if chosen.count(column) > 1:
            raise InputError("column {column} is chosen twice", column=column.title)
    return chosen


def matching_columns(
    table: Table, training: Table, chosen: Sequence[Column], *, same_layout: bool
) -> list[Column]:
    """The columns of a second file that answer to those chosen in the training file."""
    found = [_named(table, column.name) for column in chosen]
    if all(len(each) == 1 for each in found):
        return [each[0] for each in found]
    usable = data_columns(table)
    if all(len(each) == 1 for each in found[:2]):
        axes = [each[0] for each in found[:2]]
        if len(rest := [column for column in usable if column not in axes]) == 1:
            return axes + rest
    # Names on both sides that agree in part mean other quantities, not other words for the same.
    compared = table.named and training.named
    if not (compared and any(found[:2])):
        alike = len(table.columns) == len(training.columns) and not table.transposed
        if same_layout and alike and not (compared and len(usable) > len(chosen)):
            return [table.columns[training.columns.index(column)] for column in chosen]
        if len(usable) <= len(chosen) or not (same_layout or compared):
            return _guess(table, labelled=len(chosen) == 3)
    absent = next(column for column, each in zip(chosen, found, strict=True) if len(each) != 1)
    raise _no_column(table, absent.title)


def data_columns(table: Table) -> list[Column]:
    """All but the empty columns and the rows' names or numbers."""
    columns = [c for c in table.columns if c.first_values and not _ASIDE & set(c.flag.split())]
    while len(columns) > 2 and _is_index(table, columns):
        del columns[0]
    return columns


def _is_index(table: Table, columns: list[Column]) -> bool:
    first = columns[0]
    values = [cell.strip() for cell in first.first_values]
    counts = any(values == [str(n) for n in range(s, s + len(values))] for s in (0, 1))
    if not table.named:
        return counts and len(columns) > 3
    fractions = first.numeric and not all(map(str.isdigit, values))
    named_so = name_key(first.name) in _INDEX_NAMES and not fractions
    # Exported points have three columns and no index, whatever the first is called.
    if len(columns) == 3 and first.name and name_key(columns[2].name) in CLASS_NAMES:
        return False
    return named_so or (counts and len(columns) > 3 and first.name in ("X", "n", "N"))


def _guess(table: Table, labelled: bool | None) -> list[Column]:
    columns = data_columns(table)
    if len(columns) < 2:
        raise InputError("the table needs two columns of numbers")
    label = _class_column(columns, declared_only=labelled is False)
    others = [column for column in columns if column is not label]
    axes = _axes(others)
    if labelled and label is None:
        label = next((column for column in others if column not in axes), None)
        if label is None:
            raise InputError("the table needs a third column, with the classes")
    return [*axes, label] if label and labelled is not False else axes


def _axes(columns: list[Column]) -> list[Column]:
    by_name = {name_key(column.name): column for column in reversed(columns)}
    for first, second in _AXIS_NAMES:
        if first in by_name and second in by_name:
            pair = [by_name[first], by_name[second]]
            if all(column.numeric for column in pair):
                return pair
    numeric = list(islice((column for column in columns if column.numeric), 2))
    # Short of numbers, take what there is: its first cell then explains the trouble.
    spare = [column for column in columns if column not in numeric][: 2 - len(numeric)]
    return sorted(numeric + spare, key=lambda column: column.number)


def _class_column(columns: list[Column], *, declared_only: bool) -> Column | None:
    if len(columns) < 3:
        return None
    numeric = list(islice((column for column in columns if column.numeric), 3))
    ranked = []
    for column in columns if len(columns) < 200 else columns[:100] + columns[-100:]:
        flagged = bool({"class", "c"} & set(column.flag.split()))
        declared = flagged or name_key(column.name) in CLASS_NAMES
        keys = class_keys(column) if declared or not declared_only else None
        if keys is None:
            # Words under such a name are classes, though too many; numbers may be a response.
            if declared and (not column.numeric or name_key(column.name) in ("class", "класс")):
                ranked.append(((0, 0, 0, 0), column))
            continue
        whole = all(value % 1 == 0 for _, value, _ in keys)
        repeats = 1 < len(keys) < len(column.first_values) or keys == {
            (False, v, "") for v in (0, 1)
        }
        plausible = whole and (repeats or not column.numeric)
        if declared or (plausible and sum(other is not column for other in numeric) > 1):
            rank = 2 * flagged + declared, len(keys) > 1, not column.numeric, column is columns[2]
            ranked.append((rank, column))
    return max(ranked, key=lambda pair: pair[0], default=(None, None))[1]


def _named(table: Table, name: str) -> list[Column]:
    exact = [column for column in table.columns if name and column.name == name]
    return exact or [c for c in table.columns if name and name_key(c.name) == name_key(name)]


def _rejoined(table: Table, asked: Sequence[str | int]) -> list[str | int]:
    """A list that was split at commas may have cut a name such as "length, mm" in two."""
    names: list[str | int] = []
    for part in asked:
        if names and isinstance(part, str) and _named(table, whole := f"{names[-1]},{part}"):
            names[-1] = whole
        else:
            names.append(part)
    return names


def _asked_for(table: Table, name: str | int) -> Column:
    found = _named(table, name) if isinstance(name, str) else []
    if len(found) > 1:
        raise InputError("several columns are named “{name}”; give its number", name=name)
    places = [c.number for c in table.columns]
    if table.transposed and isinstance(name, str):
        places = list(range(1, len(places) + 1))
    found = found or [c for c, n in zip(table.columns, places, strict=True) if str(n) == str(name)]
    if not found:
        raise _no_column(table, str(name))
    return found[0]


def _no_column(table: Table, name: str) -> InputError:
    titles = [column.title for column in table.columns if column.name or column.first_values]
    known = ", ".join(titles[:12]) + ", …" * (len(titles) > 12)
    return InputError(
        "there is no column “{name}” among {known}", name=shortened(name), known=known
    )
