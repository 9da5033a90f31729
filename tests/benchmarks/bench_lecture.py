"""Each press of the clicker, through the built-in lecture."""

import statistics

from tests.benchmarks.baseline import baseline
from tests.benchmarks.stage import idle, lecturer, time_to_frame
from tests.benchmarks.timing import Row


def rows():
    with lecturer() as user:
        user.press("F5")
        user.window.showNormal()
        user.window.resize(1920, 1080)
        user.activate()
        times = {}
        while position := user.session.document.neighbor(1):
            user.wait()
            idle(0.8)  # a lecturer who hardly draws breath
            times[position] = time_to_frame(user, lambda: user.press("PgDown", wait=False))
        worst = max(times, key=times.get)
        yield Row(
            f"step change: median of {len(times)}", statistics.median(times.values()), baseline(), 3
        )
        yield Row(f"step change: worst, step {worst.step + 1}", times[worst], baseline(), 3)
