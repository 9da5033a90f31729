"""Python's cycle collector must not run on a worker: freeing a widget there is a crash."""

from pyqtgraph.util.garbage_collector import GarbageCollector


def collect_on_gui_thread() -> object:
    """Keep what this returns for as long as the application runs."""
    return GarbageCollector(interval=1.0)
