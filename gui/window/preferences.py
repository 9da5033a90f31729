"""What the app remembers between runs. Where it cannot write, it simply forgets."""

from pathlib import Path

import msgspec
from PySide6.QtCore import QSettings, QStandardPaths


def data_folder() -> Path:
    place = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(place)) / "decision-lab"


class Preferences:
    def __init__(self, folder: Path) -> None:
        self._store = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)

    def recall[T](self, name: str, kind: type[T], default: T) -> T:
        try:
            return msgspec.json.decode(str(self._store.value(name, "")), type=kind)
        except msgspec.MsgspecError:
            return default

    def remember(self, name: str, value: object) -> None:
        self._store.setValue(name, msgspec.json.encode(value).decode())

    def folder(self) -> Path:
        """Where the last file was opened or saved."""
        return Path(self.recall("folder", str, ".")).absolute()

    def visited(self, path: Path) -> None:
        self.remember("folder", printable(str(path.absolute().parent)))


def printable(name: str) -> str:
    """A file name need not be valid Unicode."""
    return name.encode(errors="replace").decode()
