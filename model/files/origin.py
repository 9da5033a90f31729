"""The file that a lesson came from, as it was when it was last read or written."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec


class Origin(msgspec.Struct, frozen=True):
    name: bytes  # a file's name need not be valid Unicode
    stamp: tuple[int, int] | None

    @classmethod
    def of(cls, path: Path) -> Origin:
        stamp = None
        with suppress(OSError):
            facts = path.stat()
            stamp = facts.st_mtime_ns, facts.st_size
        return cls(bytes(path.absolute()), stamp)

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.name))

    def overtaken(self) -> bool:
        """Whether someone else has written the file since, so that saving would lose their work."""
        return Origin.of(self.path).stamp not in (None, self.stamp)
