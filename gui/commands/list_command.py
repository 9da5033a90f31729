"""decision-lab list"""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from gui.demos.registry import DEMO_IDS, demo_named
from gui.spec.text import Language, tr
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
    language: Language = options.lang or "en"
    for demo in demos:
        print(f"{demo.id}: {demo.title.say(language)}")
        for name, facts in listing[demo.id].items():
            allowed = " | ".join(map(_typed, facts.get("choices", ())))
            if not allowed:
                # As strings, they keep the decimal point that --set takes.
                low, high = f"{facts['min']:g}", f"{facts['max']:g}"
                allowed = tr("{low} to {high}", low=low, high=high).say(language)
            print(f"  {name:<18} {_typed(facts['default']):<12}", allowed)
        if demo.layers:
            print(f"  {tr('(layers)').say(language):<18}", ", ".join(demo.layers))


def _range(field: Field) -> dict[str, Any]:
    return {"choices": field.choices} if field.choices else {"min": field.low, "max": field.high}


def _typed(value: object) -> str:
    """As --set takes it."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
