"""What the demos on the classification sample share: its controls, and maps of its plane."""

from collections.abc import Sequence

from gui.spec import contours, controls
from gui.spec.controls import Button, Choice, Control, Number, Show, Slider, Toggle
from gui.spec.figure import Axis, Curves, Layer, Panel, Readout, Regions
from gui.spec.samples import axis_names
from gui.spec.text import Text, number, tr, trn
from gui.spec.theme import Role
from model.arrays import Floats, Labels
from model.chance import next_seed
from model.core.datasets import ClassificationSettings
from model.core.decision import Losses, merits
from model.core.grid import Grid
from model.core.linear import LinearClassifier
from model.core.mixture import Mixture
from model.core.neighbor_map import answer_map
from model.core.neighbors import NearestNeighbors
from model.core.sample import Sample
from model.runs import cached

EDIT_HINT = tr(
    "Click adds a point · right-click one of the next class · drag moves · Shift-click removes"
)
_UNEQUAL = 10  # ranges that differ by so much call for standardising


def generated(settings: ClassificationSettings) -> bool:
    return settings.dataset not in ("empty", "file")


def has_truth(settings: ClassificationSettings) -> bool:
    return settings.current().truth is not None


K = Slider("k", tr("Neighbours, k"), tr("How many of the nearest points vote"), log=True)
BAYES = Show(
    "bayes",
    tr("Bayes boundary"),
    tr("Draw the best possible boundary on every map"),
    when=has_truth,
    more=True,
)
DATA: Sequence[Control] = (
    Choice(
        "dataset",
        tr("Data"),
        tr("Where the training points come from"),
        {
            "mixture": tr("Gaussian mixture"),
            "gaussians": tr("Two Gaussians"),
            "xor": tr("Chequerboard (XOR)"),
            "ring": tr("Ring"),
            "row": tr("Three classes in a row"),
            "empty": tr("Empty canvas"),
            "file": tr("Your file"),
        },
    ),
    controls.new_sample(generated),
    Button(
        "new_means",
        tr("New means"),
        tr("Draw new hidden means, and a sample from them"),
        lambda state: state.changed(means_seed=next_seed(state.settings.means_seed)),
        when=lambda settings: settings.dataset == "mixture",
    ),
    Slider(
        "classes",
        tr("Classes"),
        tr("How many classes there are"),
        when=lambda settings: settings.dataset in ("mixture", "empty"),
        more=True,
    ),
    Slider(
        "points_per_class",
        tr("Points in a class"),
        tr("How many training points are drawn for each class"),
        log=True,
        when=generated,
        more=True,
    ),
    Slider(
        "variance",
        tr("Variance"),
        tr("The variance of the points around each hidden mean"),
        log=True,
        when=has_truth,
        more=True,
    ),
    Choice(
        "metric",
        tr("Metric"),
        tr("How the distance between two points is measured"),
        {"euclidean": tr("Euclidean"), "manhattan": tr("Manhattan"), "chebyshev": tr("Chebyshev")},
        more=True,
    ),
    Toggle(
        "standardize",
        tr("Standardise"),
        tr("Measure distances in standard deviations along each axis"),
        more=True,
    ),
    controls.seed(generated),
    Number(
        "means_seed",
        tr("Seed of the means"),
        tr("The same seed always gives the same hidden means"),
        when=lambda settings: settings.dataset == "mixture",
        more=True,
    ),
)


