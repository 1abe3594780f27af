"""The watcher that notices when something else changes the open track's or race's file."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from trackforge.base.errors import TrackforgeError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.files.fingerprint import fingerprint_of
from trackforge.ui.saving.guard import UnsavedWorkGuard
from trackforge.ui.saving.work import LoadedFile, Work
from trackforge.ui.tasks import TaskRunner

POLL_MS = 1000


class _WatchedFile(NamedTuple):
    """The file of some work, as the window knows it."""

    work: Work
    path: Path
    fingerprint: str


class _FileStatus(NamedTuple):
    """How a file was found on the disk."""

    stamp: tuple[int, ...]
    is_unchanged: bool
    loaded: LoadedFile | None = None
    """What it holds now, if it has changed and can be read."""


class FileWatcher(QObject):
    """A watcher that reloads open work, or warns, when its file changes.

    It polls on another thread, since the system's notifications miss network drives.
    """

    notified = Signal(str)
    """A file has changed, and this is what to tell the user."""

    def __init__(self, guard: UnsavedWorkGuard) -> None:
        super().__init__(guard)
        self._guard = guard
        self._known: dict[_WatchedFile, _FileStatus] = {}
        self._polling: TaskRunner[dict[_WatchedFile, _FileStatus]] = TaskRunner(self, self._take)
        timer = QTimer(self, interval=POLL_MS)
        timer.timeout.connect(self.poll)
        timer.start()

    @property
    def is_polling(self) -> bool:
        return self._polling.is_running

    def poll(self) -> None:
        if (files := self._files()) and not self.is_polling:
            self._polling.start(partial(_inspect_all, files, self._known))

    def _files(self) -> list[_WatchedFile]:
        return [_WatchedFile(w, w.path, w.fingerprint) for w in self._guard.open_work() if w.path]

    def _take(self, found: dict[_WatchedFile, _FileStatus]) -> None:
        """Nothing changes behind a dialog or under a drag. The next poll finds it again."""
        dragging = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if dragging or QApplication.activeModalWidget() or list(found) != self._files():
            return
        before, self._known = self._known, found
        for file, status in found.items():
            if status is not before.get(file):
                self._follow(file, status)

    def _follow(self, file: _WatchedFile, status: _FileStatus) -> None:
        work = file.work
        was_lost, work.file_is_lost = work.file_is_lost, not (status.is_unchanged or status.loaded)
        if work.file_is_lost:
            message = _("{file} is gone or cannot be read. Save to keep what you see here.")
        elif status.loaded and work.has_changes:
            work.mark_unsaved()  # even undoing every change no longer leads to what the file holds
            message = _("{file} was changed outside this window. Saving will ask what to keep.")
        elif status.loaded:
            self._guard.reload(work, status.loaded)
            return
        elif was_lost:
            message = _("{file} is back as it was.")
        else:
            return
        self.notified.emit(message.format(file=file.path.name))


def _inspect_all(
    files: list[_WatchedFile], known: dict[_WatchedFile, _FileStatus], _progress: Progress
) -> dict[_WatchedFile, _FileStatus]:
    return {file: _inspect(file, known.get(file)) for file in files}


def _inspect(file: _WatchedFile, known: _FileStatus | None) -> _FileStatus:
    """The file is read only if its time, size or identity is new."""
    stamp = _stamp(file.path)
    if known and known.stamp == stamp:
        return known
    if fingerprint_of(file.path) == file.fingerprint:
        return _FileStatus(stamp, is_unchanged=True)
    try:
        return _FileStatus(stamp, False, file.work.file_type.read(file.path))
    except TrackforgeError:
        return _FileStatus(stamp, False)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        stat = path.stat()
    except OSError:
        return ()
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
