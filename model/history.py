"""Undo and redo, over whole documents. They share what they have in common, so this is cheap."""

from collections import deque
from collections.abc import Callable

from model.document import Document

DEPTH = 300


class History:
    def __init__(self) -> None:
        self._done: deque[tuple[Document, Document]] = deque(maxlen=DEPTH)
        self._undone: list[tuple[Document, Document]] = []
        self._run: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def record(self, before: Document, after: Document, run: object = None) -> None:
        """Consecutive changes of one `run`, such as a drag, make one step."""
        if run is not None and run == self._run:
            before, _ = self._done.pop()
        self._undone.clear()
        self._run = None
        if not before.same_work(after):
            self._done.append((before, after))
            self._run = run

    def rewrite(self, change: Callable[[Document], Document]) -> None:
        """Make a change hold in the past too, so that no undo takes it back."""
        for entries in (self._done, self._undone):
            for index, (before, after) in enumerate(list(entries)):
                entries[index] = change(before), change(after)

    def end_run(self) -> None:
        self._run = None

    def undo(self) -> Document:
        self.end_run()
        self._undone.append(self._done.pop())
        return self._undone[-1][0]

    def redo(self) -> Document:
        self.end_run()
        self._done.append(self._undone.pop())
        return self._done[-1][1]
