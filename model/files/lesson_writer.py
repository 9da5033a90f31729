"""A document -> one readable JSON file that holds everything, points included."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from model.core.points import Points
from model.core.sample import SampleSettings
from model.document import Document
from model.errors import InputError
from model.files import lesson_format as disk
from model.files.atomic import replacing
from model.settings import Settings
from model.state import State
from model.steps import Step

_BLOCK = 5000  # rows encoded at a time, so that the window's thread gets its turns


def save_lesson(document: Document, initial: Mapping[str, State[Any]], path: Path) -> None:
    """Untouched tabs are written too, from `initial`, since a later release may start otherwise."""
    tabs = {name: document.at_tab(name).state(state) for name, state in initial.items()}
    pool: dict[Points, str] = {}  # each set of points is written once, however many use it
    lesson = disk.LessonEntry(
        format=disk.FORMAT,
        version=disk.VERSION,
        tab=document.tab,
        position=document.position,
        steps=[_step(step, pool) for step in document.steps],
        tabs={name: _state(state, pool) for name, state in tabs.items()},
    )
    head = msgspec.json.format(msgspec.json.encode(lesson)).removesuffix(b"\n}")
    sets = [
        b'    "%b": [%b\n    ]' % (name.encode(), _rows(points)) for points, name in pool.items()
    ]
    if (
        len(head) + sum(map(len, sets)) > disk.MAX_MEGABYTES * 999_000
        or len(lesson.steps) > disk.MAX_STEPS
    ):
        raise InputError(
            "a lesson holds at most {steps} steps and {size} MB; delete some steps to save it",
            steps=disk.MAX_STEPS,
            size=disk.MAX_MEGABYTES,
        )
    with replacing(path) as file:
        file.write(head + b',\n  "points": {\n' + b",\n".join(sets) + b"\n  }\n}\n")


def _state(state: State[Any], pool: dict[Points, str]) -> disk.StateEntry:
    def plain(value: Settings | msgspec.Struct) -> Any:
        return msgspec.to_builtins(
            value,
            enc_hook=lambda points: pool.setdefault(points, f"set {len(pool) + 1}"),
            order="deterministic",
        )

    generator = state.settings.generator if isinstance(state.settings, SampleSettings) else ()
    return disk.StateEntry(
        settings=plain(state.settings.stored()),
        drawn_with={name: getattr(state.settings, name) for name in sorted(generator)},
        view=plain(state.view),
        pinned=None if state.pinned is None else plain(state.pinned.stored()),
    )


def _step(step: Step, pool: dict[Points, str]) -> disk.StepEntry:
    reveals = [
        disk.RevealEntry(
            headline=_words(reveal.headline),
            settings=dict(reveal.settings),
            show=sorted(reveal.show),
            hidden=sorted(reveal.hidden),
            formula=reveal.formula,
        )
        for reveal in step.reveals
    ]
    return disk.StepEntry(
        demo=step.demo,
        reveals=reveals,
        notes=_words(step.notes),
        controls=None if step.controls is None else list(step.controls),
        state=_state(step.prepared, pool),
        live=[(index, _state(state, pool)) for index, state in step.live],
    )


def _words(wording: Mapping[str, str]) -> Any:
    return dict(wording) or ""


@lru_cache(maxsize=8)
def _rows(points: Points) -> bytes:
    """A point on each line. Floats are written so that they read back exactly."""
    blocks = []
    for start in range(0, len(points), _BLOCK):
        columns = (
            column[start : start + _BLOCK].tolist()
            for column in (points.x, points.y, points.labels)
        )
        blocks.append(msgspec.json.encode(list(zip(*columns, strict=True)))[1:-1])
    return b",".join(block.replace(b"[", b"\n      [") for block in blocks)
