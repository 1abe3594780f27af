"""Builds the self-contained application for this system into `dist/`. It needs only Python.

The application is made in a virtual environment of its own, so it holds what `pyproject.toml`
declares, and nothing that a developer happens to have installed.
"""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

from bundling.folders import PACKAGING, ROOT, WORK

ENVIRONMENT = WORK / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def python(*arguments: str, folder: Path) -> None:
    if status := subprocess.call([PYTHON, *arguments], cwd=folder):
        sys.exit(status)


def main() -> None:
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    # Setuptools keeps the last build's modules there, and would install the deleted ones too.
    shutil.rmtree(ROOT / "build" / "lib", ignore_errors=True)
    python("-m", "pip", "install", "--quiet", "--no-compile", ".[bundle]", folder=ROOT)
    python("-m", "bundling", *sys.argv[1:], folder=PACKAGING)


if __name__ == "__main__":
    main()
