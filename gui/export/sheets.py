"""One page of a file, as the painter takes it."""

from dataclasses import dataclass, field

from gui.scene.marks import Page, Scene
from gui.spec.formula import Formula
from gui.spec.frame import Box


@dataclass(frozen=True)
class Sheet:
    page: Page
    scenes: list[tuple[Scene, float, float]] = field(default_factory=list)  # with left and top
    formulas: list[tuple[Formula, Box]] = field(default_factory=list)
    transparent: bool = False

    @classmethod
    def of(cls, scene: Scene, *, transparent: bool = False) -> Sheet:
        return cls(scene.page, [(scene, 0, 0)], transparent=transparent)
