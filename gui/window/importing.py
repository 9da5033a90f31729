"""A user's table -> the demo that suits it. The reader and its dialog load on first use."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from gui.spec.tables import left_out
from gui.spec.text import Text, explain, joined, tr
from gui.window.desk import Desk
from gui.window.dialogs import show_modal
from model.errors import InputError
from model.files.source import Loaded, Source

if TYPE_CHECKING:
    from model.files.preview import Preview

TABLE_SUFFIXES = ("csv", "tsv", "txt", "tab", "dat", "xlsx", "xls", "ods")


class Importing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def open(self, path: Path, *, preview: bool) -> None:
        source = Source(path)
        if preview:
            self._ask(source)
        else:
            self._desk.errands.run(lambda: _read(source), lambda seen: self._take(source, seen))

    def paste(self, data: QMimeData) -> None:
        """Cells from a spreadsheet, pasted or dropped."""
        if (text := data.text()).strip():
            self._ask(Source(Path(self._desk.look.say(tr("Pasted cells"))), pasted=text))
        else:
            self._desk.banner.tell(tr("There are no cells to paste; copy them from a table first"))

    def _take(self, source: Source, seen: Preview) -> None:
        if not isinstance(seen.outcome, InputError):
            self._show(seen.outcome)
        elif seen.mendable:
            self._ask(source)
        else:
            self._desk.banner.warn(explain(seen.outcome))

    def _ask(self, source: Source) -> None:
        from gui.window.import_dialog import ImportDialog  # noqa: PLC0415

        show_modal(ImportDialog(self._desk, source, _read, self._show))

    def _show(self, loaded: Loaded) -> None:
        self._desk.session.load_sample(loaded.sample, labelled=loaded.labelled)
        notes: list[Text] = [left_out(loaded.skipped)] if loaded.skipped else []
        if loaded.guessed:
            notes.append(tr("showing the columns {columns}", columns=", ".join(loaded.guessed)))
        if loaded.skipped:
            self._desk.banner.remark(joined("; ", *notes))
        elif notes:
            self._desk.banner.tell(notes[0])
        else:
            self._desk.banner.clear()


def _read(source: Source) -> Preview:
    """On the second thread, where the reader's slow import holds nothing up."""
    from model.files.preview import preview  # noqa: PLC0415

    return preview(source)
