"""Exports on the second thread, a step at a time, so that autosave and typesetting get turns."""

from collections.abc import Callable

from gui.export.jobs import Job
from gui.spec.text import Text
from gui.window.errands import Errands


class Task[T]:
    """All but `_step` is for the GUI thread."""

    def __init__(
        self,
        errands: Errands,
        job: Job[T],
        done: Callable[[T], object],
        failed: Callable[[Text], object],
        progressed: Callable[[float], object] = lambda _progress: None,
    ) -> None:
        self._errands, self._job = errands, job
        self._done, self._failed, self._progressed = done, failed, progressed
        self._cancelled = False
        self._queue()

    def cancel(self, too_late: Callable[[T], object] = lambda _outcome: None) -> None:
        """The job is closed, which removes its drafts, as soon as the step in hand is over.

        If that step was its last, `too_late` gets the outcome.
        """
        if not self._cancelled:
            self._cancelled, self._done = True, too_late
            self._errands.run(self._job.close)

    def _queue(self) -> None:
        self._errands.run(self._step, self._stepped, self._fail)

    def _step(self) -> float | tuple[T]:
        """The progress, or the outcome."""
        try:
            return 0.0 if self._cancelled else next(self._job)
        except StopIteration as stop:
            return (stop.value,)

    def _stepped(self, answer: float | tuple[T]) -> None:
        if isinstance(answer, tuple):
            self._done(answer[0])
        elif not self._cancelled:
            self._progressed(answer)
            self._queue()

    def _fail(self, reason: Text) -> None:
        if not self._cancelled:
            self._failed(reason)
