"""The arguments that put a demo into a state: its settings and its files."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from gui.spec.demo import AnyDemo
from gui.spec.tables import left_out
from gui.spec.text import tr
from model.core.sample import SampleSettings
from model.errors import InputError
from model.files.source import Mark, Source
from model.settings import Settings, assign
from model.state import State

_FILES = ("data", "test", "means")
_READING = ("columns", "sheet", "encoding", "decimal")
_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("input")
    group.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting")
    group.add_argument("--data", type=Path, metavar="FILE", help="a table of training points")
    group.add_argument("--test", type=Path, metavar="FILE", help="a table of test points")
    group.add_argument("--means", type=Path, metavar="FILE", help="the true mixture behind --data")
    group.add_argument("--columns", metavar="A,B[,C]", help="by name or number: x1,x2,class or x,y")
    group.add_argument("--sheet", metavar="NAME", help="of a workbook")
    group.add_argument("--encoding", metavar="NAME", help="of a text table, if it is guessed wrong")
    group.add_argument("--decimal", choices=_MARKS, help="the mark, if 1,234 is unclear")


def state_from(demo: AnyDemo, options: Namespace) -> State[Any]:
    texts = {}
    for pair in options.set:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError("--set {pair}: write NAME=VALUE", pair=pair)
        texts[name.strip()] = text
    settings = _with_files(demo, options)
    assigned = assign(settings, texts)
    if options.data and isinstance(assigned, SampleSettings) and assigned.sample is None:
        raise InputError(
            "--set {pair} would replace the points of --data", pair=" ".join(options.set)
        )
    return demo.initial.with_settings(assigned)


def _with_files(demo: AnyDemo, options: Namespace) -> Settings:
    settings: Settings = demo.model.defaults
    given = [name for name in (*_FILES, *_READING) if getattr(options, name) is not None]
    if not given:
        return settings
    readable = (*settings.files, *_READING) if isinstance(settings, SampleSettings) else ()
    for name in given:
        if name not in readable:
            raise InputError("{demo} takes no --{option}", demo=demo.id, option=name)
    if options.data is None:
        raise InputError("--{option} needs --data", option=given[0])
    assert isinstance(settings, SampleSettings)
    from model.files.samples import load  # noqa: PLC0415 - only when there is a file

    columns = tuple(name.strip() for name in options.columns.split(",")) if options.columns else ()
    decimal = _MARKS.get(options.decimal)
    files = options.data, options.test, options.means
    loaded = load(
        Source(*files, columns, options.sheet, options.encoding, decimal), settings.labelled
    )
    notes = []
    if loaded.guessed:
        taken = ", ".join(loaded.guessed)
        notes.append(tr("took the columns {columns}; --columns chooses others", columns=taken))
    if loaded.skipped:
        notes.append(left_out(loaded.skipped))
    for note in notes:
        print("decision-lab:", note.say(options.lang or "en"), file=sys.stderr)
    return settings.loaded(loaded.sample)
