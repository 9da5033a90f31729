"""A confusion matrix as a panel, whose cells also show and set the losses."""

import numpy as np

from gui.spec.figure import Area, Axis, Caption, Curves, Dots, Layer, Panel
from gui.spec.gesture import Gesture
from gui.spec.samples import class_names
from gui.spec.text import Text, number, symbols, tr
from gui.spec.theme import CLASS_ROLES, Role
from model.core.confusion import Confusion
from model.core.decision import Losses
from model.demos.loss_matrix import LossMatrixSettings

_MARGIN = 0.15  # for the classes' markers, as a share of the table's side
_ROOMY = 3  # up to so many classes, a cell has room for its loss as well
_EMS_TO_DOUBLE = 2.0


def _type_size(classes: int, *, roomy: bool, large: bool) -> float:
    """In ems: what a cell can hold, within what can be read."""
    fits = (2.6 if roomy else 4.3) * (2 if large else 1) / classes
    return float(np.clip(fits, 0.66, 1.8 if large else 1.1))


def table(
    key: str, title: Text, found: Confusion | None, settings: LossMatrixSettings, *, large: bool
) -> Panel:
    """Row i and column j is the unit square whose top left corner is (j, −i)."""
    losses, names = settings.matrix, class_names(settings.current())
    classes = len(losses)
    margin, cuts = _MARGIN * classes, np.arange(classes + 1.0)
    roomy = classes <= (5 if large else _ROOMY)
    size = _type_size(classes, roomy=roomy, large=large)
    layers: list[Layer] = []
    for i, j in np.ndindex(classes, classes):
        share, loss = float(found.shares[i, j]) if found else None, losses[i][j]
        if share and loss:
            square = j + np.array([0, 1, 1, 0]), -i - np.array([0, 0, 1, 1])
            depth = min(0.6, 1.1 * (share * loss) ** 0.5)
            layers.append(Area(f"cost {i} {j}", Role.RISK, square, opacity=depth))
        value = number(None if share is None else 100 * share, ".1f" if roomy else ".0f")
        x, y = j + 0.5, -i - (0.34 if roomy else 0.5)
        layers.append(
            Caption(f"share {i} {j}", Role.INK, (x, y), value, side="on", size=size, backed=False)
        )
        if roomy:
            times, at = symbols("× {loss:.4g}", loss=loss), (x, -i - 0.74)
            layers.append(
                Caption(
                    f"loss {i} {j}", Role.INK, at, times, side="on", size=0.8 * size, backed=False
                )
            )
    ends = np.tile([0, classes, np.nan], classes + 1)
    rules = np.r_[np.repeat(cuts, 3), ends], -np.r_[ends, np.repeat(cuts, 3)]
    layers.append(Curves("rules", Role.MUTED, rules, weight=0.35, off_scale=False))
    for label, role in enumerate(CLASS_ROLES[:classes]):
        places = [label + 0.5, -margin / 2], [-classes - margin / 2, -label - 0.5]
        layers.append(
            Dots(f"heading {label}", role, places, size=2.4 if large else 1.9, label=names[label])
        )
    x = Axis(tr("answer given"), -margin, classes, ticks=())
    y = Axis(tr("true class"), -classes - margin, 0, ticks=())
    return Panel(key, title, x, y, layers, aspect=1, width=1 if large else 0.56, zoomable=False)


def dragged_loss(losses: Losses, hand: Gesture) -> tuple[int, int, float] | None:
    """The cell under the press and its new loss: up raises it, and down lowers it to 0."""
    x, y = hand.frame.to_data(hand.trail[0])
    if x < 0 or y < -len(losses):
        return None
    row, column = (min(int(place), len(losses) - 1) for place in (-y, x))
    loss = losses[row][column]
    if hand.dragged:
        # Rightward counts as up, because a drag ends at the table's edge.
        across, down = (hand.trail[-1] - hand.trail[0]) / hand.frame.em
        return row, column, round((loss + 1) * 2 ** float((across - down) / _EMS_TO_DOUBLE) - 1, 1)
    if not hand.finished:
        return None
    return row, column, loss + (-1 if hand.secondary or hand.shift else 1)
