"""Adding, moving and removing points: the same in every demo that has them."""

import numpy as np
from scipy.spatial import KDTree

from gui.spec.gesture import GRIP, Gesture, Tool
from model.arrays import Floats
from model.chance import stream
from model.core.points import Points
from model.core.sample import SampleSettings
from model.state import State

BRUSH = 1.2  # the radius of the spray and of the eraser, in ems
_FIRST_PUFF = 5


def edit_points[S: SampleSettings](state: State[S], gesture: Gesture) -> State[S]:
    if gesture.tool is Tool.PROBE:
        away = gesture.secondary or gesture.shift
        return state.viewed(probe=None if away else (gesture.x, gesture.y))
    sample = state.settings.current()
    label = (gesture.label + gesture.secondary) % sample.classes
    if gesture.tool is Tool.ERASE or (gesture.shift and gesture.tool is Tool.SPRAY):
        points = _erased(sample.points, gesture, BRUSH)
    elif gesture.tool is Tool.SPRAY:
        points = sample.points.added(_spray(gesture, len(sample.points)), label)
    else:
        points = _touched(sample.points, gesture, label)
    return state.with_settings(state.settings.with_points(points))


def point_under(points: Points, gesture: Gesture) -> int | None:
    """The point that the press took hold of. Of coinciding points, the latest."""
    if not points:
        return None
    distances = np.hypot(*(gesture.frame.to_page(points.xy) - gesture.trail[0]).T)
    index = len(points) - 1 - int(np.argmin(distances[::-1]))
    return index if distances[index] <= GRIP * gesture.frame.em else None


def _touched(points: Points, gesture: Gesture, label: int) -> Points:
    held = point_under(points, gesture)
    if gesture.shift:
        return points if held is None else points.where(np.arange(len(points)) != held)
    if held is None or gesture.secondary:
        return points.added((gesture.x, gesture.y), label)
    if gesture.dragged:
        place = gesture.frame.to_page(points.xy[held]) + gesture.trail[-1] - gesture.trail[0]
        return points.moved(held, gesture.frame.to_data(place))
    # Only the release tells a click among the points from the start of a drag.
    return points.added((gesture.x, gesture.y), label) if gesture.finished else points


def _along(trail: Floats, spacing: float) -> Floats:
    """Evenly spaced places, so that a stroke does the same at any speed."""
    walked = np.r_[0, np.cumsum(np.hypot(*np.diff(trail, axis=0).T))]
    stops = np.arange(0, walked[-1] + 1e-9, spacing)
    return np.stack([np.interp(stops, walked, axis) for axis in trail.T], axis=-1)


def _spray(gesture: Gesture, seed: int) -> Floats:
    radius = BRUSH * gesture.frame.em
    centres = _along(gesture.trail, radius / 3)
    centres = np.vstack([centres[[0] * (_FIRST_PUFF - 1)], centres])
    scatter = stream(seed, "spray").standard_normal(centres.shape) * radius / 2
    places = [place for place in centres + scatter if gesture.frame.box.holds(*place)]
    return gesture.frame.to_data(np.reshape(places, (-1, 2)))


def _erased(points: Points, gesture: Gesture, radius: float) -> Points:
    reach = radius * gesture.frame.em
    stroke = KDTree(np.vstack([_along(gesture.trail, reach / 4), gesture.trail[-1]]))
    distances, _ = stroke.query(gesture.frame.to_page(points.xy), distance_upper_bound=reach)
    return points.where(np.isinf(distances))
