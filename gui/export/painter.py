"""Sheet -> matplotlib. One unit of the page is one point."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, BboxBase, Transform, TransformedBbox
from numpy.typing import NDArray
from PIL import Image

from gui.export.lettering import families, legible
from gui.export.outlines import patches
from gui.export.sheets import Sheet
from gui.scene.fonts import FAMILY
from gui.scene.marks import SHAPES, Bitmap, Fill, Mark, Markers, Page, Stroke, Words, pieces
from gui.spec.theme import Color, color_code

_POINTS_PER_INCH = 72
_PDF_FACTS = {"Creator": "Decision Lab", "CreationDate": None}
_FACTS: dict[str, dict[str, str | None]] = {"svg": {"Date": None}, "pdf": _PDF_FACTS, "png": {}}


@contextmanager
def _house_style() -> Iterator[None]:
    """Whatever the user's matplotlibrc says, text stays text and a scene gives the same bytes.

    The style is the whole process's, so no job may pause inside it.
    """
    with mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        mpl.rcdefaults()
        mpl.rc("text", hinting="none")  # so that words are as long as the layout measured them
        mpl.rc("pdf", fonttype=42)
        mpl.rc("svg", fonttype="none", hashsalt="decision-lab")
        mpl.rcParams["font.sans-serif"] = [FAMILY, "Verdana"]  # whose letters are as wide
        yield


def save(sheet: Sheet, file: BinaryIO, suffix: str) -> None:
    with _house_style():
        _paint(sheet).savefig(file, format=suffix, metadata=_FACTS[suffix])


def pixels(sheet: Sheet) -> NDArray[np.uint8]:
    """(height, width, RGBA)"""
    with _house_style():
        canvas: Any = FigureCanvasAgg(_paint(sheet))
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())


class Book:
    """A PDF of many pages, which share their fonts."""

    def __init__(self, file: BinaryIO) -> None:
        self._pages: Any = PdfPages(file, metadata=_PDF_FACTS)

    def add(self, sheet: Sheet) -> None:
        with _house_style():
            self._pages.savefig(_paint(sheet))

    def finish(self) -> None:
        with _house_style():
            self._pages.close()


def _paint(sheet: Sheet) -> Figure:
    page = sheet.page
    dpi = page.ratio * _POINTS_PER_INCH
    # In pixels, a hair over the size, since matplotlib rounds them down.
    width, height = (
        side / _POINTS_PER_INCH if page.vector else (round(side * page.ratio) + 1e-6) / dpi
        for side in (page.width, page.height)
    )
    paper = "none" if sheet.transparent else _rgba(page.theme.paper)
    figure = Figure((width, height), dpi, facecolor=paper)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, page.width), ylim=(page.height, 0))
    axes.set_axis_off()
    for scene, left, top in sheet.scenes:
        placing = Affine2D().translate(left, top) + axes.transData
        for plot in scene.plots:
            box = plot.frame.box
            bounds = Bbox.from_bounds(box.left, box.top, box.width, box.height)
            for mark in plot.marks.values():
                _add(axes, _artist(axes, mark, page), placing, TransformedBbox(bounds, placing))
        for mark in scene.marks.values():
            _add(axes, _artist(axes, mark, page), placing)
    for formula, box in sheet.formulas:
        for patch in patches(formula, box, color_code(page.theme.ink)):
            _add(axes, patch, axes.transData)
    return figure


def _rgba(color: Color) -> tuple[float, float, float, float]:
    return color[0] / 255, color[1] / 255, color[2] / 255, color[3] / 255


def _add(axes: Axes, artist: Artist, placing: Transform, clip: BboxBase | None = None) -> None:
    artist.set(zorder=1, transform=placing, snap=False)  # drawn in the order of adding
    axes.add_artist(artist)
    artist.set_clip_path(None)
    artist.set_clip_box(clip)


class _Pixels(Artist):
    """matplotlib's own images hold the interpreter, and so the window, while they are resampled."""

    def __init__(self, mark: Bitmap) -> None:
        super().__init__()
        self._mark = mark

    def draw(self, renderer: RendererBase) -> None:
        box, filters = self._mark.box, Image.Resampling
        corners = self.get_transform().transform([(box.left, box.bottom), (box.right, box.top)])
        left, bottom, right, top = map(round, corners.ravel())
        image = Image.fromarray(self._mark.rgba).resize(
            (right - left, top - bottom), filters.BILINEAR if self._mark.smooth else filters.NEAREST
        )
        renderer.draw_image(renderer.new_gc(), left, bottom, np.array(image)[::-1])


def _artist(axes: Axes, mark: Mark, page: Page) -> Artist:
    match mark:
        case Stroke():
            return Line2D(
                mark.xy[:, 0],
                mark.xy[:, 1],
                color=_rgba(mark.color),
                linewidth=mark.width,
                linestyle=(0, mark.dash) if mark.dash else "-",
                solid_capstyle="round",
                solid_joinstyle="round",
            )
        case Fill():
            rings = (Path(np.vstack([ring, ring[0]]), closed=True) for ring in pieces(mark.xy))
            return PathPatch(
                Path.make_compound_path(*rings), facecolor=_rgba(mark.color), linewidth=0
            )
        case Markers():
            shape = SHAPES[mark.symbol] * [1, -1]
            outline = Path(np.vstack([shape, shape[0]]), closed=True)
            return Line2D(
                mark.xy[:, 0],
                mark.xy[:, 1],
                linestyle="none",
                marker=MarkerStyle("o" if mark.symbol == "circle" else outline, joinstyle="round"),
                markersize=mark.size * 2 * np.abs(shape).max(),
                markerfacecolor=_rgba(mark.fill) if mark.fill[3] else "none",
                markeredgecolor=_rgba(mark.edge),
                markeredgewidth=mark.edge_width,
            )
        case Bitmap() if not page.vector:
            return _Pixels(mark)
        case Bitmap():
            box = mark.box
            image = AxesImage(axes, interpolation="bilinear" if mark.smooth else "nearest")
            image.set_data(mark.rgba)
            axes.set_autoscale_on(False)
            image.set_extent((box.left, box.right, box.bottom, box.top))
            return image
        case Words():
            text, weight = legible(mark.text), "bold" if mark.bold else "normal"
            return Text(
                mark.x,
                mark.y,
                text,
                color=_rgba(mark.color),
                fontproperties=FontProperties(
                    family=families(text, mark.bold), weight=weight, size=mark.size
                ),
                horizontalalignment=("left", "center", "right")[round(2 * mark.align)],
                rotation=90 * mark.upright,
                rotation_mode="anchor",
                parse_math=False,
            )
    raise TypeError(mark)
