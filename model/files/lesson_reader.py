"""A lesson file -> a document, or a message that names the step and the field at fault."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from model.core.points import Points
from model.document import Document, Position
from model.errors import InputError
from model.files import lesson_format as disk
from model.files.reading import read_bytes
from model.settings import field_named
from model.state import State, View
from model.steps import Reveal, Step, Wording

Initial = Callable[[str], State[Any]]  # a demo's starting state; refuses an unknown demo


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def load_lesson(path: Path, initial: Initial) -> Document:
    data = read_bytes(path, disk.MAX_MEGABYTES)
    try:
        return decode_lesson(data, initial)
    except InputError as error:
        raise InputError("{path}: {reason}", path=path.name, reason=error) from None


def decode_lesson(data: bytes, initial: Initial) -> Document:
    try:
        text = data.decode(json.detect_encoding(data))
        header = msgspec.json.decode(text, type=disk.Header)
    except msgspec.ValidationError:
        header = disk.Header()
    except UnicodeError:
        raise InputError("this is not a lesson, or not in UTF-8; save it as UTF-8") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damage(data, error) from None
    if header.format != disk.FORMAT or header.version < 1:
        raise InputError("this is not a lesson: its “format” or “version” is missing or wrong")
    if header.version > disk.VERSION:
        raise InputError(
            "this lesson is of version {version}, from a newer Decision Lab; update the app",
            version=header.version,
        )
    with _field(""):
        lesson = msgspec.json.decode(text, type=disk.LessonEntry)
    return _Reader(
        initial, {name: _points(name, raw) for name, raw in lesson.points.items()}
    ).document(lesson)


def _damage(data: bytes, error: Exception) -> InputError:
    """msgspec counts bytes; someone who edits by hand needs the line."""
    try:
        json.loads(data)
    except json.JSONDecodeError as located:
        return InputError("the JSON is damaged at line {line}", line=located.lineno)
    except ValueError, RecursionError:
        pass
    return InputError("the JSON is damaged: {reason}", reason=str(error))


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        reason, _, inner = str(error).partition(" - at `$")
        field = (name + inner.rstrip("`")).lstrip(".")
        if not field:
            raise InputError("{reason}", reason=reason) from None
        raise InputError("field {field}: {reason}", field=field, reason=reason) from None
    except InputError as error:
        raise InputError("field {field}: {reason}", field=name, reason=error) from None


def _points(name: str, raw: msgspec.Raw) -> Points:
    with _field(f"points.{name}"):
        listed = msgspec.json.decode(raw, type=disk.Rows)
    # `np.array` would keep the interpreter from the window twice as long.
    rows = np.fromiter(chain.from_iterable(listed), np.float64).reshape(-1, 3)
    return Points(rows[:, :2], rows[:, 2])


def _wording(words: disk.Words) -> Wording:
    pairs = {"en": words} if isinstance(words, str) else words
    return {language: text for language, text in pairs.items() if text}


@dataclass(frozen=True)
class _Reader:
    initial: Initial
    pool: dict[str, Points]

    def document(self, lesson: disk.LessonEntry) -> Document:
        with _field("tab"):
            self.initial(lesson.tab)
        tabs = {}
        for name, raw in lesson.tabs.items():
            with _field(f"tabs.{name}"):
                start, entry = self.initial(name), msgspec.convert(raw, disk.StateEntry)
            tabs[name] = self.state(entry, start, f"tabs.{name}")
        steps = []
        for number, raw in enumerate(lesson.steps, 1):
            try:
                steps.append(self.step(raw))
            except InputError as error:
                raise InputError("step {number}, {reason}", number=number, reason=error) from None
        position = None if lesson.position is None else Position(*lesson.position)
        # Deleting steps by hand may leave the bookmark past the end, which is no reason to refuse.
        if position and not (
            position.step < len(steps) and position.reveal < len(steps[position.step].reveals)
        ):
            position = Position(0) if steps else None
        return Document(lesson.tab, tabs, tuple(steps), position)

    def step(self, raw: object) -> Step:
        with _field(""):
            entry = msgspec.convert(raw, disk.StepEntry)
        with _field("demo"):
            start = self.initial(entry.demo)
        reveals = tuple(self.reveal(r, start, f"reveals[{n}]") for n, r in enumerate(entry.reveals))
        return Step(
            entry.demo,
            self.state(entry.state, start, "state"),
            reveals,
            _wording(entry.notes),
            None if entry.controls is None else tuple(entry.controls),
            tuple(
                (min(index, len(reveals) - 1), self.state(made, start, f"live[{n}]"))
                for n, (index, made) in enumerate(entry.live)
            ),
        )

    def reveal(self, entry: disk.RevealEntry, start: State[Any], where: str) -> Reveal:
        values = {}
        for name, value in entry.settings.items():
            with _field(f"{where}.settings.{name}"):
                values[name] = msgspec.convert(value, field_named(start.settings, name).annotation)
        show, hidden = frozenset(entry.show), frozenset(entry.hidden)
        return Reveal(_wording(entry.headline), values, show, hidden, entry.formula)

    def state(self, entry: disk.StateEntry, start: State[Any], where: str) -> State[Any]:
        kind = type(start.settings)
        settings = self.convert(entry.settings, kind, f"{where}.settings")
        # A generator setting that was edited by hand draws afresh, as it does in the window.
        drawn = self.convert(entry.settings | entry.drawn_with, kind, f"{where}.drawn_with")
        settings = drawn.changed(**{name: getattr(settings, name) for name in entry.drawn_with})
        view = start.view if entry.view is None else self.convert(entry.view, View, f"{where}.view")
        pinned = (
            None if entry.pinned is None else self.convert(entry.pinned, kind, f"{where}.pinned")
        )
        return State(settings, view, pinned)

    def convert[T](self, plain: object, kind: type[T], where: str) -> T:
        with _field(where):
            return msgspec.convert(plain, kind, dec_hook=self._named_points)

    def _named_points(self, _kind: type, name: object) -> Points:
        if not isinstance(name, str) or name not in self.pool:
            raise ValueError("Expected the name of a set in `points`")
        return self.pool[name]
