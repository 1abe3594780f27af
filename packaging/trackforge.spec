"""PyInstaller's recipe for the application's folder. `build.py` runs it."""

import sys

from bundling import contents, description, notices, pruning
from bundling.folders import NOTICES, PACKAGING
from bundling.systems import this_system

system = this_system()

found = Analysis(
    [str(PACKAGING / "start.py")],
    hiddenimports=contents.modules(),
    datas=contents.data_files(),
    excludes=list(pruning.UNUSED_MODULES),
)
files = pruning.used_files([*found.binaries, *found.datas])
notices.write([*found.scripts, *found.pure, *files], NOTICES)
files.append((f"{description.NAME}/docs/{NOTICES.name}", str(NOTICES), "DATA"))

scripts = pruning.used_scripts(found.scripts)
modules = PYZ(found.pure)
programs = [
    EXE(modules, scripts, exclude_binaries=True, upx=False, **options)
    for options in system.programs()
]
folder = COLLECT(*programs, files, name=description.NAME, upx=False)
if sys.platform == "darwin":
    BUNDLE(folder, **system.application())
