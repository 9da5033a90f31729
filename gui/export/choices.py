"""What the export dialog remembers. Anything out of bounds in the stored form is forgotten."""

from dataclasses import replace
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from gui.export.options import DPIS, PRESETS, SIDES, Options
from gui.spec.text import Language

Kind = Literal["png", "svg", "pdf", "numbers", "points", "gif", "handout", "folder"]
Side = Annotated[float, Meta(ge=SIDES[0], le=SIDES[1])]
Dpi = Annotated[int, Meta(ge=DPIS[0], le=DPIS[1])]

GIF_DPI = 200  # 1260 × 709 pixels on a slide


class Sweep(msgspec.Struct, frozen=True):
    name: str  # of a setting
    start: float
    end: float


class Choices(msgspec.Struct, frozen=True):
    kind: Kind = "png"
    format: Literal["png", "svg", "pdf"] = "png"  # of a folder's figures
    preset: str = "slide"  # with any other name, the size is `width` by `height`
    width: Side = Options.width
    height: Side = Options.height
    dpi: Dpi = Options.dpi
    gif_dpi: Dpi = GIF_DPI
    theme: Literal["light", "print", "dark", "contrast"] = "light"
    language: Language | None = None  # None follows the window
    transparent: bool = False
    # By demo.
    panels: dict[str, str | None] = msgspec.field(default_factory=dict)
    sweeps: dict[str, Sweep] = msgspec.field(default_factory=dict)

    def options(self, kind: Kind, demo: str, window: Language) -> Options:
        return replace(
            PRESETS.get(self.preset, Options(self.width, self.height)),
            dpi=self.gif_dpi if kind == "gif" else self.dpi,
            theme=self.theme,
            language=self.language or window,
            transparent=self.transparent,
            panel=None if kind == "folder" else self.panels.get(demo),
        )
