"""A column as classes. 1, +1 and 1.000 are one class, and so are "Cat" and " cat"."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from model.arrays import Bools, Ints
from model.core.points import MAX_CLASSES
from model.errors import InputError
from model.files.cells import MISSING, is_sheet_error, name_key, shortened
from model.files.csv_writer import unguarded
from model.files.numbers import unpack, value_of
from model.files.table import Column, Table

Key = tuple[bool, float, str]  # numbers sort before words
ABSENT = -1


def class_key(cell: str) -> Key:
    name = _spelling(cell)
    value = value_of(name)
    return (True, 0.0, name_key(name)) if value is None else (False, value, "")


def class_keys(column: Column) -> set[Key] | None:
    """None if there are more than the limit."""
    seen: set[str] = set()
    keys: set[Key] = set()
    for chunk in column.chunks:
        for cell in set(unpack(chunk)) - seen:
            seen.add(cell)
            if cell.strip() not in MISSING:
                keys.add(class_key(cell))
            if len(keys) > MAX_CLASSES:
                return None
    return keys


def class_labels(
    table: Table, column: Column, usable: Bools, known: Sequence[str] | None = None
) -> tuple[Ints, tuple[str, ...]]:
    """Each row's class, or ABSENT, and the classes' names: `known`, or those found, sorted."""
    cells = [cell if use else "" for cell, use in zip(column.cells(), usable.tolist(), strict=True)]
    names = {class_key(name): name for name in known or ()}
    spellings: dict[Key, Counter[str]] = {}
    keys: dict[str, Key] = {}
    for cell, count in Counter(cells).items():
        if cell.strip() in MISSING:
            continue
        key = keys[cell] = class_key(cell)
        spellings.setdefault(key, Counter())[_spelling(cell)] += count
        if reason := _objection(cell, key, len(spellings), names if known else None):
            raise table.error_at(column, cells.index(cell), reason)
    if known is None:
        names = {key: _class_name(key, spellings[key]) for key in sorted(spellings)}
    label_of = {cell: list(names).index(key) for cell, key in keys.items()}
    labels = np.array([label_of.get(cell, ABSENT) for cell in cells], dtype=np.intp)
    return labels, tuple(names.values())


def _spelling(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(unguarded(cell.strip()).split()))


def _class_name(key: Key, spellings: Counter[str]) -> str:
    word, value, _ = key
    return spellings.most_common(1)[0][0] if word else repr(value + 0.0).removesuffix(".0")


def _objection(cell: str, key: Key, count: int, known: dict[Key, str] | None) -> InputError | None:
    name = shortened(cell)
    if is_sheet_error(cell.strip()):
        return InputError("“{cell}” is a spreadsheet's error, not a class", cell=name)
    if known is not None and key not in known:
        return InputError(
            "the training data have no class “{cell}”, only {known}",
            cell=name,
            known=", ".join(map(shortened, known.values())),
        )
    if count > MAX_CLASSES:
        return InputError(
            "“{cell}” is one class over the limit of {limit} classes", cell=name, limit=MAX_CLASSES
        )
    return None
