"""A demo's explanation: resources/notes/LANGUAGE/DEMO.toml."""

import tomllib
from functools import cache
from typing import Any

import msgspec

from gui.spec.text import Language
from resources import FOLDER


class Notes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    formulas: tuple[str, ...]  # LaTeX, a line each; \role{bias}{…} colours a term
    text: str
    exercise: str  # something to try


@cache
def notes_for(demo: str, language: Language, variant: str = "") -> Notes:
    """A table `[variant.NAME]` overrides the keys above it."""
    table = _table(demo, language)
    variants = table.pop("variant", {})
    return msgspec.convert(table | variants.get(variant, {}), Notes)


def formulas_named(name: str, demo: Notes, language: Language) -> tuple[str, ...]:
    """What a lesson's reveal shows: its demo's formulas, or a derivation from the lecture."""
    return demo.formulas if name == "demo" else tuple(derivations(language).get(name, ()))


@cache
def derivations(language: Language) -> dict[str, list[str]]:
    return _table("lecture", "en") | _table("lecture", language)


def _table(name: str, language: Language) -> dict[str, Any]:
    return tomllib.loads((FOLDER / "notes" / language / f"{name}.toml").read_text("utf-8"))
