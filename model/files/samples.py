"""From a user's tables to a Sample."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from model.core.mixture import MAX_MEANS, Mixture
from model.core.points import Points
from model.core.sample import Sample, extent_of
from model.errors import InputError
from model.files.cells import MAX_MEGABYTES
from model.files.classes import ABSENT, class_labels
from model.files.columns import choose_columns, data_columns, matching_columns
from model.files.coordinates import coordinates
from model.files.reading import read_bytes
from model.files.source import Loaded, Source
from model.files.table import Column, Table
from model.files.table_file import TableFile

__all__ = ["Loaded", "Reading", "Source", "load"]

_VARIANCE = 0.2  # the lecture's


class Reading:
    """One attempt. After a failure it still holds what was understood, for a preview to show."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.file: TableFile | None = None
        self.table: Table | None = None
        self.chosen: list[Column] = []
        self._skipped = 0

    def load(self, labelled: bool | None = None) -> Loaded:
        source = self.source
        data = self._data()
        with _naming(source.data):
            self.file = TableFile(data, source.encoding if source.pasted is None else "utf-8")
            self.table = table = self.file.table(source.sheet)
            self.chosen = chosen = choose_columns(table, source.columns, labelled)
            points, names = self._points(table, chosen, None)
        test = self._companion(source.test, names, same_layout=True) if source.test else None
        truth = self._truth(source.means, names) if source.means else None
        extent = extent_of(np.vstack([points.xy, truth.means.xy]) if truth else points.xy)
        x, y = chosen[:2]
        axes = (x.name or x.title, y.name or y.title) if x.name or y.name else None
        sample = Sample(points, extent, len(names) or 1, names, axes, truth, test)
        guessed = not source.columns and len(data_columns(table)) > len(chosen)
        titles = tuple(column.title for column in chosen) if guessed else ()
        return Loaded(sample, bool(names), self._skipped, titles)

    def _data(self) -> bytes:
        if self.source.pasted is None:
            return read_bytes(self.source.data, MAX_MEGABYTES)
        data = self.source.pasted.encode(errors="replace")
        if len(data) > MAX_MEGABYTES * 1_000_000:
            name = self.source.data.name
            raise InputError("{path} is over the limit of {size} MB", path=name, size=MAX_MEGABYTES)
        return data

    def _points(
        self, table: Table, columns: Sequence[Column], known: Sequence[str] | None
    ) -> tuple[Points, tuple[str, ...]]:
        xy = np.column_stack([coordinates(table, c, self.source.decimal) for c in columns[:2]])
        keep = ~np.isnan(xy.sum(axis=1))
        labels, names = np.zeros(len(xy), dtype=np.intp), tuple[str, ...]()
        if len(columns) > 2:
            labels, names = class_labels(table, columns[2], keep, known)
            keep = labels != ABSENT
        if not keep.any():
            titles = ", ".join(column.title for column in columns)
            raise InputError("no row has all of the columns {columns} filled", columns=titles)
        self._skipped += int((~keep).sum())
        return Points(xy[keep], labels[keep]), names

    def _companion(self, path: Path, names: tuple[str, ...], *, same_layout: bool) -> Points:
        """A second file's points, in the training file's columns and classes."""
        assert self.table
        source, data = self.source, read_bytes(path, MAX_MEGABYTES)
        with _naming(path):
            file = TableFile(data, source.encoding)
            table = file.table(file.sheet_named(source.sheet) if source.sheet else None)
            columns = matching_columns(table, self.table, self.chosen, same_layout=same_layout)
            return self._points(table, columns, names)[0]

    def _truth(self, path: Path, names: tuple[str, ...]) -> Mixture:
        means = self._companion(path, names, same_layout=False)
        with _naming(path):
            if len(means) > MAX_MEANS:
                raise InputError("the table is over the limit of {limit} means", limit=MAX_MEANS)
            for label, name in enumerate(names):
                if label not in means.labels:
                    raise InputError("there is no mean for class “{name}”", name=name)
        return Mixture(means, _VARIANCE)


def load(source: Source, labelled: bool | None = None) -> Loaded:
    """Read a sample: with classes, without them, or (None) as the table suggests."""
    return Reading(source).load(labelled)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("{file}: {reason}", file=path.name, reason=error) from None