def map_panel(
    key: str,
    title: Text,
    settings: ClassificationSettings,
    layers: Sequence[Layer],
    readouts: Sequence[Readout] = (),
    *,
    aspect: float = 1.0,
    width: float = 1.0,
) -> Panel:
    """The plane in true units, so that the neighbours' ball is round."""
    sample = settings.current()
    x0, x1, y0, y1 = sample.extent
    across, up = (x1 - x0) / 2, (y1 - y0) / 2
    if settings.standardize and _ratio(sample) > 2:
        across *= aspect
    else:
        up = max(up, across / aspect)
        across = up * aspect
    x_name, y_name = axis_names(sample, ("x₁", "x₂"))
    x = Axis(x_name, (x0 + x1) / 2 - across, (x0 + x1) / 2 + across)
    y = Axis(y_name, (y0 + y1) / 2 - up, (y0 + y1) / 2 + up)
    group = f"map {aspect:g}"
    return Panel(
        key,
        title,
        x,
        y,
        layers,
        readouts,
        aspect=aspect,
        width=width,
        shares_y=True,
        zoom_group=group,
    )


def _ratio(sample: Sample) -> float:
    x0, x1, y0, y1 = sample.extent
    return max((x1 - x0) / (y1 - y0), (y1 - y0) / (x1 - x0))


def knn_title(k: int) -> Text:
    return trn("{n} nearest neighbour", "{n} nearest neighbours", k)


def share(key: str, label: Text, value: float | None, role: Role = Role.INK) -> Readout:
    return Readout(key, label, number(value, ".1%"), role)


def linear_border(rule: LinearClassifier) -> Curves:
    def border(grid: Grid) -> contours.Line:
        return contours.borders_of_scores(rule.output_map(grid.coarser(3)), grid.coarser(3))

    return Curves("linear border", Role.LINEAR, border, label=tr("linear boundary"))


@cached
def _knn_map(knn: NearestNeighbors, grid: Grid, losses: Losses | None) -> Labels:
    return answer_map(knn, grid, losses)


def knn_regions(knn: NearestNeighbors, losses: Losses | None = None) -> Regions:
    return Regions("knn regions", Role.KNN, lambda grid: _knn_map(knn, grid, losses))


def knn_border(knn: NearestNeighbors, losses: Losses | None = None) -> Curves:
    return Curves(
        "knn border",
        Role.KNN,
        lambda grid: contours.borders(_knn_map(knn, grid, losses), grid),
        label=tr("k-NN boundary"),
        weight=0.8,
    )


@cached
def posterior_map(truth: Mixture, classes: int, grid: Grid) -> Floats:
    return truth.posterior_map(grid, classes)


@cached
def _bayes_map(truth: Mixture, classes: int, grid: Grid, losses: Losses | None) -> Labels:
    return truth.answer_map(grid, classes, losses)


@cached
def _bayes_line(truth: Mixture, classes: int, grid: Grid, losses: Losses | None) -> contours.Line:
    coarse = grid.coarser(2)
    return contours.borders_of_scores(merits(posterior_map(truth, classes, coarse), losses), coarse)


def bayes_regions(truth: Mixture, classes: int, losses: Losses | None = None) -> Regions:
    return Regions("bayes regions", Role.TRUTH, lambda g: _bayes_map(truth, classes, g, losses))


def bayes_border(truth: Mixture, classes: int, losses: Losses | None = None) -> Curves:
    return Curves(
        "bayes border",
        Role.TRUTH,
        lambda grid: _bayes_line(truth, classes, grid, losses),
        label=tr("Bayes decision boundary"),
    )


def sample_note(settings: ClassificationSettings) -> Text | None:
    """A plain sentence for the states that might look like a fault."""
    sample = settings.current()
    labels = sample.points.labels
    if not sample.points:
        if settings.dataset == "file" and not sample.class_names:
            return tr("Open a table with File > Open, or click to add points.")
        return tr("There are no points yet. Click on a map to add some.")
    if labels.min() == labels.max():
        return tr("All the points are of one class, so that class is the answer everywhere.")
    if settings.k > len(labels):
        return trn(
            "There is only {n} point, fewer than k, so it decides alone.",
            "There are only {n} points, fewer than k, so they all vote.",
            len(labels),
        )
    if _ratio(sample) >= _UNEQUAL and not settings.standardize:
        return tr(
            "One axis is over ten times as long, so it alone picks neighbours. Try Standardise."
        )
    return None
