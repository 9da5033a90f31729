"""How a model computes: in stages that can be shown, abandoned and resumed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Protocol, cast

from model.settings import Settings

Readouts = Mapping[str, float | None]


class Result(Protocol):
    @property
    def readouts(self) -> Readouts: ...


@dataclass(frozen=True)
class Stage[T]:
    """The answer so far. The last stage of a run has progress 1."""

    value: T
    progress: float = 1.0


class Run[T]:
    """A computation that remembers how far it got. Any thread may iterate it."""

    def __init__(self, start: Callable[[], Iterator[Stage[T]]]) -> None:
        self._start = start
        self._stages: Iterator[Stage[T]] | None = None
        self._latest: Stage[T] | None = None
        self._lock = Lock()

    def __iter__(self) -> Iterator[Stage[T]]:
        """The latest stage, then each further one as it is computed."""
        stage = self._latest or self._advance()
        yield stage
        while stage.progress < 1:
            stage = self._advance()
            yield stage

    def finish(self) -> T:
        for stage in self:
            value = stage.value
        return value

    def _advance(self) -> Stage[T]:
        with self._lock:
            if self._latest is None or self._latest.progress < 1:
                # A generator that raised is spent, so it is kept only after a good step.
                stages, self._stages = self._stages or self._start(), None
                self._latest = next(stages)
                self._stages = stages if self._latest.progress < 1 else None
            return self._latest


def cached[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Remember the last few answers of a pure function of frozen values."""
    return cast(Callable[P, T], lru_cache(maxsize=4)(function))


def resumable[**P, T](stages: Callable[P, Iterator[Stage[T]]]) -> Callable[P, Run[T]]:
    """`cached` for a generator of stages: calling it again carries on where it was left."""

    def run(*args: P.args, **kwargs: P.kwargs) -> Run[T]:
        return Run(lambda: stages(*args, **kwargs))

    return cached(run)


class Model[S: Settings, R: Result](ABC):
    """What a demo computes from its settings. It knows no view."""

    defaults: S

    def __init__(self) -> None:
        self.run: Callable[[S], Run[R]] = resumable(self.stages)

    @abstractmethod
    def stages(self, settings: S) -> Iterator[Stage[R]]:
        """Yield one stage, or for a long job one every few tens of milliseconds."""

    def solve(self, settings: S) -> R:
        return self.run(settings).finish()
