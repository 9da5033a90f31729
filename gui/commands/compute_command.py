"""decision-lab compute"""

from argparse import ArgumentParser, Namespace

import msgspec

from gui.commands import inputs
from gui.demos.registry import demo_named


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("demo", metavar="DEMO", help="see `decision-lab list`")
    inputs.configure(parser)


def run(options: Namespace) -> None:
    demo = demo_named(options.demo)
    settings = inputs.state_from(demo, options).settings
    answer = {"settings": settings.public(), "readouts": demo.model.solve(settings).readouts}
    print(msgspec.json.format(msgspec.json.encode(answer, enc_hook=float)).decode())
