"""Settings are frozen values. A field's bounds, declared once, drive sliders, files and --set."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Self

import msgspec
from msgspec import inspect, structs

from model.errors import InputError


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # Fields that have one value for all the demos that inherit this declaration.
    shared: ClassVar[tuple[str, ...]] = ()

    def changed(self, **values: Any) -> Self:
        """A copy with new values. Numbers are brought within their bounds, as a drag needs."""
        known = fields(self)
        values = {name: known[name].fit(v) if name in known else v for name, v in values.items()}
        values = {name: v for name, v in values.items() if v != getattr(self, name)}
        return structs.replace(self, **values).settled(values.keys()) if values else self

    def settled(self, changed: Set[str]) -> Self:
        """Bring the other fields into line after those named have changed."""
        return self

    def recalling(self, earlier: Self) -> Self:
        """With the hand-edited points of earlier settings, if these would draw the same data."""
        return self

    def stored(self) -> Self:
        """The same state as a lesson keeps it: points themselves in place of their seeds."""
        return self

    def public(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in fields(self)}


@dataclass(frozen=True)
class Field:
    """One public setting."""

    name: str
    annotation: Any
    default: Any
    low: float | None = None  # of each entry, for a list or a matrix
    high: float | None = None
    whole: bool = False
    choices: tuple[Any, ...] = ()
    nested: bool = False

    def fit(self, value: Any) -> Any:
        if self.low is None or self.high is None or self.nested:
            return value
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else float(value)

    def parse(self, text: str) -> Any:
        try:
            if self.nested:
                return msgspec.json.decode(text, type=self.annotation)
            return msgspec.convert(text.strip().lower(), self.annotation, strict=False)
        except msgspec.MsgspecError:
            raise self._refusal(text) from None

    def _refusal(self, text: str) -> InputError:
        facts = {"name": self.name, "text": text, "low": self.low, "high": self.high}
        if self.choices:
            choices = ", ".join(str(choice).lower() for choice in self.choices)
            return InputError("{name}={text}: choose one of {choices}", choices=choices, **facts)
        if self.nested:
            return InputError(
                "{name}={text}: write JSON such as {example}, with numbers from {low} to {high}",
                example=msgspec.json.encode(self.default).decode(),
                **facts,
            )
        if self.whole:
            return InputError("{name}={text}: give a whole number from {low} to {high}", **facts)
        return InputError("{name}={text}: give a number from {low} to {high}", **facts)


def fields(settings: Settings) -> Mapping[str, Field]:
    """The settings that have bounds or choices. Points are data, and are left out."""
    kind: type = type(settings)
    return _declared(kind)


@cache
def _declared(kind: type[Settings]) -> Mapping[str, Field]:
    found = {}
    for field in structs.fields(kind):
        entry = outer = inspect.type_info(field.type)
        while isinstance(entry, inspect.VarTupleType):
            entry = entry.item_type
        facts: dict[str, Any]
        match entry:
            case inspect.IntType() | inspect.FloatType():
                whole = isinstance(entry, inspect.IntType)
                facts = {"low": entry.ge, "high": entry.le, "whole": whole}
            case inspect.LiteralType():
                facts = {"choices": field.type.__args__}
            case inspect.BoolType():
                facts = {"choices": (False, True)}
            case _:
                continue
        found[field.name] = Field(
            field.name, field.type, field.default, nested=entry is not outer, **facts
        )
    return found


def field_named(settings: Settings, name: str) -> Field:
    known = fields(settings)
    if name not in known:
        raise InputError(
            "there is no setting “{name}”; this demo has {known}", name=name, known=", ".join(known)
        )
    return known[name]


def assign[S: Settings](settings: S, texts: Mapping[str, str]) -> S:
    """Apply values typed as text. Unlike a drag, a typed value out of bounds is refused."""
    values = {name: field_named(settings, name).parse(text) for name, text in texts.items()}
    assigned = settings.changed(**values)
    for name, value in values.items():
        if getattr(assigned, name) != value:
            raise InputError(
                "{name}={text} does not fit the data or the other settings",
                name=name,
                text=texts[name],
            )
    return assigned
