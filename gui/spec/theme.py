"""One meaning, one colour: the table that turns roles into styles, for both painters."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Literal, get_args

Color = tuple[int, int, int, int]
Symbol = Literal["circle", "triangle", "square", "diamond", "wedge", "plus", "cross", "star"]
GLYPHS: dict[Symbol, str] = dict(zip(get_args(Symbol), "●▲■◆▼✚✖★", strict=True))  # within words
Dash = tuple[float, ...]  # lengths of ink and gap, in line widths
SOLID: Dash = ()
DASHED: Dash = (3.2, 1.8)
DOTTED: Dash = (1.0, 1.4)
DASH_DOT: Dash = (5.0, 1.5, 1.0, 1.5)
LONG: Dash = (7.0, 2.0)


class Role(Enum):
    CLASS_1 = auto()
    CLASS_2 = auto()
    CLASS_3 = auto()
    CLASS_4 = auto()
    CLASS_5 = auto()
    CLASS_6 = auto()
    CLASS_7 = auto()
    CLASS_8 = auto()
    INK = auto()  # text, and lines with no meaning of their own
    MUTED = auto()  # scaffolding: bases, residuals, reference lines
    DATA = auto()  # observations that have no class
    HANDLE = auto()  # what the user sets: a guess, a threshold, the current k
    TRUTH = auto()  # the best possible: E[y | x], the Bayes rule
    KNN = auto()
    LINEAR = auto()
    POLYNOMIAL = auto()
    RIDGE = auto()
    TRAIN = auto()
    TEST = auto()  # error on new data, measured or exact
    CV = auto()
    LOO = auto()
    RISK = auto()  # expected loss, and sums of error terms
    BIAS = auto()
    VARIANCE = auto()
    NOISE = auto()
    DENSITY = auto()
    MEDIAN = auto()  # and other quantiles
    MODE = auto()
    PRIOR = auto()
    LIKELIHOOD = auto()
    POSTERIOR = auto()
    FORMULA = auto()
    SIMULATED = auto()


CLASS_ROLES = tuple(Role)[:8]


@dataclass(frozen=True)
class Style:
    color: str
    dash: Dash = SOLID
    symbol: Symbol = "circle"


# Okabe and Ito's colours, darkened where a thin line or a word needs it, and one violet.
_BLUE, _VERMILION, _GREEN, _PINK = "#0072b2", "#d55e00", "#00875f", "#c2609a"
_AMBER, _SKY, _BROWN, _VIOLET = "#c98a00", "#2f9fdc", "#7a5230", "#7a36b8"
_INK, _GREY = "#1c2026", "#6b7480"

STYLES = {
    Role.CLASS_1: Style(_BLUE, SOLID, "circle"),
    Role.CLASS_2: Style(_VERMILION, DASH_DOT, "triangle"),
    Role.CLASS_3: Style(_GREEN, LONG, "square"),
    Role.CLASS_4: Style(_PINK, DOTTED, "diamond"),
    Role.CLASS_5: Style("#d9b100", DASHED, "wedge"),
    Role.CLASS_6: Style("#56b4e9", SOLID, "plus"),
    Role.CLASS_7: Style(_BROWN, DASH_DOT, "cross"),
    Role.CLASS_8: Style(_GREY, LONG, "star"),
    Role.INK: Style(_INK),
    Role.MUTED: Style(_GREY),
    Role.DATA: Style("#46566b"),
    Role.HANDLE: Style(_INK),
    Role.TRUTH: Style(_VIOLET, DASHED, "star"),
    Role.KNN: Style(_INK, SOLID, "square"),
    Role.LINEAR: Style(_GREEN, LONG, "diamond"),
    Role.POLYNOMIAL: Style(_AMBER, SOLID, "triangle"),
    Role.RIDGE: Style(_SKY, SOLID, "wedge"),
    Role.TRAIN: Style(_SKY, DASH_DOT, "circle"),
    Role.TEST: Style(_BROWN, SOLID, "square"),
    Role.CV: Style(_AMBER, DOTTED, "triangle"),
    Role.LOO: Style(_PINK, (2.0, 1.0), "wedge"),
    Role.RISK: Style(_PINK, SOLID, "circle"),
    Role.BIAS: Style(_BLUE, LONG, "circle"),
    Role.VARIANCE: Style(_VERMILION, DASH_DOT, "triangle"),
    Role.NOISE: Style(_GREY, DOTTED, "square"),
    Role.DENSITY: Style(_SKY),
    Role.MEDIAN: Style(_GREEN, DASH_DOT, "diamond"),
    Role.MODE: Style(_AMBER, DOTTED, "triangle"),
    Role.PRIOR: Style(_GREY, DOTTED, "square"),
    Role.LIKELIHOOD: Style(_AMBER, DASH_DOT, "triangle"),
    Role.POSTERIOR: Style(_SKY, SOLID, "circle"),
    Role.FORMULA: Style(_VIOLET, SOLID, "star"),
    Role.SIMULATED: Style(_AMBER, DOTTED, "circle"),
}


@cache
def parse_color(code: str) -> Color:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue, 255


def color_code(color: Color) -> str:
    return "#" + bytes(color[:3]).hex()


@lru_cache(maxsize=512)
def mix(base: Color, color: Color, share: float) -> Color:
    red, green, blue = (
        round(b + (c - b) * share) for b, c in zip(base[:3], color[:3], strict=True)
    )
    return red, green, blue, 255


def faded(color: Color, opacity: float) -> Color:
    return *color[:3], round(255 * opacity)


_WHITE, _BLACK = parse_color("#ffffff"), parse_color("#000000")
_INK_COLOR = parse_color(_INK)
# Blue and vermilion are equally dark, so in print the classes get greys of their own.
_CLASS_GREYS = dict(zip(CLASS_ROLES, (15, 150, 80, 185, 45, 115, 30, 165), strict=True))


@dataclass(frozen=True)
class Theme:
    name: str
    paper: Color = _WHITE
    ink: Color = _INK_COLOR
    toward_ink: float = 0.0  # how far every colour is moved, to stand out from the paper
    weight: float = 1.0  # of lines
    wash: float = 1.0  # of the regions' tints, whose hues are harder to tell on dark paper
    grey: bool = False

    def color(self, role: Role) -> Color:
        if STYLES[role].color == _INK:
            return self.ink
        color = mix(parse_color(STYLES[role].color), self.ink, self.toward_ink)
        if self.grey:
            lightness = round(0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2])
            level = _CLASS_GREYS.get(role, lightness)
            return level, level, level, 255
        return color

    def lettering(self, role: Role) -> Color:
        """Pale grey words are hard to read, and tell no more than black ones."""
        return self.ink if self.grey else self.color(role)

    def tint(self, role: Role, strength: float) -> Color:
        return mix(self.paper, self.color(role), strength)


THEMES = {
    theme.name: theme
    for theme in (
        Theme("light"),
        Theme("dark", parse_color("#15181d"), parse_color("#eef1f5"), toward_ink=0.36, wash=1.35),
        Theme("contrast", ink=_BLACK, toward_ink=0.22, weight=1.45),
        Theme("print", ink=_BLACK, grey=True),
    )
}
