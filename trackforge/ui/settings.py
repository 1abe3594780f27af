"""What trackforge remembers from one run to the next."""

import os
from pathlib import Path

from PySide6.QtCore import QDir, QSettings, QStandardPaths

_MAX_RECENT = 8


def settings() -> QSettings:
    return QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "trackforge", "trackforge"
    )


def settings_folder() -> Path:
    return Path(settings().fileName()).parent


def shows_scenery() -> bool:
    return bool(settings().value("scenery") != "hidden")


def remember_scenery(shown: bool) -> None:
    settings().setValue("scenery", "shown" if shown else "hidden")


def recent_files() -> list[Path]:
    # Path.is_file raises for a folder that has become forbidden, and every start asks this.
    return [path for path in _remembered() if os.path.isfile(path)]  # noqa: PTH113


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *_remembered()]))
    settings().setValue("recent", [str(path) for path in paths[:_MAX_RECENT]])


def working_folder() -> Path:
    """Return the folder in which a file dialog opens."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = *(path.parent for path in recent_files()), Path(documents)
    return next((folder for folder in folders if folder.is_dir()), Path(QDir.homePath()))


def _remembered() -> list[Path]:
    names = settings().value("recent", [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []
