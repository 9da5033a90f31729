"""From a user's tables to a Sample."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from model.core.mixture import Mixture
from model.core.points import Points
from model.core.sample import Sample, extent_of
from model.errors import InputError


@dataclass(frozen=True)
class Source:
    """Which files to read, and how."""

    data: Path
    test: Path | None = None
    means: Path | None = None
    columns: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Loaded:
    sample: Sample
    labelled: bool
    skipped: int = 0  # rows left out for an empty cell


def load(source: Source, labelled: bool | None = None) -> Loaded:
    """Read a sample: with classes, without them, or (None) as the table suggests."""
    header, rows = _read(source.data, source.columns)
    labelled = len(header) > 2 if labelled is None else labelled
    names = tuple(sorted({row[2] for row in rows})) if labelled else ()

    def points(rows: list[list[str]]) -> Points:
        try:
            xy = np.array([row[:2] for row in rows], dtype=float)
            return Points(xy, [names.index(row[2]) for row in rows] if labelled else 0)
        except (ValueError, IndexError) as error:
            raise InputError("cannot read {path}: {reason}", path="", reason=str(error)) from None

    data = points(rows)
    truth = Mixture(points(_read(source.means, ())[1]), 0.2) if source.means else None
    test = points(_read(source.test, source.columns)[1]) if source.test else None
    axes = header[0], header[1]
    return Loaded(
        Sample(data, extent_of(data.xy), len(names) or 1, names, axes, truth, test), labelled
    )


def _read(path: Path, columns: tuple[str, ...]) -> tuple[list[str], list[list[str]]]:
    try:
        header, *rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
        chosen = [int(c) - 1 if c.isdigit() else header.index(c) for c in columns]
        chosen = chosen or list(range(len(header)))
        return [header[i] for i in chosen], [[row[i] for i in chosen] for row in rows]
    except (OSError, ValueError, IndexError) as error:
        raise InputError(
            "cannot read {path}: {reason}", path=str(path), reason=str(error)
        ) from None
