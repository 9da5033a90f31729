"""The second thread: reading, saving, exporting and typesetting, in turn. No gesture stops them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from gui.spec.text import Text
from gui.window.failures import describe


class Errands(QObject):
    failed = Signal(object)  # a Text, for errands that bring no handler of their own
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1, "errands")
        self.pending = 0
        self.closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run[T](
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[Text], object] | None = None,
    ) -> None:
        """`work` runs on the thread and must touch no widget; the other two run on the GUI's."""

        def errand() -> None:
            try:
                result = work()
            except Exception as error:  # the lecture goes on, whatever broke
                self.post(partial(self._end, failed or self.failed.emit, describe(error)))
            else:
                self.post(partial(self._end, done, result))

        if not self.closed:
            self.pending += 1
            self._thread.submit(errand)

    def post(self, call: Callable[[], object]) -> None:
        """Have the GUI thread make a call. Any thread."""
        self._posted.emit(call)

    def close(self) -> None:
        """Waits for what is queued, so that no save is lost."""
        self.closed = True
        self._thread.shutdown()

    def _end[T](self, handler: Callable[[T], object] | None, outcome: T) -> None:
        self.pending -= 1
        if handler:
            handler(outcome)

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self.closed:
            call()
