"""A file's bytes to its table. What it is, text or workbook, is told by content, not by name."""

from typing import TYPE_CHECKING

from model.errors import InputError
from model.files.cells import name_key
from model.files.decoding import guess_encoding, text_lines
from model.files.table import Table, find_table
from model.files.text_cells import text_cells

if TYPE_CHECKING:
    from model.files.workbook import Workbook

_WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class TableFile:
    """`sheets`, `sheet` and `encoding` say how it was read, even if no table is found."""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        self._data = data
        self._book: Workbook | None = None
        self.sheets: tuple[str, ...] = ()
        self.sheet: str | None = None
        self.encoding: str | None = None
        self.misdecoded = False
        if data.startswith(_WORKBOOK_SIGNS):
            from model.files import workbook  # noqa: PLC0415 - most files are text

            self._book = workbook.Workbook(data)
            self.sheets = self._book.sheets
        else:
            self.encoding = encoding or guess_encoding(data)

    def sheet_named(self, name: str) -> str | None:
        alike = [sheet for sheet in self.sheets if name_key(sheet) == name_key(name)]
        return name if name in self.sheets else next(iter(alike), None)

    def table(self, sheet: str | None) -> Table:
        """Of a workbook: on the sheet named, or else on the first that has one."""
        if self._book:
            table = self._on_sheet(self._book, sheet)
        elif sheet is not None:
            raise InputError("a text table has no sheets")
        else:
            table = self._in_text()
        if table is None:
            raise InputError("there are no rows of numbers")
        return table

    def _in_text(self) -> Table | None:
        assert self.encoding
        try:
            return find_table(text_cells(text_lines(self._data, self.encoding)))
        except UnicodeError:
            self.misdecoded = True
            raise InputError(
                "the text is not in {name}; choose its encoding (--encoding)", name=self.encoding
            ) from None

    def _on_sheet(self, book: Workbook, name: str | None) -> Table | None:
        sheets = self.sheets
        if name is not None:
            if (found := self.sheet_named(name)) is None:
                raise InputError(
                    "there is no sheet “{name}” among {known}", name=name, known=", ".join(sheets)
                )
            sheets = (found,)
        first: tuple[str, Table] | None = None
        for self.sheet in sheets:
            if table := find_table(book.cells(self.sheet)):
                if sum(column.numeric for column in table.columns[:200]) > 1:
                    return table
                first = first or (self.sheet, table)
        if first is None:
            return None
        self.sheet, table = first  # its cells will explain the trouble
        return table
