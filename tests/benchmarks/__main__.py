"""scripts/benchmark [NAME ...]: run bench_NAME.py, or all of them."""

import os
import sys
from importlib import import_module
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

everything = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
print(f"{'':<58}{'time':>12} {'baseline':>11} {'ratio':>8}")
for name in sys.argv[1:] or everything:
    for row in import_module(f"tests.benchmarks.bench_{name}").rows():
        print(row, flush=True)
