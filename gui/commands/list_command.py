"""decision-lab list"""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from gui.demos.registry import DEMO_IDS, demo_named
from model.settings import Field, fields


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    demos = [demo_named(name) for name in DEMO_IDS]
    listing = {
        demo.id: {
            name: {"default": getattr(demo.model.defaults, name), **_range(field)}
            for name, field in fields(demo.model.defaults).items()
        }
        for demo in demos
    }
    if options.json:
        print(json.dumps(listing, indent=2))
        return
    for demo in demos:
        print(f"{demo.id}: {demo.title.say(options.lang or 'en')}")
        for name, facts in listing[demo.id].items():
            choices = " | ".join(map(_typed, facts.get("choices", ())))
            print(
                f"  {name:<18} {_typed(facts['default']):<12}",
                choices or "{min:g} to {max:g}".format(**facts),
            )
        if demo.layers:
            print(f"  {'(layers)':<18}", ", ".join(demo.layers))


def _range(field: Field) -> dict[str, Any]:
    return {"choices": field.choices} if field.choices else {"min": field.low, "max": field.high}


def _typed(value: object) -> str:
    """As --set takes it."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
