# PyInstaller's recipe; scripts/bundle runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent
# Demos and commands are imported by name, where PyInstaller cannot see.
ours = [
    ".".join(path.relative_to(root).with_suffix("").parts)
    for path in root.glob("gui/*/*.py")
    if path.stem != "__init__"
]
backends = [f"matplotlib.backends.backend_{name}" for name in ("agg", "pdf", "svg")]
analysis = Analysis(
    [str(root / "main.py")],
    pathex=[str(root)],
    hiddenimports=[*ours, *backends, *collect_submodules("chardet"), "ziamath.fonts", "ziafont.fonts"],
    datas=[
        (str(root / "resources"), "resources"),
        *(file for name in ("ziamath", "ziafont", "latex2mathml", "chardet") for file in collect_data_files(name)),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    excludes=["tkinter", "sklearn", "pytest", "mypy", "IPython", "setuptools"],
)
# A Python may bring libraries newer than the system's of the same name, which Qt leads to.
own = {path.name: str(path) for path in Path(sys.base_prefix, "lib").glob("*.so*")}
binaries = [(name, own.get(name, source) if kind == "BINARY" else source, kind) for name, source, kind in analysis.binaries]
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="decision-lab")
COLLECT(program, binaries, analysis.datas, name="decision-lab")
