"""Starting the window, once it is known that Qt can."""

from pathlib import Path

from gui.spec.text import Language
from gui.window.display import check_display
from model.errors import InputError


def launch(file: str | None, language: Language | None) -> int:
    if file not in (None, "lecture") and not Path(file).exists():
        raise InputError("“{name}” is neither a file nor a command (see --help)", name=file)
    check_display()
    from gui.window.application import run  # noqa: PLC0415 - this import is what may fail

    return run(file, language)
