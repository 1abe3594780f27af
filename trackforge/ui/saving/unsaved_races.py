"""The folder where quick races are put aside.

The welcome page lists them, so this imports nothing slow.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from trackforge.ui.desktop.file_dialogs import unused_path
from trackforge.ui.settings import settings_folder

MAX_LISTED = 3


def unsaved_races_folder() -> Path:
    return settings_folder() / "races"


def path_to_put_aside(name: str) -> Path:
    """Return a new file's path, so that no race put aside ever replaces another."""
    return unused_path(
        unsaved_races_folder(), f"{name[:40]}, {datetime.now():%Y-%m-%d %H.%M}", ".race"
    )


def races_put_aside() -> list[Path]:
    """List the races that were put aside, newest first."""
    ages = {}
    for path in unsaved_races_folder().glob("*.race"):
        with suppress(OSError):
            ages[path] = -path.stat().st_mtime_ns
    return sorted(ages, key=ages.__getitem__)
