"""The size, resolution and look of an exported picture."""

import math
from dataclasses import dataclass, replace
from typing import Self

from gui.scene.marks import Page
from gui.spec.text import Language
from gui.spec.theme import THEMES
from model.errors import InputError

SIDES = (30, 1200)  # mm
DPIS = (30, 1200)
MOST_PIXELS = 40_000_000  # A4 at 600 dpi fits
MM_PER_INCH = 25.4
POINTS_PER_MM = 72 / MM_PER_INCH
_TRACED_PIXELS = 12_000_000  # outlines traced from more are no smoother to the eye
_TALLEST_COLUMN = 230.0  # mm


@dataclass(frozen=True)
class Options:
    width: float = 160.0  # mm
    height: float = 90.0
    dpi: int = 300
    theme: str = "light"
    language: Language = "en"
    transparent: bool = False
    panel: str | None = None  # its key; None is the whole figure
    column: bool = False  # `height` is that of each panel

    def page(self, *, vector: bool) -> Page:
        width, height = self.width * POINTS_PER_MM, self.height * POINTS_PER_MM
        em = max(7.0, min(width / 58, height / 26))
        dpi = self.within(_TRACED_PIXELS).dpi if vector else self.dpi
        return Page(width, height, em, dpi / 72, THEMES[self.theme], self.language, vector)

    @property
    def pixels(self) -> tuple[int, int]:
        scale = self.dpi / MM_PER_INCH
        return round(self.width * scale), round(self.height * scale)

    def sized_for(self, panels: int) -> Self:
        if not self.column:
            return self
        return replace(self, height=min(self.height * panels, _TALLEST_COLUMN), column=False)

    def within(self, pixels: int) -> Self:
        """At a lower resolution, if that is needed to keep to so many pixels."""
        finest = MM_PER_INCH * math.sqrt(pixels / (self.width * self.height))
        return replace(self, dpi=min(self.dpi, int(finest)))

    def check(self, most_pixels: int | None = None) -> None:
        low, high = SIDES
        if not (low <= self.width <= high and low <= self.height <= high):
            raise InputError("each side must be from {low} to {high} mm", low=low, high=high)
        low, high = DPIS
        if not low <= self.dpi <= high:
            raise InputError("the resolution must be from {low} to {high} dpi", low=low, high=high)
        width, height = self.pixels
        if most_pixels and width * height > most_pixels:
            raise InputError(
                "{width} × {height} pixels is over the limit of {limit} million; "
                "lower the size or the dpi",
                width=width,
                height=height,
                limit=most_pixels // 1_000_000,
            )


PRESETS = {
    "slide": Options(160, 90),
    "a4": Options(297, 210),
    "column": Options(88, 72, column=True),
    "two-columns": Options(180, 100),
}
