"""All that there is to know about one demo at one moment."""

from typing import Self

import msgspec
from msgspec import structs

from model.core.grid import Rect
from model.settings import Settings


class View(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a result is looked at. Changing it never reruns the model."""

    layers: frozenset[str] = frozenset()  # the optional layers that are switched on
    zoom: tuple[tuple[str, Rect], ...] = ()  # by zoom group; the others are at home
    probe: tuple[float, float] | None = None
    # Keys of the layers and readouts that a lesson holds back. "KEY?" shows a question mark
    # for a readout, and "panel KEY" leaves a panel out.
    hidden: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        for _, (x0, x1, y0, y1) in self.zoom:
            if not (x0 < x1 and y0 < y1):
                raise ValueError("`zoom` must rise along both axes")

    def toggled(self, layer: str, on: bool) -> Self:
        return structs.replace(self, layers=self.layers | {layer} if on else self.layers - {layer})

    def zoomed(self, group: str, rect: Rect) -> Self:
        return structs.replace(self, zoom=tuple(sorted({**dict(self.zoom), group: rect}.items())))


class State[S: Settings](msgspec.Struct, frozen=True):
    settings: S
    view: View = View()
    pinned: S | None = None  # settings whose curves stay on as ghosts

    def changed(self, **values: object) -> Self:
        return self.with_settings(self.settings.changed(**values))

    def with_settings(self, settings: S) -> Self:
        return structs.replace(self, settings=settings)

    def with_view(self, view: View) -> Self:
        return structs.replace(self, view=view)

    def viewed(self, **values: object) -> Self:
        return self.with_view(structs.replace(self.view, **values))
