"""The preview of a table, with the choices that mend a wrong guess. A clean file needs Enter."""

import codecs
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gui.spec.text import Text, explain, symbols, tr, verbatim
from gui.window.desk import Desk
from gui.window.dialogs import choose_file
from gui.window.import_sheet import Sheet, summary
from gui.window.importing import TABLE_SUFFIXES
from gui.window.look import as_caption
from gui.window.parts import filled, pane, plain_label
from model.errors import InputError
from model.files.cells import shortened
from model.files.source import Loaded, Source

if TYPE_CHECKING:
    from model.files.preview import Preview

Options = Sequence[tuple[Text, object]]

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "koi8-r": "KOI8-R",
    "cp866": "DOS 866",
    "mac-cyrillic": "Mac Cyrillic",
    "mac-roman": "Mac Roman",
}
_MARKS: Options = (
    (tr("as the table suggests"), None),
    (tr("point: 1.5"), "."),
    (tr("comma: 1,5"), ","),
)


class ImportDialog(QDialog):
    def __init__(
        self,
        desk: Desk,
        source: Source,
        read: Callable[[Source], Preview],
        take: Callable[[Loaded], object],
    ) -> None:
        """`read` runs on the second thread, after each choice. `take` gets what is accepted."""
        super().__init__(desk.window)
        self._desk, self._say, self._source = desk, desk.look.say, source
        self._read, self._take = read, take
        self._loaded: Loaded | None = None
        self._chosen: tuple[int, ...] = ()
        self._busy = self._entered = self._closed = False
        self._fields: dict[QWidget, QWidget] = {}
        self.setWindowTitle(f"{source.data.name} — Decision Lab")

        self.x_column = self._menu(tr("Horizontal"), tr("The column for the horizontal axis"))
        self.y_column = self._menu(tr("Vertical"), tr("The column for the vertical axis"))
        self.class_column = self._menu(
            tr("Class column"), tr("With a class the points are classified; without, fitted")
        )
        self.sheet = self._menu(tr("Sheet"), tr("Which sheet of the workbook to read"))
        self.encoding = self._menu(tr("Encoding"), tr("Change it if the letters look wrong"))
        self.decimal = self._menu(tr("Decimal mark"), tr("How to read a number such as 1,234"))
        self.test = self._button(tr("Test file"), tr("A second table, to measure the error on"))
        self._add_field(self.test, tr("Test file"))
        self.cells = self._desk.look.described(
            Sheet(desk.look.theme), tr("First rows"), tr("The first rows, chosen columns first")
        )
        self.status = self._desk.look.described(
            plain_label(), tr("What was read"), tr("What the table gives with these choices")
        )
        self.ok = self._button(tr("Open"), tr("Show these points; Undo brings the old ones back"))
        self.cancel = self._button(tr("Cancel"), tr("Leave everything as it is"))
        self.ok.setDefault(True)
        self._arrange()

        for menu in (self.x_column, self.y_column, self.class_column):
            menu.activated.connect(self._choose_columns)
        self.sheet.activated.connect(
            lambda: self._change(sheet=self.sheet.currentData(), columns=())
        )
        self.encoding.activated.connect(lambda: self._change(encoding=self.encoding.currentData()))
        self.decimal.activated.connect(lambda: self._change(decimal=self.decimal.currentData()))
        self.test.clicked.connect(self._toggle_test)
        self.ok.clicked.connect(self.accept)
        self.cancel.clicked.connect(self.reject)
        self._tell(tr("Reading the table…"))
        self._change()

    def accept(self) -> None:
        """Enter during a reading counts once the reading has succeeded."""
        self._entered = self._busy
        if self._loaded and not self._busy:
            super().accept()
            self._take(self._loaded)

    def done(self, result: int) -> None:
        self._closed = True
        super().done(result)

    def _button(self, name: Text, tip: Text) -> QPushButton:
        button = QPushButton(self._say(name), autoDefault=False)
        return self._desk.look.described(button, name, tip)

    def _menu(self, name: Text, tip: Text) -> QComboBox:
        menu = self._desk.look.described(QComboBox(), name, tip)
        menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._add_field(menu, name)
        return menu

    def _add_field(self, control: QWidget, name: Text) -> None:
        field = self._fields[control] = pane()
        label = plain_label("quiet", wrap=False)
        label.setText(self._say(name))
        filled(QVBoxLayout(field), label, control, spacing=2)

    def _arrange(self) -> None:
        em = self._desk.window.fontMetrics().height()
        grid = QGridLayout()
        grid.setSpacing(em // 2)
        # A file has sheets or an encoding, never both, so the two share a place.
        for field, place in zip(self._fields.values(), (0, 1, 2, 3, 3, 5, 4), strict=True):
            grid.addWidget(field, *divmod(place, 3))
            grid.setColumnStretch(place % 3, 1)
            field.hide()
        buttons = filled(QHBoxLayout(), None, self.ok, self.cancel, spacing=em // 2)
        self.status.setMargin(em // 3)
        column = filled(
            QVBoxLayout(self), grid, self.cells, self.status, buttons, margin=em, spacing=em // 2
        )
        column.setStretch(1, 1)
        self.resize(
            min(46 * em, self._desk.window.width()), min(34 * em, self._desk.window.height())
        )
        self.ok.setFocus()

    def _choose_columns(self) -> None:
        menus = self.x_column, self.y_column, self.class_column
        chosen = [menu.currentData() for menu in menus]
        # Taking the other axis's column swaps the two.
        if chosen[0] == chosen[1] and len(self._chosen) > 1:
            chosen[:2] = self._chosen[1], self._chosen[0]
        self._change(columns=tuple(number for number in chosen if number is not None))

    def _toggle_test(self) -> None:
        if self._source.test:
            self._change(test=None)
            return
        kinds = [(self._say(tr("Tables")), TABLE_SUFFIXES), (self._say(tr("All files")), ("",))]
        title, folder = self._say(tr("Test file")), self._desk.preferences.folder()
        choose_file(self, title, folder, kinds, self.use_test_file)

    def use_test_file(self, path: Path) -> None:
        self._change(test=path)
        self.ok.setFocus()

    def _change(self, **choices: Any) -> None:
        self._source = source = replace(self._source, **choices)
        self._entered = False
        self.ok.setEnabled(True)
        if not self._busy:
            self._start(source)

    def _start(self, source: Source) -> None:
        def arrived(answer: Preview | Text) -> None:
            self._busy = False
            if self._closed:
                return
            if source is not self._source:
                self._start(self._source)
            elif isinstance(answer, Text):
                self._settle(answer)
            else:
                self._display(answer)

        read, self._busy = self._read, True
        self._desk.errands.run(lambda: read(source), arrived, arrived)

    def _display(self, seen: Preview) -> None:
        source, self._chosen = self._source, seen.chosen
        columns = [(verbatim(c.name or str(c.number)), c.number) for c in seen.columns]
        x, y, label, *_ = *(seen.chosen or source.columns), None, None, None
        several = columns if len(columns) > 1 else []
        self._offer(self.x_column, several, x)
        self._offer(self.y_column, several, y)
        classes = [(tr("none: regression"), None), *columns] if len(columns) > 2 else []
        self._offer(self.class_column, classes, label)
        self._offer(self.sheet, [(verbatim(name), name) for name in seen.sheets], seen.sheet)
        encoding = seen.encoding if source.pasted is None else None
        encodings = [(verbatim(title), name) for name, title in _ENCODINGS.items()]
        current = encoding and codecs.lookup(encoding).name.removesuffix("-sig")
        self._offer(self.encoding, encodings if encoding else [], current)
        self._offer(self.decimal, _MARKS if seen.doubtful or source.decimal else [], source.decimal)
        test = tr("Choose…")
        if source.test:
            test = symbols("✕  {name}", name=shortened(source.test.name)[:24])
        self.test.setText(as_caption(self._say(test)))
        self._fields[self.test].setVisible(bool(several or source.test))
        self.cells.display(seen)
        outcome = seen.outcome
        self._settle(explain(outcome) if isinstance(outcome, InputError) else outcome)

    def _offer(self, menu: QComboBox, options: Options, current: object) -> None:
        menu.clear()
        for text, value in options:
            menu.addItem(self._say(text), value)
        values = [value for _, value in options]
        menu.setCurrentIndex(values.index(current) if current in values else -1)
        self._fields[menu].setVisible(bool(options))

    def _settle(self, outcome: Loaded | Text) -> None:
        self._loaded = outcome if isinstance(outcome, Loaded) else None
        self.ok.setEnabled(self._loaded is not None)
        if isinstance(outcome, Loaded):
            self._tell(summary(outcome))
        else:
            self._tell(outcome, warning=True)
        if self._entered:
            self.accept()

    def _tell(self, message: Text, *, warning: bool = False) -> None:
        self.status.setText(self._say(message))
        self.status.setAccessibleDescription(self.status.text())
        self.status.setObjectName("banner" if warning else "")
        self.status.style().polish(self.status)
