"""Python's cycle collector must not run on a worker: freeing a widget there is a crash."""

import gc
import sys

from pyqtgraph.util.garbage_collector import GarbageCollector

_LIBRARY = 20  # new modules; a demo's own are fewer


class GuiThreadCollector(GarbageCollector):  # type: ignore[misc]
    """Keep it for as long as the application runs."""

    _modules = 0

    def check(self) -> None:
        # A library lives on once loaded, and each walk through it would stall the window for
        # several frames. The little garbage of that moment is frozen with it.
        if len(sys.modules) >= self._modules + _LIBRARY:
            self._modules = len(sys.modules)
            gc.freeze()
        super().check()
