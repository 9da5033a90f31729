"""One dialog for every export: the choices at the left, and what they give at the right."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
)

from gui.export.choices import Choices, Kind
from gui.export.figures import FORMATS, panels_of
from gui.export.folders import file_names
from gui.export.jobs import Job
from gui.export.orders import SUFFIXES, DemoOrder, LessonOrder, Order
from gui.export.previews import Preview, previewing
from gui.spec.figure import Panel
from gui.spec.text import Text, tr, trn
from gui.spec.theme import THEMES
from gui.window.desk import Desk
from gui.window.dialogs import ask, choose_file, show_modal
from gui.window.export_form import KINDS, ExportForm
from gui.window.export_preview import PreviewPane
from gui.window.export_tasks import Task
from gui.window.parts import filled, plain_label

_SIZE, _FORM_WIDTH = (74, 40), 25  # ems
_PREVIEW_PIXELS = (500_000, 2_500_000)


class ExportDialog(QDialog):
    """It exports the state in which it was opened. The work goes on after it has closed."""

    def __init__(
        self,
        desk: Desk,
        choices: Choices,
        remember: Callable[[Choices], object],
        write: Callable[[Job[None], Path], object],
        copy: Callable[[], object],
    ) -> None:
        super().__init__(desk.window)
        self._desk, self._say = desk, desk.look.say
        self._remember, self._write, self._copy = remember, write, copy
        self._demo, self._state = desk.session.demo, desk.session.state
        self._document = desk.session.document
        self.setWindowTitle(self._say(tr("Export")))
        self.form, self.preview = ExportForm(desk, choices), PreviewPane(desk.look)
        self.facts, self.progress = plain_label(), QProgressBar(textVisible=False)
        self.progress.setObjectName("thin")
        self.progress.setAccessibleName(self._say(tr("Preview of the export")))
        self.copy = self._button(
            tr("Copy"), tr("Put the figure on the clipboard"), self._to_clipboard
        )
        self.save = self._button(
            tr("Save as…"), tr("Choose where to write it (Enter)"), self._choose
        )
        self.save.setDefault(True)
        leave = self._button(tr("Close"), tr("Close, and keep these choices"), self.reject)

        self.form.setMinimumWidth(
            _FORM_WIDTH * desk.look.em
        )  # the preview holds still as rows hide
        left = filled(QVBoxLayout(), self.form, None)
        right = filled(QVBoxLayout(), self.preview, self.progress, self.facts, spacing=3)
        right.setStretch(0, 1)
        body = filled(QHBoxLayout(), left, right, spacing=14)
        body.setStretch(1, 1)
        buttons = filled(QHBoxLayout(), self.copy, None, self.save, leave, spacing=8)
        filled(QVBoxLayout(self), body, buttons, margin=12, spacing=10)
        wanted = QSize(*_SIZE) * desk.look.em
        self.resize(wanted.boundedTo(desk.window.screen().availableSize() - QSize(40, 70)))

        self._listing = Task(desk.errands, self._panels(), self.form.list_panels, self._refuse)
        self._refresh()
        self.form.changed.connect(self._changed)
        self.finished.connect(self._stop)

    def order(self) -> Order:
        choices, position = self.form.choices, self._document.position
        kind = choices.kind
        options = choices.options(kind, self._demo.id, self._desk.look.language)
        if kind in ("handout", "folder"):
            shown = position.step if position else 0
            return LessonOrder(kind, options, self._document.steps, choices.format, shown)
        sweep = self.form.sweep if kind == "gif" else None
        return DemoOrder(kind, options, self._demo, self._state, sweep)

    def _button(self, text: Text, tip: Text, action: Callable[[], object]) -> QPushButton:
        button = self._desk.look.described(QPushButton(self._say(text)), text, tip)
        button.clicked.connect(lambda: action())  # noqa: PLW0108 - drops Qt's `checked`
        return button

    def _panels(self) -> Job[list[Panel]]:
        yield 0
        return panels_of(self._demo, self._state)

    def _changed(self) -> None:
        self._remember(self.form.choices)
        self._previewing.cancel()
        self._refresh()

    def _refresh(self) -> None:
        self.copy.setVisible(self.form.choices.kind in FORMATS)
        self.save.setEnabled(True)
        self._advance(0)
        shown = self.width() * self.height() * self.devicePixelRatioF() ** 2
        pixels = min(max(round(shown), _PREVIEW_PIXELS[0]), _PREVIEW_PIXELS[1])
        job = previewing(self.order(), pixels)
        self._previewing: Task[Preview] = Task(
            self._desk.errands, job, self._show, self._refuse, self._advance
        )

    def _advance(self, progress: float) -> None:
        self.progress.setValue(max(3, round(100 * progress)))

    def _show(self, preview: Preview) -> None:
        self._tell(preview.facts, preview)
        if preview.size:
            self.form.show_size(*preview.size)

    def _refuse(self, reason: Text) -> None:
        self._tell(reason, None)
        self.save.setEnabled(False)

    def _tell(self, message: Text, preview: Preview | None) -> None:
        words = self._say(message)
        self.facts.setText(words[:1].upper() + words[1:])
        self.preview.display(preview, THEMES[self.form.choices.theme])
        self.progress.setValue(0)

    def _stop(self) -> None:
        self._listing.cancel()
        self._previewing.cancel()

    def _to_clipboard(self) -> None:
        self.accept()
        self._copy()

    def _choose(self) -> None:
        kind, folder = self.form.choices.kind, self._desk.preferences.folder()
        if kind == "folder":
            chooser = QFileDialog(self, self._say(KINDS[kind]), str(folder))
            chooser.setFileMode(QFileDialog.FileMode.Directory)
            chooser.accepted.connect(lambda: self._to_folder(Path(chooser.selectedFiles()[0])))
            show_modal(chooser)
            return
        name = self._say(tr("lesson")) if kind == "handout" else self._demo.id
        start = folder / f"{name}{'-points' * (kind == 'points')}.{SUFFIXES[kind]}"
        kinds = [(self._say(KINDS[kind]), (SUFFIXES[kind],))]
        choose_file(self, self.windowTitle(), start, kinds, self._to_file, saving=True)

    def _to_file(self, path: Path) -> None:
        order, typed = self.order(), path.suffix.lower().removeprefix(".")
        if order.kind in FORMATS and typed in FORMATS:
            self._begin(replace(order, kind=cast(Kind, typed)), path)
        elif typed == SUFFIXES[order.kind]:
            self._begin(order, path)
        else:  # as in "k = 1.5", where the chooser took the end for a suffix
            path = path.with_name(f"{path.name}.{SUFFIXES[order.kind]}")
            self._begin(order, path, [path])

    def _to_folder(self, folder: Path) -> None:
        names = file_names(self._document.steps, self.form.choices.format)
        self._begin(self.order(), folder, [folder / name for name in names])

    def _begin(self, order: Order, path: Path, unasked: Sequence[Path] = ()) -> None:
        """`unasked` are files to be written that the chooser has not asked about."""

        def begin() -> None:
            self._desk.preferences.visited(path)
            self.accept()
            self._write(order.writing(path), path)

        if count := sum(map(os.path.exists, unasked)):
            question = trn(
                "{n} file of the same name is already there. Replace it?",
                "{n} files of the same names are already there. Replace them?",
                count,
            )
            ask(self, self._desk.look, question, [(tr("Replace"), begin), (tr("Cancel"), None)])
        else:
            begin()
