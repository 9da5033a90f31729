"""Decision Lab: statistical decision theory, live."""

import os
import sys
from pathlib import Path


def main() -> int:
    # Installed, `gui` and `model` lie beside this file, inside the package `decision_lab`.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # The matrices are small, and a second BLAS thread would only take the window's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from gui.cli import run  # noqa: PLC0415

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
