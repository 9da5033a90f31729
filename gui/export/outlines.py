"""A typeset formula's SVG -> matplotlib paths, since matplotlib cannot draw SVG."""

from collections.abc import Iterator
from xml.etree import ElementTree

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Bbox, BboxTransform

from gui.spec.formula import Formula
from gui.spec.frame import Box

Point = tuple[float, float]


class _Pen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.vertices: list[Point] = []
        self.codes: list[int] = []

    def _add(self, code: int, *points: Point) -> None:
        self.vertices += points
        self.codes += [code] * len(points)

    def _moveTo(self, point: Point) -> None:
        self._add(int(Path.MOVETO), point)

    def _lineTo(self, point: Point) -> None:
        self._add(int(Path.LINETO), point)

    def _curveToOne(self, *points: Point) -> None:
        self._add(int(Path.CURVE4), *points)

    def _closePath(self) -> None:
        self._add(int(Path.CLOSEPOLY), self.vertices[-1])


def patches(formula: Formula, box: Box, ink: str) -> Iterator[PathPatch]:
    """Its letters and rules, filling a box of the page. `ink` is for those with no colour."""
    svg = ElementTree.fromstring(formula.svg)
    source = Bbox.from_bounds(*map(float, svg.attrib["viewBox"].split()))
    placing = BboxTransform(source, Bbox.from_bounds(box.left, box.top, box.width, box.height))
    for element in svg:
        shapes, pen = PathBuilder(), _Pen()
        shapes.add_path_from_element(element)
        for outline in shapes.paths:
            parse_path(outline, pen)
        if pen.vertices:
            yield PathPatch(
                Path(pen.vertices, pen.codes).transformed(placing),
                facecolor=element.get("fill", ink).replace("black", ink),
                edgecolor=element.get("stroke", "none").replace("black", ink),
                linewidth=float(element.get("stroke-width", 0)) * box.width / source.width,
            )
