"""Where autosaves lie. Each window locks a folder of its own; one that is not locked is an orphan.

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


class Locker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.file = folder / "autosave.json"
        # However old a lock grows, Qt cannot break it while its process holds the file open.
        self._lock = QLockFile(f"{folder}.lock")

    @classmethod
    def new(cls, home: Path) -> "Locker":
        """Nothing is on the disk until `prepare`."""
        return cls(home / f"{_PREFIX}{os.urandom(6).hex()}")

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def prepare(self) -> None:
        """The lock comes first, or another trackforge could take the folder for an orphan."""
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


def claim_orphans(home: Path) -> list[Locker]:
    """The caller must release or empty each. What a kill left with no work in it is swept away."""
    try:
        names = {path.stem for path in home.iterdir() if path.name.startswith(_PREFIX)}
    except OSError:
        return []
    orphans = []
    for name in sorted(names):
        locker = Locker(home / name)
        if not locker.claim():
            continue
        if os.path.lexists(locker.file):  # unlike Path.exists, it never raises
            orphans.append(locker)
        else:
            locker.empty()
    return orphans
