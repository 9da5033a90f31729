"""Writing a file, or a folder of them, so that it is either whole or as it was."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from model.files.system_errors import cannot_write


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only when all is on the disk."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = _draft_in(target.parent)
    try:
        _check_writable(target)
        with _synced(draft) as file:
            yield file
        _take_place(draft, target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def filling(folder: Path, names: Sequence[str]) -> Iterator[Callable[[str, bytes], None]]:
    """A way to write each of `names`. They go to `folder` at the end; other files there stay."""
    target = Path(os.path.realpath(folder))
    there = os.path.lexists(target)
    draft = _draft_in(target if there else target.parent)

    def write(name: str, content: bytes) -> None:
        with _synced(draft / name) as file:
            file.write(content)

    try:
        draft.mkdir()
        for name in names:
            _check_writable(target / name)
        yield write
        if there:
            for name in names:
                _take_place(draft / name, target / name)
        else:
            draft.rename(target)
    except OSError as error:
        culprit = Path(error.filename or "").name
        raise cannot_write(folder / culprit if culprit in names else folder, error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(6)}.part"


def _check_writable(target: Path) -> None:
    if target.exists():
        target.open("ab").close()  # renaming would ignore that the file is read-only


@contextmanager
def _synced(path: Path) -> Iterator[BinaryIO]:
    with path.open("xb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _take_place(draft: Path, target: Path) -> None:
    with suppress(OSError):  # a new file, or a disk without permissions
        shutil.copymode(target, draft)
    draft.replace(target)
