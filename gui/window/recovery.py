"""Autosave. Each running copy has its own file and holds a lock beside it while it lives."""

import secrets
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Protocol

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer

from gui.demos.lessons import open_lesson, save_document
from gui.spec.text import Text, tr
from gui.window.desk import Desk
from gui.window.dialogs import Action, ask
from model.document import Document
from model.files.atomic import replacing
from model.files.origin import Origin

DELAY = 1500  # ms from a change to its autosave


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its owner's death frees it, however long the lecture
    return lock


class Keeper(Protocol):
    """Whoever knows what has been saved, and where."""

    origin: Origin | None

    def unsaved(self) -> bool: ...

    def restore(self, document: Document, origin: Origin | None, then: Action) -> None: ...


class Recovery(QObject):
    def __init__(self, desk: Desk, folder: Path, keeper: Keeper) -> None:
        super().__init__()
        self._desk, self._folder, self._keeper = desk, folder, keeper
        self._path = folder / f"{secrets.token_hex(8)}.json"
        self._lock = _lock_for(self._path)
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self.save)
        desk.session.changed.connect(self.schedule)

    def schedule(self) -> None:
        if not self._timer.isActive():  # a long drag must not put it off
            self._timer.start()

    def save(self) -> None:
        document = self._desk.session.document if self._keeper.unsaved() else None
        write = partial(self._write, document, self._keeper.origin)
        self._desk.errands.run(write, failed=self._unavailable)

    def _write(self, document: Document | None, origin: Origin | None = None) -> None:
        if document is None:
            _remove(self._path)
            return
        with suppress(OSError):  # saving then says why
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        save_document(document, self._path)
        with replacing(self._path.with_suffix(".origin")) as file:
            file.write(msgspec.json.encode(origin))

    def _unavailable(self, reason: Text) -> None:
        if not self._warned:
            self._warned = True
            self._desk.banner.tell(tr("Autosave is not working: {reason}", reason=reason))

    def close(self, *, keep: bool) -> None:
        """`keep` is for an exit that the user was not asked about, such as logging out."""
        self._timer.stop()
        if keep:
            self.save()
        else:
            self._desk.errands.run(lambda: self._write(None))
        self._desk.errands.run(self._lock.unlock)

    def offer(self) -> None:
        """Offer back the latest work that a copy left behind."""
        found: list[tuple[float, Path]] = []
        with suppress(OSError):
            found = sorted((path.stat().st_mtime, path) for path in self._folder.glob("*.json"))
        for time, path in reversed(found):
            if path != self._path and (lock := _lock_for(path)).tryLock(0):
                self._ask(path, lock, datetime.fromtimestamp(time))
                return

    def _ask(self, path: Path, lock: QLockFile, when: datetime) -> None:
        desk = self._desk

        def adopt(document: Document) -> None:
            origin = None
            with suppress(OSError, msgspec.MsgspecError):
                origin = msgspec.json.decode(path.with_suffix(".origin").read_bytes(), type=Origin)
            # The old file goes only once the work is open here, and autosaved anew.
            write = partial(self._write, document, origin)
            self._keeper.restore(
                document, origin, lambda: desk.errands.run(write, lambda _: drop())
            )

        def drop() -> None:
            _remove(path)
            lock.unlock()

        def discard() -> None:
            drop()
            self.offer()

        question = tr(
            "Decision Lab did not close properly. Restore the unsaved work of {time}?",
            time=f"{when:%d.%m.%Y, %H:%M}",
        )
        answers = [
            (tr("Restore"), lambda: desk.errands.run(lambda: open_lesson(path), adopt)),
            (tr("Discard"), discard),
            (tr("Later"), lock.unlock),
        ]
        ask(desk.window, desk.look, question, answers)


def _remove(path: Path) -> None:
    for each in (path, path.with_suffix(".origin")):
        with suppress(OSError):
            each.unlink()
