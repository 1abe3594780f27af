"""The autosave, which keeps a copy of the window's unsaved work on the disk."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.ui.recovery.autosave_dirs import AutosaveDir
from trackforge.ui.widgets.messages import message_box
from trackforge.ui.window.main_window import MainWindow

if TYPE_CHECKING:
    from trackforge.files.autosave import Draft

_POLL_MS = 500
_TIMEOUT_SECONDS = 5

_log = logging.getLogger(__name__)


class Autosave(QObject):
    """The writer of the safety copy of a window's unsaved work.

    It polls the work instead of listening to it, so no kind of change can be missed. One thread
    does all the writing and deleting, in the order asked.
    """

    def __init__(self, window: MainWindow, root: Path) -> None:
        super().__init__(window)
        self._window, self._root = window, root
        self._autosave_dir = AutosaveDir.new(root)
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._on_disk: Draft | None = None
        """Only the writer's thread changes it."""
        self._has_warned = False
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def save_now(self) -> bool:
        """Write the copy at once, and return whether the disk now holds all that is unsaved."""
        writing = self._writer.submit(self._write, self._window.draft())
        return bool(wait([writing], _TIMEOUT_SECONDS).done) and not writing.exception()

    def adopt(self, work: AutosaveDir, draft: "Draft") -> None:
        """Go on in the file that the work came from, so that it is never off the disk."""

        def switch_dir() -> None:
            self._autosave_dir.empty()
            self._autosave_dir, self._on_disk = work, draft

        self._writer.submit(switch_dir)

    def stop(self, *, keep: bool) -> None:
        self._timer.stop()
        try:
            if keep:
                self.save_now()
        finally:
            leave = self._writer.submit(self._leave, keep)
            wait([leave], _TIMEOUT_SECONDS)

    def _poll(self) -> None:
        if self._writing:
            if not self._writing.done():
                return
            written, self._writing = self._writing, None
            try:
                written.result()
            except InputError as error:
                self._warn_once(str(error))
        if (draft := self._window.draft()) != self._on_disk:
            self._writing = self._writer.submit(self._write, draft)

    def _write(self, draft: "Draft | None") -> None:
        if draft is None:
            self._autosave_dir.empty()
        else:
            from trackforge.files.autosave import save_draft

            self._autosave_dir.prepare()
            save_draft(draft, self._autosave_dir.file)
        self._on_disk = draft

    def _leave(self, keep: bool) -> None:
        if keep:
            self._autosave_dir.release()
        else:
            self._autosave_dir.empty()

    def _warn_once(self, cause: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            _log.warning("Could not autosave in %s: %s", self._root, cause)
            text = _(
                "trackforge cannot keep a safety copy of your work, so save it often yourself. "
                "It will keep trying.\n\nThe copy belongs in {folder}. {cause}"
            ).format(folder=self._root, cause=cause)
            message_box(self._window, text, QMessageBox.Icon.Warning).open()
