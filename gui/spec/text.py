"""Text that is put into a language only when it is shown, with that language's numbers."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from numbers import Real
from string import Formatter
from typing import Literal

import polib

from model.errors import InputError
from resources import FOLDER

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


@dataclass(frozen=True)
class Text:
    template: str
    values: tuple[tuple[str, object], ...] = ()
    translated: bool = False
    plural: str | None = None

    def say(self, language: Language) -> str:
        values, template = dict(self.values), self.template
        if self.translated:
            forms = [template, self.plural or template]
            count = values["n"] if self.plural else 1
            assert isinstance(count, int)
            if language == "ru" and template in russian():
                template = russian()[template][_russian_form(count)]
            else:
                template = forms[count != 1]
        return "".join(
            words if name is None else words + _spoken(values[name], spec or "", language)
            for words, name, spec, _ in _parsed(template)
        )


def tr(template: str, /, **values: object) -> Text:
    """English words, to be translated. Values are numbers, Texts, or strings left as they are."""
    return Text(template, tuple(values.items()), translated=True)


def trn(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """Words that agree with the number `{n}`."""
    return Text(singular, (("n", int(n)), *values.items()), translated=True, plural=plural)


def symbols(template: str, /, **values: object) -> Text:
    """Symbols and numbers that read the same in every language, such as "k = {k}"."""
    return Text(template, tuple(values.items()))


def verbatim(text: str) -> Text:
    """A user's own text."""
    return symbols("{text}", text=text)


def number(value: float | None, spec: str = ".3f") -> Text:
    """None, for a quantity that does not exist, reads as a dash."""
    return symbols(f"{{value:{spec}}}", value=value)


def joined(separator: str, *parts: Text) -> Text:
    values = {f"part{index}": part for index, part in enumerate(parts)}
    return symbols(separator.join(f"{{{name}}}" for name in values), **values)


def explain(error: InputError) -> Text:
    values = {k: explain(v) if isinstance(v, InputError) else v for k, v in error.values.items()}
    return Text(error.template, tuple(values.items()), translated=True)


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def format_number(value: float | None, spec: str, language: Language) -> str:
    if value is None or math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    digits, _, exponent = format(value, spec or ("d" if isinstance(value, int) else "g")).partition(
        "e"
    )
    if not digits.strip("-0.%"):
        digits = digits.lstrip("-")
    if language == "ru":
        digits = digits.replace(",", "\N{NO-BREAK SPACE}").replace(".", ",")
    return digits.replace("-", "−") + (f"·{power_of_ten(int(exponent))}" if exponent else "")


@lru_cache(maxsize=2048)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _spoken(value: object, spec: str, language: Language) -> str:
    if isinstance(value, Text):
        return value.say(language)
    if value is None or isinstance(value, (int, float)):
        return format_number(value, spec, language)
    return format_number(float(value), spec, language) if isinstance(value, Real) else str(value)


@cache
def russian() -> dict[str, list[str]]:
    """Each English template's Russian forms: one, or three for a plural."""
    return {
        entry.msgid: [entry.msgstr] if entry.msgstr else list(entry.msgstr_plural.values())
        for path in sorted((FOLDER / "locale" / "ru").glob("*.po"))
        for entry in polib.pofile(path, encoding="utf-8")
    }


def _russian_form(count: int) -> int:
    if count % 100 in range(11, 15):
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(count % 10, 2)
