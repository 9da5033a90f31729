"""A user's table -> the demo that suits it."""

from pathlib import Path

from PySide6.QtCore import QMimeData

from gui.window.desk import Desk
from model.files.samples import Loaded, Source, load

TABLE_SUFFIXES = ("csv", "tsv", "txt", "tab", "dat", "xlsx", "xls", "ods")


class Importing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def open(self, path: Path, *, preview: bool) -> None:
        self._desk.errands.run(lambda: load(Source(path)), self._show)

    def paste(self, data: QMimeData) -> None:
        """Cells from a spreadsheet, pasted or dropped."""

    def _show(self, loaded: Loaded) -> None:
        self._desk.session.load_sample(loaded.sample, labelled=loaded.labelled)
