"""The folders that hold autosaves. Each window locks its own, so an unlocked one is abandoned.

Every start looks here, so this imports nothing slow.
"""

import os
import shutil
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.wording import os_cause

_PREFIX = "work-"


def recovery_folder() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data, "trackforge", "recovery")


class AutosaveDir:
    """One window's folder for its autosave, with the lock that keeps other windows out."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.file = folder / "autosave.json"
        # However old a lock grows, Qt cannot break it while its process holds the file open.
        self._lock = QLockFile(f"{folder}.lock")

    @classmethod
    def new(cls, root: Path) -> "AutosaveDir":
        """Name a new folder. Nothing is on the disk until `prepare`."""
        return cls(root / f"{_PREFIX}{os.urandom(6).hex()}")

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def prepare(self) -> None:
        """Lock the folder and then make it, so that no other window finds it abandoned."""
        try:
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            if not self.claim():
                raise InputError(_("The folder is full, or cannot be written to."))
            self._folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise InputError(os_cause(error)) from error

    def release(self) -> None:
        """Leave what it holds for the next start."""
        self._lock.unlock()

    def empty(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()


def claim_abandoned_dirs(root: Path) -> list[AutosaveDir]:
    """Lock and return the abandoned folders that hold work, and delete those that hold none.

    The caller must release or empty each.
    """
    try:
        names = {path.stem for path in root.iterdir() if path.name.startswith(_PREFIX)}
    except OSError:
        return []
    recoverable = []
    for name in sorted(names):
        autosave_dir = AutosaveDir(root / name)
        if not autosave_dir.claim():
            continue
        if os.path.lexists(autosave_dir.file):  # unlike Path.exists, it never raises
            recoverable.append(autosave_dir)
        else:
            autosave_dir.empty()
    return recoverable
