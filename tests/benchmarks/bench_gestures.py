"""Every control and gesture of every demo: at the defaults, ten times the data, and the bounds."""

import itertools
import os
import statistics
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gui.demos.registry import DEMO_IDS
from gui.spec import controls
from gui.spec.gesture import Tool
from model.settings import fields
from tests.benchmarks.baseline import SEED, baseline, mixture, usual_time
from tests.benchmarks.stage import idle, lecturer, time_to_frame
from tests.benchmarks.timing import Row
from tests.driver import LEFT, cell_box

SIZES = ("points_per_class", "points", "datasets", "repetitions")
REPEATS, ROUNDS = 5, 7
SEEDS = itertools.count(SEED + 1)
RNG = np.random.default_rng(SEED)
EVERY_ROW = bool(os.environ.get("EVERY_ROW"))


def somewhere(box):
    across, down = RNG.uniform(0.2, 0.8, 2)
    return QPoint(round(box.left + across * box.width), round(box.top + down * box.height))


def dragging(widget, start, places):
    QTest.mousePress(widget, LEFT, pos=start)
    for place in places:
        yield partial(QTest.mouseMove, widget, place)
    QTest.mouseRelease(widget, LEFT, pos=place)


def control_events(row):
    if getattr(row, "track", None):
        x = round(row.track.width() * (0.1 + 0.6 * row.track.value() / row.track.maximum()))
        yield from dragging(
            row.track, QPoint(x, 8), [QPoint(x + 9 * n, 8) for n in range(1, REPEATS + 1)]
        )
    elif hasattr(row, "menu"):
        for key in (Qt.Key_Up, Qt.Key_Down):
            yield from [partial(QTest.keyClick, row.menu, key)] * row.menu.count()
    elif hasattr(row, "box") or hasattr(row, "table"):
        box = row.box if hasattr(row, "box") else cell_box(row.table, 1, 0)
        yield from [partial(QTest.keyClick, box, Qt.Key_Up)] * REPEATS
    elif not isinstance(row.control, controls.Play):
        button = row.check if hasattr(row, "check") else row.button
        yield from [partial(QTest.mouseClick, button, LEFT, pos=QPoint(6, 8))] * REPEATS


def plot_events(user, panel, tool, kind):
    viewport, box = user.view.viewport(), user.frame(panel).box
    user.view.tool = tool
    places = [somewhere(box) for _ in range(REPEATS)]
    if kind == "click":
        yield from (partial(QTest.mouseClick, viewport, LEFT, pos=place) for place in places)
    elif kind == "wheel":
        yield from (partial(user.wheel, place, 1) for place in places)
    else:
        yield from dragging(
            viewport, places[0], [places[0] + QPoint(9 * n, 5 * n) for n in range(1, REPEATS + 1)]
        )
    user.view.tool = Tool.ADD


def gestures(user):
    demo = user.session.demo
    for control in demo.controls:
        if control.when(user.settings):
            yield control.name, lambda name=control.name: control_events(user.control(name))
    # Of panels that zoom together, one stands for all.
    for frame in {
        p.frame.zoom_group or p.frame.panel: p.frame for p in user.view.shown.plots
    }.values():
        yield f"click {frame.panel}", partial(plot_events, user, frame.panel, Tool.ADD, "click")
        yield f"zoom {frame.panel}", partial(plot_events, user, frame.panel, Tool.ADD, "wheel")
        for tool in dict.fromkeys((Tool.ADD, *demo.tools, Tool.PAN)):
            name = "drag" if tool is Tool.ADD else tool.name.lower()
            yield f"{name} {frame.panel}", partial(plot_events, user, frame.panel, tool, "drag")


def measure(user, state, events, *, finish):
    def rest():
        if finish:
            user.wait()
        idle(0.004)

    times = []
    # A slider with few values changes once in a drag, so it is dragged again, on other data.
    for turn in range(REPEATS):
        start = reseeded(state) if turn else state
        time_to_frame(user, partial(user.session.edit, start))
        for event in events():
            rest()
            times.append(time_to_frame(user, event))
        times = [seconds for seconds in times if seconds is not None]
        if len(times) not in (1, 2):
            break
    time_to_frame(user, lambda: user.session.edit(state))
    rest()
    return statistics.median(times) if times else None


def reseeded(state):
    seeds = {"seed", "means_seed"} & set(fields(state.settings))
    return state.changed(**dict.fromkeys(seeds, next(SEEDS)))


def in_turn_with_baseline(user, states, events, count=200):
    """A gesture's time and B. A shared machine's pace can halve from one second to the next."""
    times = (measure(user, state, events, finish=True) for state in states)
    # A round in which nothing changed, such as erasing over empty space, does not count.
    counted = itertools.islice(filter(None, times), ROUNDS)
    pairs = [(seconds, usual_time(count, repeats=1)) for seconds in counted]
    return map(statistics.median, zip(*pairs, strict=True))


def loads(demo):
    known = fields(demo.model.defaults)
    state = demo.initial.changed(**({"seed": SEED} if "seed" in known else {}))
    sizes = [name for name in SIZES if name in known]
    yield "defaults", state, 10
    if sizes and not os.environ.get("DEFAULTS_ONLY"):
        if "classes" in known:
            yield "five classes", state.changed(classes=5), None
        yield "10× data", state.changed(**{sizes[0]: 10 * getattr(state.settings, sizes[0])}), None
        yield "bounds", state.changed(**{name: known[name].high for name in sizes}), None


def demo_rows(user, name):
    user.open(name)
    usual = user.session.demo.initial
    for load, state, target in loads(user.session.demo):
        # Under load a run may take long, so only its first picture is waited for.
        user.patient = target is not None
        time_to_frame(user, lambda state=state: user.session.edit(state))
        if user.patient:  # the machine's pace drifts within a run, so B is taken anew
            user.wait()
            baseline.cache_clear()
            baseline()
        times = {
            what: measure(user, state, events, finish=user.patient)
            for what, events in gestures(user)
        }
        times = {what: seconds for what, seconds in times.items() if seconds}
        worst = max(times, key=times.get)
        if not EVERY_ROW:
            yield Row(
                f"{name}, {load}: median of {len(times)}",
                statistics.median(times.values()),
                baseline(),
                target,
            )
        for what in times if EVERY_ROW else [worst]:
            yield Row(f"{name}, {load}: {what}", times[what], baseline(), target)
        if user.patient:
            every = dict(gestures(user))
            for what in sorted(times, key=times.get, reverse=True)[:2]:
                states = (reseeded(state) for _ in range(10 * ROUNDS))
                timed = in_turn_with_baseline(user, states, every[what])
                yield Row(f"{name}, in turn with B: {what}", *timed, target)
    user.patient = True
    user.session.edit(usual)


def rows():
    with lecturer() as user:
        for count, target in ((200, 10), (5000, 6)):
            initial = user.session.demo.initial
            states = [initial.with_settings(mixture(count, number=n)) for n in range(ROUNDS)]
            clicks = partial(plot_events, user, "knn", Tool.ADD, "click")
            timed = in_turn_with_baseline(user, states, clicks, count)
            yield Row(f"click to three painted maps, N = {count}", *timed, target)
        for name in os.environ.get("DEMOS", " ".join(DEMO_IDS)).split():
            yield from demo_rows(user, name)
