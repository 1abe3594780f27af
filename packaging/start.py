"""The first of our code to run in every process of the bundled application."""

import ctypes
import multiprocessing
import os
import runpy
import sys
from collections.abc import MutableMapping
from pathlib import Path

_SEARCH_PATHS = "PATH", "LD_LIBRARY_PATH"
_QT_PATHS = "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"


def remove_bundle_paths(environment: MutableMapping[str, str], bundle: Path) -> None:
    """Keep a program that we start, such as a PDF viewer, from loading our libraries."""
    spellings = {bundle, bundle.resolve()}
    for name in _SEARCH_PATHS:
        folders = environment.pop(name, "").split(os.pathsep)
        others = (folder for folder in folders if spellings.isdisjoint(Path(folder, "*").parents))
        if value := os.pathsep.join(others):
            environment[name] = value
    for name in _QT_PATHS:  # our own Qt has them from the qt.conf that PySide6 gives it
        environment.pop(name, None)
    # Our own further processes must now set their paths up afresh.
    environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def main() -> int:
    multiprocessing.freeze_support()  # a playtest's worker never returns from this
    bundle = Path(__file__).parent
    if sys.platform == "win32":
        os.add_dll_directory(str(bundle))
        ctypes.windll.kernel32.SetDllDirectoryW(None)  # unlike the above, this one is inherited
    remove_bundle_paths(os.environ, bundle)

    if sys.argv[1:3] == ["-P", "-m"]:  # trackforge takes `sys.executable` for a Python
        del sys.argv[:3]
        runpy.run_module(sys.argv[0], run_name="__main__")
        return 0
    if Path(sys.argv[0]).stem.lower() == "trackforge-gui":
        from trackforge.ui.startup import gui_script

        return gui_script.main()
    from trackforge import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
