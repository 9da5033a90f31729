"""Make .venv and install the pinned dependencies, unless that is already done.

Usage: environment.py [EXTRA ...]. It talks on standard error only.
"""

import hashlib
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def main(extras: list[str]) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = {"app": project["dependencies"]}
    groups |= {extra: project["optional-dependencies"][extra] for extra in extras}
    pins = ROOT / "constraints.txt"
    # setup.sh runs this with another Python only if .venv is missing, broken or too old.
    usable = Path(sys.prefix).resolve() == VENV.resolve()
    if not usable or not (VENV / "bin" / "pip").exists():
        print("Making .venv ...", file=sys.stderr)
        venv.create(VENV, with_pip=True, symlinks=True, clear=not usable)
    for name, packages in groups.items():
        stamp = VENV / f"installed-{name}"
        wanted = hashlib.sha256(repr(packages).encode() + pins.read_bytes()).hexdigest()
        if stamp.exists() and stamp.read_text() == wanted:
            continue
        print(
            f"Installing the {name} dependencies; this needs the network once ...", file=sys.stderr
        )
        install = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", pins, *packages]
        if subprocess.run(install, stdout=sys.stderr, check=False).returncode:
            sys.exit("The dependencies could not be installed; pip's reason is above.")
        stamp.write_text(wanted)


if __name__ == "__main__":
    main(sys.argv[1:])
