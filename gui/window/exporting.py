"""The current figure or the lesson -> a file or the clipboard."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication, QImage

from gui.export.choices import Choices
from gui.export.figures import FORMATS, rendering, suffix_of, writing
from gui.export.jobs import Job
from gui.export.options import MOST_PIXELS, Options
from gui.spec.text import Text, tr
from gui.window.desk import Desk
from gui.window.dialogs import show_modal
from gui.window.export_progress import ExportProgress
from gui.window.export_tasks import Task
from gui.window.preferences import printable

_PREFERENCE = "export"


class Exporting:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.choices = desk.preferences.recall(_PREFERENCE, Choices, Choices())
        self.running: dict[ExportProgress, Task[Any]] = {}
        desk.canvas.view.resized.connect(self._arrange)

    def open_dialog(self) -> None:
        from gui.window.export_dialog import ExportDialog  # noqa: PLC0415 - not at start-up

        show_modal(ExportDialog(self._desk, self.choices, self._remember, self.write, self.copy))

    def to_file(self, path: Path) -> None:
        """The figure, with the remembered choices, in the format that the name ends in."""
        demo, state, options = self._desk.session.demo, self._desk.session.state, self._options()

        def job() -> Job[None]:
            yield from writing(rendering(demo, state, options, suffix_of(path, FORMATS)), path)

        self.write(job(), path)

    def write(self, job: Job[None], path: Path) -> None:
        name, banner = printable(path.name), self._desk.banner
        self._start(
            job,
            tr("Writing {name}", name=name),
            lambda _: banner.tell(tr("Saved {name}", name=name)),
        )

    def copy(self) -> None:
        demo, state, options = self._desk.session.demo, self._desk.session.state, self._options()
        # The remembered resolution may be one that was meant for a PDF.
        dpi = options.sized_for(panels=99).within(MOST_PIXELS // 2).dpi

        def job() -> Job[QImage]:
            return QImage.fromData(
                (yield from rendering(demo, state, replace(options, dpi=dpi), "png"))
            )

        def copied(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._desk.banner.tell(tr("The figure is on the clipboard"))

        self._start(job(), tr("Copying the figure"), copied)

    def close(self) -> None:
        """The window is closing."""
        for strip in list(self.running):
            self._end(strip).cancel()

    def _options(self) -> Options:
        return self.choices.options("png", self._desk.session.demo.id, self._desk.look.language)

    def _remember(self, choices: Choices) -> None:
        self.choices = choices
        self._desk.preferences.remember(_PREFERENCE, choices)

    def _start[T](self, job: Job[T], what: Text, then: Callable[[T], object]) -> None:
        desk = self._desk

        def done(outcome: T) -> None:
            self._end(strip)
            then(outcome)

        def failed(reason: Text) -> None:
            self._end(strip)
            desk.banner.warn(tr("Not exported: {reason}", reason=reason))

        def cancel() -> None:
            self._end(strip).cancel(too_late=then)
            desk.banner.tell(tr("The export was cancelled"))

        strip = ExportProgress(desk.look, desk.canvas.view, what, cancel)
        self.running[strip] = Task(desk.errands, job, done, failed, strip.advance)
        self._arrange()

    def _end(self, strip: ExportProgress) -> Task[Any]:
        task = self.running.pop(strip)
        strip.hide()
        strip.deleteLater()
        self._arrange()
        return task

    def _arrange(self) -> None:
        for row, strip in enumerate(self.running):
            strip.place(row, self._desk.canvas.view.width())
