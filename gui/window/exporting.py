"""The current figure -> a file or the clipboard."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage

from gui.export.figures import FORMATS, Options, export_figure, rendered
from gui.spec.text import tr
from gui.window.desk import Desk
from gui.window.dialogs import choose_file


class Exporting:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def _options(self) -> Options:
        return Options(theme=self._desk.look.theme.name, language=self._desk.look.language)

    def open_dialog(self) -> None:
        desk = self._desk
        start = desk.preferences.folder() / desk.session.demo.id
        kinds = [(suffix.upper(), (suffix,)) for suffix in FORMATS]
        choose_file(
            desk.window, desk.look.say(tr("Export")), start, kinds, self.to_file, saving=True
        )

    def to_file(self, path: Path) -> None:
        desk, demo, state, options = (
            self._desk,
            self._desk.session.demo,
            self._desk.session.state,
            self._options(),
        )
        desk.errands.run(
            lambda: export_figure(demo, state, options, path),
            lambda _: desk.banner.tell(tr("Saved {name}", name=path.name)),
        )

    def copy(self) -> None:
        desk, demo, state, options = (
            self._desk,
            self._desk.session.demo,
            self._desk.session.state,
            self._options(),
        )

        def copied(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            desk.banner.tell(tr("The figure is on the clipboard"))

        desk.errands.run(lambda: QImage.fromData(rendered(demo, state, options, "png")), copied)

    def close(self) -> None:
        """The window is closing."""
