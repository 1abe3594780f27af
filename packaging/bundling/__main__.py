"""Freezes and packs the trackforge that is installed in this environment."""

import argparse

import PyInstaller.__main__

from bundling.folders import DIST, FROZEN, PACKAGING, WORK
from bundling.systems import this_system


def main() -> None:
    parser = argparse.ArgumentParser("packaging/build.py", description=__doc__)
    parser.add_argument("--no-pack", action="store_true", help="stop before compressing")
    options = parser.parse_args()

    folders = f"--workpath={WORK / 'pyinstaller'}", f"--distpath={FROZEN}"
    recipe = str(PACKAGING / "trackforge.spec")
    PyInstaller.__main__.run([recipe, *folders, "--noconfirm", "--log-level=WARN"])
    system = this_system()
    system.lay_out()
    DIST.mkdir(exist_ok=True)
    if not options.no_pack:
        download = system.pack()
        print(f"{download}: {download.stat().st_size / 1e6:.1f} MB")


main()
