"""How the demos of dimensionality write their numbers: with errors, and of any size."""

import math

from gui.spec.figure import Readout
from gui.spec.text import Text, number, power_of_ten, symbols, tr
from gui.spec.theme import Role
from model.runs import Readouts


def exact(
    readouts: Readouts, key: str, label: Text, spec: str = ".3f", role: Role = Role.FORMULA
) -> Readout:
    return Readout(key, label, _never_zero(readouts[key], spec), role)


def measured(
    readouts: Readouts,
    key: str,
    label: Text | None = None,
    spec: str = ".3f",
    role: Role = Role.SIMULATED,
) -> Readout:
    """A simulated number, with its standard error in the label."""
    error, words = readouts[f"{key}_se"], label or tr("simulated")
    if error:
        unit = "%" if spec.endswith("%") else ""
        spread = _one_digit(error * 100 if unit else error)
        words = symbols("{label} ±\xa0{error}{unit}", label=words, error=spread, unit=unit)
    value = readouts[key]
    if value and error and abs(value) < error and not format(value, spec).strip("-0.%"):
        return Readout(key, words, symbols("≈ 0"), role)
    return Readout(key, words, _never_zero(value, spec), role)


def _never_zero(value: float | None, spec: str) -> Text:
    """A small number turns to a power of ten where `spec` would round it away."""
    return number(value, ".0e" if value and not format(value, spec).strip("0.%") else spec)


def _one_digit(value: float) -> Text:
    return number(value, ".0f" if value >= 1 else ".1g")


def magnitude(log10: float) -> Text:
    """A number of any size, from its logarithm."""
    if 2 <= log10 < 6:
        return number(10**log10, ",.0f")
    if -3 <= log10 < 2:
        return number(10**log10, ".3g")
    power = math.floor(log10 - math.log10(0.995))  # 9.96 rounds to the next power
    digits = round(10 ** (log10 - power), 1)
    if digits <= 1:
        return symbols("{power}", power=power_of_ten(power))
    return symbols("{digits:.1f}·{power}", digits=digits, power=power_of_ten(power))
