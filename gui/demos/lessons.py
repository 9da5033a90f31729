"""Lesson files and the built-in lecture, in terms of the registered demos."""

import tomllib
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from gui.demos.registry import DEMO_IDS, demo_named
from gui.spec.notes import derivations
from model.document import Document
from model.errors import InputError
from model.files import lesson_format
from model.files.lesson_reader import decode_lesson, load_lesson
from model.files.lesson_writer import save_lesson
from model.state import State
from model.steps import Step
from resources import FOLDER

LECTURE = "lecture"


def _initial(name: str) -> State[Any]:
    return demo_named(name).initial


@cache
def lecture() -> Document:
    """Its steps are those of a lesson file, written as TOML with a file for each part."""
    steps = [
        step
        for part in sorted((FOLDER / "lessons" / LECTURE).glob("*.toml"))
        for step in tomllib.loads(part.read_text("utf-8"))["steps"]
    ]
    lesson = lesson_format.LessonEntry(
        format=lesson_format.FORMAT,
        version=lesson_format.VERSION,
        tab=DEMO_IDS[0],
        position=(0, 0),
        steps=steps,
    )
    return decode_lesson(msgspec.json.encode(lesson), _initial)


def open_lesson(name: str | Path) -> Document:
    if name == LECTURE:
        return lecture()
    document = load_lesson(Path(name), _initial)
    for number, step in enumerate(document.steps, 1):
        for field, used, known in _names_in(step):
            for unknown in sorted(set(used) - set(known))[:1]:
                raise InputError(
                    "{path}: step {number}, field {field}: there is no “{name}”; try {known}",
                    path=Path(name).name,
                    number=number,
                    field=field,
                    name=unknown,
                    known=", ".join(known) or "—",
                )
    return document


def _names_in(step: Step) -> Iterator[tuple[str, Iterable[str], Collection[str]]]:
    """Each field that names parts of the demo, the names in it, and those that exist."""
    demo = demo_named(step.demo)
    yield "controls", step.controls or (), [control.name for control in demo.controls]
    yield "state.view.layers", step.prepared.view.layers, demo.layers
    for index, reveal in enumerate(step.reveals):
        yield f"reveals[{index}].show", reveal.show, demo.layers
        if reveal.formula:
            yield f"reveals[{index}].formula", [reveal.formula], ["demo", *derivations("en")]


def save_document(document: Document, path: Path) -> None:
    save_lesson(document, {name: _initial(name) for name in DEMO_IDS}, path)
