"""A panel's layers, evaluated for its frame and turned into marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gui.scene import raster
from gui.scene.clipping import clipped, crosses, excursions, thinned
from gui.scene.fonts import fitted, length
from gui.scene.marks import (
    CLEAR,
    Bitmap,
    Fill,
    Mark,
    Markers,
    Page,
    Plot,
    Stroke,
    Words,
    rectangle,
    segments,
)
from gui.scene.styling import markers, stroke
from gui.spec import figure as spec
from gui.spec.contours import outline
from gui.spec.figure import evaluated
from gui.spec.frame import Box, Frame
from gui.spec.theme import CLASS_ROLES, Role, faded
from model.arrays import Floats
from model.core.grid import Grid

_MOST_MARKERS = {True: 800, False: 3000}  # in one layer, on screen or not; more become a picture
_REGION_TINTS = (0.25, 0.15) * 4  # unequal, so that the regions differ in a photocopy too
_SIDES = {"on": (0, 0), "above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0)}


def draw(layers: Sequence[spec.Layer], frame: Frame, page: Page) -> Plot:
    pixels = (max(2, round(side * page.ratio)) for side in (frame.box.width, frame.box.height))
    grid = Grid(frame.rect, next(pixels), next(pixels), frame.x.log)
    drawing = _Drawing(frame, page, grid)
    marks = {
        f"{layer.key} {index}": mark
        for layer in layers
        for index, mark in enumerate(drawing.marks(layer))
    }
    marks = _crowds_under_lines(marks)
    # Words go last, so that no line strikes through them.
    for caption, spot in zip(drawing.captions, drawing.caption_spots(), strict=True):
        words = drawing.words(caption, *spot)
        marks |= {f"{caption.key} words {n}": mark for n, mark in enumerate(words)}
    return Plot(frame, marks, drawing.grips)


def _crowds_under_lines(marks: dict[str, Mark]) -> dict[str, Mark]:
    """A few points are best seen over a line, but thousands would bury it."""
    items = list(marks.items())
    first = next((n for n, (_, mark) in enumerate(items) if isinstance(mark, Stroke)), len(items))
    return dict(items[:first] + sorted(items[first:], key=lambda x: not isinstance(x[1], Bitmap)))


@dataclass
class _Drawing:
    frame: Frame
    page: Page
    grid: Grid
    grips: list[tuple[float | None, float | None]] = field(default_factory=list)
    captions: list[spec.Caption] = field(default_factory=list)
    taken: list[Box] = field(default_factory=list)
    lines: list[Floats] = field(default_factory=list)  # that a caption would rather not cover

    def marks(self, layer: spec.Layer) -> Iterator[Mark]:
        match layer:
            case spec.Curves():
                yield from self._curves(layer)
            case spec.Dots():
                yield from self._dots(layer)
            case spec.Band():
                x, low, high = np.broadcast_arrays(*evaluated(layer.data, self.grid))
                yield self._area(layer, np.r_[x, x[::-1]], np.r_[low, high[::-1]])
            case spec.Area():
                yield self._area(layer, *evaluated(layer.data, self.grid))
            case spec.Bars():
                yield self._bars(layer)
            case spec.Guide():
                yield from self._guide(layer)
            case spec.Caption():
                self.captions.append(layer)
            case spec.Regions():
                yield from self._regions(layer)
            case spec.Image():
                yield self._image(layer)

    def _placed(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """(n, 2) on the page. The rows of a bundle are joined by gaps."""
        across, down = self.frame.x.to_page(x), self.frame.y.to_page(y)
        gaps = np.isnan(across + down)
        xy = np.empty((*gaps.shape, 2))
        xy[..., 0], xy[..., 1] = across, down
        xy[gaps] = np.nan
        if xy.ndim == 3:
            xy = np.pad(xy, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
        return xy.reshape(-1, 2)

    def _curves(self, layer: spec.Curves) -> Iterator[Mark]:
        x, y = evaluated(layer.data, self.grid)
        xy = self._placed(x, y)
        seen = thinned(clipped(xy, self.frame.box, self.page.em), 0.06 / self.page.ratio)
        line = stroke(layer, self.page, seen)
        if np.ndim(y) == 2:  # pale, not translucent, which Qt draws a hundred times slower
            pale = self.page.theme.tint(layer.role, layer.opacity)
            yield replace(line, color=pale)
            return
        self.lines.append(seen)
        yield line
        if layer.off_scale:
            yield from self._off_scale(
                layer, *(excursions(xy, self.frame.box, up) for up in (True, False))
            )

    def _off_scale(self, layer: spec.Layer, above: Floats, below: Floats) -> Iterator[Mark]:
        box, size = self.frame.box, 0.55 * self.page.em
        if self.frame.rect != self.frame.home:
            return
        color, paper = self.page.theme.color(layer.role), self.page.theme.paper
        for xs, y, up in (
            (above, box.top + 0.7 * size, True),
            (below, box.bottom - 0.7 * size, False),
        ):
            if len(xs):
                x = xs[np.unique(xs // size, return_index=True)[1]]
                xy = np.c_[np.clip(x, box.left + size, box.right - size), np.full(len(x), y)]
                yield Markers(xy, "triangle" if up else "wedge", size, paper, color, size / 6)

    def _dots(self, layer: spec.Dots) -> Iterator[Mark]:
        x, y = evaluated(layer.data, self.grid)
        everyone, box, em = self._placed(x, y), self.frame.box, self.page.em
        if layer.error is not None:
            low, high = (
                self._placed(x, np.add(y, sign * np.asarray(layer.error))) for sign in (-1, 1)
            )
            color = self.page.theme.color(layer.role)
            yield Stroke(clipped(segments(low, high), box, em), color, self.page.line * 0.6)
        across, down = everyone.T
        within = (across > box.left - em) & (across < box.right + em)
        dots = markers(
            layer, self.page, everyone[within & (down > box.top - em) & (down < box.bottom + em)]
        )
        # Small panels get smaller dots, or the data would hide the picture.
        fit = min(max(((box.width * box.height) ** 0.5 / (25 * em)) ** 0.5, 0.7), 1.1)
        dots = replace(dots, size=dots.size * fit, edge_width=dots.edge_width * fit)
        if layer.handle:
            self.grips.extend((x, y) for x, y in dots.xy.tolist())
            ring, edge = faded(self.page.theme.paper, 0.8), self.page.theme.color(layer.role)
            yield Markers(dots.xy, "circle", dots.size + 0.6 * em, ring, edge, self.page.line * 0.6)
        yield (
            raster.crowd(dots, box, self.page.ratio)
            if len(dots.xy) > _MOST_MARKERS[self.page.live]
            else dots
        )
        if layer.off_scale:
            above, below = within & (down < box.top - 1), within & (down > box.bottom + 1)
            yield from self._off_scale(layer, across[above], across[below])

    def _area(self, layer: spec.Band | spec.Area | spec.Bars, x: ArrayLike, y: ArrayLike) -> Fill:
        xy = thinned(np.clip(self._placed(x, y), -3e4, 3e4), 0.06 / self.page.ratio)
        return Fill(xy, faded(self.page.theme.color(layer.role), layer.opacity))

    def _bars(self, layer: spec.Bars) -> Fill:
        edges = np.asarray(layer.edges, dtype=np.float64)
        inset = 0.05 * np.diff(edges)
        start, end = edges[:-1] + inset, edges[1:] - inset
        base, top, gap = np.broadcast_arrays(layer.base, np.add(layer.base, layer.heights), np.nan)
        along = np.stack([start, end, end, start, gap], axis=1).ravel()
        up = np.stack([base, base, top, top, gap], axis=1).ravel()
        return self._area(layer, *((up, along) if layer.sideways else (along, up)))

    def _guide(self, layer: spec.Guide) -> Iterator[Mark]:
        frame, box, em, theme = self.frame, self.frame.box, self.page.em, self.page.theme
        upright = layer.x is not None
        if layer.x is not None:
            x = float(frame.x.to_page(layer.x))
            ends = np.array([[x, box.bottom], [x, box.top]])
        else:
            y = float(frame.y.to_page(layer.y or 0.0))
            ends = np.array([[box.left, y], [box.right, y]])
        spot = ends[0] + layer.along * (ends[1] - ends[0])
        if not box.holds(spot[0], spot[1], margin=1):
            if not upright:
                yield from self._off_scale(
                    layer, *(excursions(ends, box, up) for up in (True, False))
                )
            return
        yield stroke(layer, self.page, ends)
        if layer.handle and self.page.live:  # nothing on paper can be dragged
            self.grips.append((spot[0], None) if upright else (None, spot[1]))
            self.taken.append(Box(spot[0] - 0.6 * em, spot[1] - 0.6 * em, 1.2 * em, 1.2 * em))
            yield Markers(spot[None], "circle", 1.2 * em, theme.color(layer.role), CLEAR, 0)
            arrow = em * np.array([[0.1, -0.25], [0.44, 0], [0.1, 0.25], [np.nan, np.nan]])
            arrows = np.vstack([arrow, -arrow])
            yield Fill(spot + (arrows if upright else arrows[:, ::-1]), theme.paper)
        if layer.text:
            x, y = frame.to_data(spot).tolist()
            caption = spec.Caption(layer.key, layer.role, (x, y), layer.text)
            self.captions.append(replace(caption, side=layer.side) if upright else caption)

    def _regions(self, layer: spec.Regions) -> Iterator[Mark]:
        labels = layer.data(self.grid)
        theme = self.page.theme
        tints = (theme.wash * tint for tint in _REGION_TINTS)
        colors = list(map(theme.tint, CLASS_ROLES, tints, strict=True))
        if not self.page.vector:
            yield raster.class_map(labels, colors, self.frame.box)
            return
        # Each class also covers the later ones, so no seam of paper shows between two.
        for label in np.unique(labels).tolist():
            rings = self._placed(*outline(labels >= label, self.grid))
            yield Fill(thinned(rings, 0.1 / self.page.ratio), colors[label])

    def _image(self, layer: spec.Image) -> Mark:
        grid = self.grid.coarser(max(layer.coarse, 5 * self.page.draft))
        weights: NDArray[np.floating] = layer.data(grid)
        roles: Sequence[Role] = CLASS_ROLES[: len(weights)]
        if weights.ndim == 2:
            weights, roles = weights[None], [layer.role]
        elif (even := 1 / len(weights)) < 1:  # equal shares leave paper, where blending gives mud
            weights = (weights.astype(np.float32) - even) / (1 - even)
        colors = [self.page.theme.tint(role, layer.strength) for role in roles]
        return raster.shading(weights, colors, self.page.theme.paper, self.frame.box)

    def caption_spots(self) -> Iterator[Sequence[float]]:
        box, given = self.frame.box, [caption.at for caption in self.captions if caption.at]
        spots = iter(self.frame.to_page(np.array(given)).tolist() if given else ())
        foot = box.left + box.width / 2, box.bottom
        return (next(spots) if caption.at else foot for caption in self.captions)

    def _freest(self, places: list[Box]) -> Box:
        """The first that is within the panel and, if any is, clear of its curves."""
        box = self.frame.box
        within = [place for place in places if box.left <= place.left <= box.right - place.width]
        if len(within) < 2 or not self.lines:
            return (within or places)[0]
        lines = np.vstack([part for line in self.lines for part in (line, (np.nan, np.nan))])
        return next((place for place in within if not crosses(lines, place)), within[0])

    def words(self, layer: spec.Caption, x: float, y: float) -> Iterator[Mark]:
        box, em, theme = self.frame.box, self.page.em, self.page.theme
        if not box.holds(x, y, margin=1):
            return
        (text,), size = fitted(layer.text.say(self.page.language), layer.size * em, box.width - em)
        width, height = (length(text) + 0.4) * size, 1.3 * size
        dx, dy = _SIDES[layer.side]
        wanted = y - height / 2 + dy * (height / 2 + 0.35 * em)
        left = x - width / 2
        if dx:
            sides = (left + way * (width / 2 + 0.7 * em) for way in (dx, -dx))
            left = self._freest([Box(side, wanted, width, height) for side in sides]).left
        left = min(max(left, box.left + 0.15 * em), box.right - width - 0.15 * em)
        for shift in (0, 1, -1, 2, -2, 3, -3, 4, -4):
            top = wanted + shift * height * 1.05
            patch = Box(left, min(max(top, box.top + 1), box.bottom - height - 1), width, height)
            if layer.side == "on" or not any(patch.meets(other) for other in self.taken):
                break
        self.taken.append(patch)
        if layer.backed:
            yield Fill(rectangle(patch), faded(theme.paper, 0.85))
        baseline = patch.top + 0.98 * size
        yield Words(text, left + width / 2, baseline, size, theme.lettering(layer.role), 0.5)
