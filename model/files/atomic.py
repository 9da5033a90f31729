"""Writing a file so that it is either whole or as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from model.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only when all is on the disk."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if target.exists():
            target.open("ab").close()  # renaming would ignore that the file is read-only
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file, or a disk without permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(
            "cannot write {path}: {reason}", path=str(path), reason=error.strerror
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
