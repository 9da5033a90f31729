"""Scene -> matplotlib. One unit of the page is one point."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox, TransformedBbox

from gui.scene.fonts import FAMILY
from gui.scene.marks import SHAPES, Bitmap, Fill, Mark, Markers, Scene, Stroke, Words, pieces
from gui.spec.theme import Color

POINTS_PER_INCH = 72
_UNDATED: dict[str, dict[str, str | None]] = {
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
    "png": {},
}


@contextmanager
def house_style() -> Iterator[None]:
    """Whatever the user's matplotlibrc says, text stays text and a scene gives the same bytes."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rc("pdf", fonttype=42)
        mpl.rc("svg", fonttype="none", hashsalt="decision-lab")
        yield


def save(scene: Scene, file: BinaryIO, suffix: str, *, transparent: bool = False) -> None:
    with house_style():
        paint(scene, transparent=transparent).savefig(
            file, format=suffix, metadata=_UNDATED[suffix]
        )


def paint(scene: Scene, *, transparent: bool = False) -> Figure:
    page = scene.page
    dpi = page.ratio * POINTS_PER_INCH
    # A hair over the size, since matplotlib rounds pixels down.
    inches = [(round(side * page.ratio) + 1e-6) / dpi for side in (page.width, page.height)]
    figure = Figure(
        (inches[0], inches[1]), dpi, facecolor="none" if transparent else _rgba(page.theme.paper)
    )
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, page.width), ylim=(page.height, 0))
    axes.set_axis_off()
    for plot in scene.plots:
        box = plot.frame.box
        clip = TransformedBbox(
            Bbox.from_bounds(box.left, box.top, box.width, box.height), axes.transData
        )
        for mark in plot.marks.values():
            _add(axes, mark).set_clip_box(clip)
    for mark in scene.marks.values():
        _add(axes, mark).set_clip_on(False)
    return figure


def _rgba(color: Color) -> tuple[float, float, float, float]:
    return color[0] / 255, color[1] / 255, color[2] / 255, color[3] / 255


def _add(axes: Axes, mark: Mark) -> Artist:
    artist = _artist(axes, mark)
    artist.set(zorder=1, transform=axes.transData, snap=False)  # drawn in the order of adding
    axes.add_artist(artist)
    artist.set_clip_path(None)
    return artist


def _artist(axes: Axes, mark: Mark) -> Artist:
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
        case Bitmap():
            box = mark.box
            image = AxesImage(axes, interpolation="bilinear" if mark.smooth else "nearest")
            image.set_data(mark.rgba)
            axes.set_autoscale_on(False)
            image.set_extent((box.left, box.right, box.bottom, box.top))
            return image
        case Words():
            return Text(
                mark.x,
                mark.y,
                mark.text,
                color=_rgba(mark.color),
                fontproperties=FontProperties(
                    family=FAMILY, weight="bold" if mark.bold else "normal", size=mark.size
                ),
                horizontalalignment=("left", "center", "right")[round(2 * mark.align)],
                rotation=90 * mark.upright,
                rotation_mode="anchor",
                parse_math=False,
            )
    raise TypeError(mark)
