"""A lesson's words, with the demo's numbers filled in so that they cannot go stale."""

import re
from collections.abc import Mapping

from gui.spec.text import Language, format_number, power_of_ten
from model.steps import Wording, worded

# Narrow on purpose: any other braces in a user's text are just text.
PLACEHOLDER = re.compile(r"\{(\w+)(?::(,?\.\d[feg%]))?\}")
_POWER = re.compile(r"10\^\{(\w+):\.0f\}")  # for readouts that are logarithms


def filled_in(wording: Wording, language: Language, numbers: Mapping[str, object]) -> str:
    """`{knn_true_error:.1%}` or `{k}` stands for the readout or the setting of that name."""

    def figure(match: re.Match[str]) -> str:
        value = numbers.get(match[1], match[0])
        if value is None or isinstance(value, int | float):
            return format_number(value, match[2] or "", language)
        return match[0]

    def power(match: re.Match[str]) -> str:
        value = numbers.get(match[1])
        return power_of_ten(round(value)) if isinstance(value, int | float) else match[0]

    text = _POWER.sub(power, worded(wording, language))
    return PLACEHOLDER.sub(figure, text)
