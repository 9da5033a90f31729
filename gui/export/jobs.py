"""An export is a generator: it yields its progress, and closing it undoes what it began."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

from gui.spec.demo import AnyDemo
from model.settings import Settings

type Job[T] = Generator[float, None, T]  # progress runs from 0 to 1


def part[T](job: Job[T], start: float, end: float) -> Job[T]:
    """`job`, as the stretch from `start` to `end` of a longer one."""
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as stop:
                outcome: T = stop.value
                return outcome
            yield start + (end - start) * progress


def finished[T](job: Job[T], report: Callable[[float], object] = lambda _progress: None) -> T:
    with closing(job):
        while True:
            try:
                report(next(job))
            except StopIteration as stop:
                outcome: T = stop.value
                return outcome


def solving(demo: AnyDemo, settings: Settings) -> Job[Any]:
    """The model's result, with a pause after each stage."""
    for stage in demo.model.run(settings):
        yield stage.progress
    return stage.value
