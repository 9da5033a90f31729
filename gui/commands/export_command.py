"""decision-lab export"""

import os
import re
import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from gui.commands import inputs
from gui.demos.lessons import LECTURE, open_lesson
from gui.demos.registry import demo_named
from gui.export.choices import GIF_DPI, Kind, Sweep
from gui.export.figures import FORMATS, panels_of, suffix_of
from gui.export.jobs import Job, finished
from gui.export.options import PRESETS, Options
from gui.export.orders import APPLIES, DemoOrder, LessonOrder
from gui.spec.demo import AnyDemo
from gui.spec.theme import THEMES
from model.core.sample import SampleSettings
from model.errors import InputError
from model.files.lesson_reader import is_lesson
from model.settings import field_named
from model.state import State

_ALWAYS = ("what", "output", "lang")
_OUTPUT = {"points", *(flag for flags in APPLIES.values() for flag in flags)}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("what", metavar="DEMO|LESSON", help="see `decision-lab list`; a .json file, or `lecture`")
    add(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="for a demo .png, .svg, .pdf, .csv or .gif; for a lesson .pdf or FOLDER/",
    )
    add("--size", help=f"such as 160x90mm, the default, or one of {', '.join(PRESETS)}")
    add("--dpi", type=int, help=f"default: {Options.dpi}, and {GIF_DPI} for a GIF")
    add("--theme", choices=THEMES, help="default: light; print is greyscale")
    add("--transparent", action="store_true", default=None, help="leave the background clear")
    add("--panel", metavar="NAME", help="one panel alone, by name or number")
    add("--show", metavar="A,B", help="optional layers to switch on")
    add("--hide", metavar="A,B", help="optional layers to switch off")
    add("--points", action="store_true", default=None, help="the training points, in a .csv")
    add("--sweep", metavar="NAME=FROM:TO", help="the setting that a .gif runs through")
    add("--format", choices=FORMATS, help="of the figures in a folder; default: png")
    inputs.configure(parser)


def run(options: Namespace) -> None:
    lesson = options.what == LECTURE or is_lesson(Path(options.what))
    order = _lesson_order(options) if lesson else _demo_order(options)
    for source in (options.data, options.test, options.means):
        with suppress(OSError):
            if source and Path(source).samefile(options.output):
                raise InputError(
                    "{path} is also an input; export to another file", path=options.output
                )
    _see_through(order.writing(Path(options.output)))


def _lesson_order(options: Namespace) -> LessonOrder:
    path = Path(options.output)
    folder = options.output.endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112 - never raises
    if not options.output or (not folder and path.suffix.lower() not in ("", ".pdf")):
        raise InputError(
            "cannot export a lesson to {path}: end the name in .pdf, or in / for a folder",
            path=options.output,
        )
    kind: Kind = "handout" if path.suffix and not folder else "folder"
    _refuse(set(vars(options)) - {*_ALWAYS, *APPLIES[kind]}, options)
    paper = _paper(options, Options.dpi)
    return LessonOrder(kind, paper, open_lesson(options.what).steps, options.format or "png")


def _demo_order(options: Namespace) -> DemoOrder:
    demo = demo_named(options.what)
    suffix = suffix_of(Path(options.output), (*FORMATS, "csv", "gif"))
    kind = cast(Kind, suffix if suffix != "csv" else "points" if options.points else "numbers")
    unused = _OUTPUT | {"show", "hide"} if kind == "points" else _OUTPUT
    _refuse(unused - {kind, *APPLIES[kind]}, options)
    if kind == "gif" and options.sweep is None:
        raise InputError("a GIF needs --sweep NAME=FROM:TO")
    paper = _paper(options, GIF_DPI if kind == "gif" else Options.dpi)
    state = _with_layers(demo, inputs.state_from(demo, options), options)
    sweep = _sweep(options, state) if kind == "gif" else None
    if options.panel is not None:
        first = state.changed(**{sweep.name: sweep.start}) if sweep else state
        paper = replace(paper, panel=_panel(options.panel, demo, first))
    return DemoOrder(kind, paper, demo, state, sweep)


def _refuse(flags: set[str], options: Namespace) -> None:
    for flag in sorted(flags):
        if getattr(options, flag) not in (None, []):
            raise InputError(
                "--{option} does not apply to this export ({path})",
                option=flag,
                path=options.output,
            )


def _paper(options: Namespace, usual_dpi: int) -> Options:
    size = "slide" if options.size is None else options.size.strip().lower()
    sides = re.fullmatch(r"(\d+\.?\d*) ?[x×х] ?(\d+\.?\d*) ?(mm|мм)?", size)
    if not sides and size not in PRESETS:
        raise InputError("--size {size}: write it as 160x90mm", size=options.size)
    paper = replace(
        Options(float(sides[1]), float(sides[2])) if sides else PRESETS[size],
        dpi=usual_dpi if options.dpi is None else options.dpi,
        theme=options.theme or "light",
        language=options.lang or "en",
        transparent=bool(options.transparent),
    )
    paper.check()
    return paper


def _panel(name: str, demo: AnyDemo, state: State[Any]) -> str:
    keys = [panel.key for panel in panels_of(demo, state)]
    known = {str(number): key for number, key in enumerate(keys, 1)} | {key: key for key in keys}
    if name not in known:
        raise InputError(
            "there is no panel “{name}”; this figure has {known}", name=name, known=", ".join(keys)
        )
    return known[name]


def _sweep(options: Namespace, state: State[Any]) -> Sweep:
    parts = re.fullmatch(r"([^=]+)=([^:]+):([^:]+)", options.sweep)
    if not parts:
        raise InputError("--sweep {sweep}: write NAME=FROM:TO", sweep=options.sweep)
    settings = state.settings
    field = field_named(settings, parts[1].strip())
    if field.choices or field.nested:
        raise InputError("{name} is not a number, so it cannot be swept", name=field.name)
    if options.data and isinstance(settings, SampleSettings) and field.name in settings.generator:
        raise InputError("--sweep {sweep} would replace the points of --data", sweep=options.sweep)
    return Sweep(field.name, field.parse(parts[2]), field.parse(parts[3]))


def _with_layers(demo: AnyDemo, state: State[Any], options: Namespace) -> State[Any]:
    for names, on in ((options.show, True), (options.hide, False)):
        for name in filter(None, map(str.strip, (names or "").split(","))):
            if name not in demo.layers:
                raise InputError(
                    "there is no layer “{name}”; this demo has {known}",
                    name=name,
                    known=", ".join(demo.layers) or "—",
                )
            state = state.with_view(state.view.toggled(name, on))
    return state


def _see_through(job: Job[None]) -> None:
    """With its progress on a terminal. Being told to stop cleans up, as Ctrl+C does."""

    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"{line:>4}", end="\r", file=sys.stderr, flush=True)

    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        finished(job, lambda progress: show(f"{progress:.0%}"))
    finally:
        signal.signal(signal.SIGTERM, usual)
        show("")
