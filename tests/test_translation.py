from collections import defaultdict
from string import Formatter

import polib
import pytest

from gui.spec.text import number, russian, trn, verbatim
from resources import FOLDER
from tests.messages import messages


def names_in(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


def test_every_string_is_translated_with_its_values():
    for template, (plural, where) in messages().items():
        forms = russian().get(template, [])
        assert len(forms) == (3 if plural else 1), f"{where}: {template}"
        for form in forms:
            assert form
            assert names_in(form) == names_in(plural or template), form


def test_no_translation_is_unused_or_given_twice():
    files = defaultdict(list)
    for path in (FOLDER / "locale" / "ru").glob("*.po"):
        for entry in polib.pofile(path):
            files[entry.msgid].append(path.name)
    assert not {template: names for template, names in files.items() if len(names) > 1}
    assert not files.keys() - messages().keys()


@pytest.mark.parametrize(
    ("n", "ending"),
    [
        (1, "ий сосед"),
        (2, "их соседа"),
        (5, "их соседей"),
        (11, "их соседей"),
        (21, "ий сосед"),
        (112, "их соседей"),
        (124, "их соседа"),
    ],
)
def test_russian_plurals(n, ending):
    assert (
        trn("{n} nearest neighbour", "{n} nearest neighbours", n).say("ru")
        == f"{n} ближайш{ending}"
    )


@pytest.mark.parametrize(
    ("value", "spec", "english", "in_russian"),
    [
        (0.155, ".1%", "15.5%", "15,5%"),
        (-1.5, ".2f", "−1.50", "−1,50"),
        (-1e-9, ".3f", "0.000", "0,000"),
        (12345.6, ",.1f", "12,345.6", "12\xa0345,6"),
        (2.5e-12, ".1e", "2.5·10⁻¹²", "2,5·10⁻¹²"),
        (None, ".3f", "—", "—"),
        (float("nan"), ".3f", "—", "—"),
    ],
)
def test_numbers(value, spec, english, in_russian):
    assert (number(value, spec).say("en"), number(value, spec).say("ru")) == (english, in_russian)


def test_a_users_text_is_left_alone():
    assert verbatim("{x} 1.5 red").say("ru") == "{x} 1.5 red"
