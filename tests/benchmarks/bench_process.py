"""The whole process: start-up, the commands, memory, idling, and stalls of the GUI thread."""

import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer

from gui.demos.lessons import lecture
from gui.demos.registry import DEMO_IDS
from tests.benchmarks.baseline import SEED
from tests.benchmarks.bench_gestures import loads
from tests.benchmarks.stage import idle, lecturer
from tests.benchmarks.timing import Row, median_time
from tests.messages import ROOT

# The app as users start it, with one listener added.
LISTENING = """
import os, sys, main
sys.argv[1:] = []
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["XDG_DATA_HOME"] = {folder!r}
from gui.plot.view import SceneView
paint = SceneView.paintEvent
def painted(view, event):
    paint(view, event)
    if view.shown:
        {then}
SceneView.paintEvent = painted
main.main()
"""
TOUR = """
import resource, sys, time
from gui.demos.registry import DEMO_IDS
from tests.benchmarks.stage import idle, lecturer
with lecturer() as user:
    for name in DEMO_IDS:
        user.open(name)
    idle(3)
    start = time.process_time()
    idle(10)
    peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
    print(int(peak.split()[1]) // 1024, (time.process_time() - start) / 10)
"""


def python(*arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=ROOT, check=True, capture_output=True, text=True
    )


def command_time(*arguments, repeats=3):
    return median_time(lambda _: python("main.py", *arguments), repeats)


def table(folder, count):
    rng = np.random.default_rng(SEED)
    labels = rng.integers(2, size=count)
    rows = np.c_[rng.normal(size=(count, 2)) + labels[:, None], labels]
    np.savetxt(folder / f"{count}.csv", rows, "%.6f,%.6f,%d", header="x1,x2,class", comments="")
    return folder / f"{count}.csv"


def longest_stall(user, start, seconds):
    beats, timer = [], QTimer(interval=2, timerType=Qt.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    idle(0.02)
    start()
    deadline = time.monotonic() + seconds
    idle(0.05)
    while (user.window.errands.pending or not user.canvas.settled) and time.monotonic() < deadline:
        idle(0.05)
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(beats))


def stalls(folder):
    with lecturer() as user:
        found = {}
        for name in DEMO_IDS:
            user.open(name)
            *_, (_, heaviest, _) = loads(user.session.demo)
            found[name] = longest_stall(user, lambda state=heaviest: user.session.edit(state), 3)
            user.session.reset()
        worst = max(found, key=found.get)
        yield Row(f"longest stall, simulations ({worst}), against 100 ms", found[worst], 0.1, 1)
        user.open("classifiers")
        documents, exporting = user.window.documents, user.window.exporting
        large = table(folder, 100_000)
        for what, start in {
            "exporting a figure": exporting.copy,
            "opening the lecture": lambda: (lecture.cache_clear(), documents.open_lecture()),
            "importing 100,000 rows": lambda: documents.open(large, preview=False),
            "saving them": lambda: documents.save_to(folder / "a.json"),
            "opening them again": lambda: documents.open(folder / "a.json"),
            "exporting them": exporting.copy,
        }.items():
            yield Row(
                f"longest stall, {what}, against 100 ms", longest_stall(user, start, 60), 0.1, 1
            )


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python("-m", "compileall", "-q", "gui", "model", "resources")  # as an installed copy is
        imports = median_time(
            lambda _: python("-c", "import PySide6.QtWidgets, pyqtgraph, scipy.spatial")
        )
        start = median_time(
            lambda _: python("-c", LISTENING.format(folder=name, then="os._exit(0)"))
        )
        yield Row("start to painted maps, against 1.5× the imports", start, 1.5 * imports, 1)
        small, large = (
            command_time("compute", "classifiers", "--data", table(folder, n))
            for n in (200, 100_000)
        )
        yield Row("compute on 100,000 rows, against 3× 200 rows", large, 3 * small, 1)
        for demo in DEMO_IDS:
            yield Row(
                f"compute {demo}, against the imports", command_time("compute", demo), imports
            )
            export = command_time("export", demo, "-o", folder / "a.pdf", repeats=1)
            yield Row(f"export {demo}, against the imports", export, imports)
        megabytes, busy = python("-c", TOUR).stdout.split()
        yield f"peak memory after visiting every demo: {megabytes} MB (target 400)"
        yield f"idle: {float(busy):.2%} of a core"
        yield from stalls(folder)
