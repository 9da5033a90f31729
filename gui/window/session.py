"""The one place where the open document changes. GUI thread only."""

from typing import Any

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from gui.demos.registry import DEMO_IDS, demo_named
from gui.spec.demo import AnyDemo
from model.core.sample import Sample, SampleSettings
from model.document import Document
from model.history import History
from model.state import State


class Session(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.history = History()
        self._take(Document(DEMO_IDS[0]))

    def _take(self, document: Document) -> None:
        self.document = document
        self.demo: AnyDemo = demo_named(document.demo)
        self.state: State[Any] = document.state(self.demo.initial)
        self.changed.emit()

    def go(self, document: Document) -> None:
        """Open another tab or step. That is no change to the work, so it is no undo step."""
        self.history.end_run()
        self._take(document)

    def change(self, document: Document, run: object = None) -> None:
        self.history.record(self.document, document, run)
        self._take(document)

    def edit(self, state: State[Any], run: object = None) -> None:
        """Consecutive edits with the same `run` are undone together."""
        if state != self.state:
            self.change(self.document.with_state(state), run)

    def load_sample(self, sample: Sample, *, labelled: bool) -> None:
        """Into the open demo if it takes that kind of data, or else into the first that does."""
        demo = next(
            demo
            for demo in map(demo_named, (self.demo.id, *DEMO_IDS))
            if isinstance(demo.model.defaults, SampleSettings)
            and demo.model.defaults.labelled == labelled
        )
        document = self.document if demo is self.demo else self.document.at_tab(demo.id)
        state = document.state(demo.initial)
        view = structs.replace(state.view, zoom=(), probe=None)
        self.change(document.with_state(State(state.settings.loaded(sample), view)))

    def start_over(self, document: Document) -> None:
        self.history = History()
        self._take(document)

    def reset(self) -> None:
        document = self.document
        if document.position is None:
            self.edit(self.demo.initial)
        else:
            index = document.position.step
            self.change(document.with_step(index, document.steps[index].reset()))

    def undo(self) -> None:
        if self.history.can_undo:
            self._take(self.history.undo())

    def redo(self) -> None:
        if self.history.can_redo:
            self._take(self.history.redo())
