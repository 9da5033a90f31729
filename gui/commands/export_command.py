"""decision-lab export"""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from gui.commands import inputs
from gui.demos.registry import demo_named
from gui.export.figures import Options, export_figure
from gui.spec.demo import AnyDemo
from gui.spec.theme import THEMES
from model.errors import InputError
from model.state import State


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("demo", metavar="DEMO", help="see `decision-lab list`")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    parser.add_argument("--size", default="160x90mm", help="default: %(default)s")
    parser.add_argument("--dpi", type=int, default=300, help="default: %(default)s")
    parser.add_argument("--theme", choices=THEMES, default="light")
    parser.add_argument("--show", default="", metavar="A,B", help="optional layers to switch on")
    parser.add_argument("--hide", default="", metavar="A,B", help="optional layers to switch off")
    inputs.configure(parser)


def run(options: Namespace) -> None:
    demo = demo_named(options.demo)
    size = re.fullmatch(r"(\d+\.?\d*)x(\d+\.?\d*)(mm)?", options.size)
    if not size:
        raise InputError("--size {size}: write it as 160x90mm", size=options.size)
    paper = Options(
        float(size[1]), float(size[2]), options.dpi, options.theme, options.lang or "en"
    )
    state = _with_layers(demo, inputs.state_from(demo, options), options)
    export_figure(demo, state, paper, Path(options.output))


def _with_layers(demo: AnyDemo, state: State[Any], options: Namespace) -> State[Any]:
    for names, on in ((options.show, True), (options.hide, False)):
        for name in filter(None, map(str.strip, names.split(","))):
            if name not in demo.layers:
                raise InputError(
                    "there is no layer “{name}”; this demo has {known}",
                    name=name,
                    known=", ".join(demo.layers) or "—",
                )
            state = state.with_view(state.view.toggled(name, on))
    return state
