"""Lesson files and the built-in lecture, in terms of the registered demos."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from gui.demos.registry import DEMO_IDS, demo_named
from model.document import Document
from model.files import lesson_format
from model.files.lesson_reader import decode_lesson, load_lesson
from model.files.lesson_writer import save_lesson
from model.state import State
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
    return lecture() if name == LECTURE else load_lesson(Path(name), _initial)


def save_document(document: Document, path: Path) -> None:
    save_lesson(document, {name: _initial(name) for name in DEMO_IDS}, path)
