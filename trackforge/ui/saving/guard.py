"""The one place that saves a window's track and race, and that lets either of them go."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from trackforge.base.errors import InputError, TrackforgeError
from trackforge.base.i18n import _
from trackforge.files.fingerprint import fingerprint_of
from trackforge.ui.desktop.file_dialogs import ask_to_save, unused_path
from trackforge.ui.saving.questions import ConflictChoice, ask_about_conflict, confirm
from trackforge.ui.saving.work import LoadedFile, Work
from trackforge.ui.settings import remember_file, working_folder
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.messages import save_or_discard, warn

_log = logging.getLogger(__name__)


class UnsavedWorkGuard(QObject):
    """The object that saves work, and asks before any is dropped.

    Whatever would take a track or a race off the screen must first ask `may_drop`.
    """

    notified = Signal(str)
    """Some work or its file has changed, and this is what to tell the user."""
    reloaded = Signal(Work)

    def __init__(self, window: QWidget, open_work: Callable[[], Sequence[Work]]) -> None:
        super().__init__(window)
        self._window, self.open_work = window, open_work

    def may_drop_all(self) -> bool:
        finish_typing(self._window)
        return all(self.may_drop(work) for work in self.open_work())

    def may_drop(self, work: Work, reason: str = "", confirm_with: str = "") -> bool:
        """Return True once the work is on the disk or the user has let it go.

        The reason opens any question. With `confirm_with`, the words of a button, the user is
        asked even if nothing would be lost.
        """
        at_risk = work.is_modified or _file_has_changed(work)
        if at_risk and not work.may_be_put_aside:
            return self._ask_to_save(work, reason)
        if confirm_with and not confirm(self._parent, work, reason, confirm_with):
            return False
        try:
            if at_risk:
                work.put_aside()
        except InputError:
            return self._ask_to_save(work, reason)
        return True

    def save(self, work: Work) -> bool:
        """Save the work, and return whether it was saved."""
        return self._save_to(work, work.path) if work.path else self.save_as(work)

    def save_as(self, work: Work, name: str = "") -> bool:
        kind = work.file_type
        title, plural = _(kind.save_title), _(kind.plural)
        if work.path is None:  # A file of that name holds other work.
            name = unused_path(working_folder(), name or work.name, kind.suffix).stem
        path = ask_to_save(self._parent, title, plural, kind.suffix, name or work.name)
        return path is not None and self._save_to(work, path)

    def reload(self, work: Work, loaded: LoadedFile) -> None:
        work.reload(loaded.content)
        work.mark_saved(loaded.path, loaded.fingerprint)
        _log.info("Reloaded %s", loaded.path)
        self.reloaded.emit(work)
        message = _("{file} was changed outside this window, and has been reloaded.")
        self.notified.emit(message.format(file=loaded.path.name))

    @property
    def _parent(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

    def _ask_to_save(self, work: Work, reason: str) -> bool:
        question = _(work.file_type.save_question).format(name=work.name)
        text = f"{reason}\n\n{question}".strip()
        return save_or_discard(self._parent, text, lambda: self.save(work))

    def _save_to(self, work: Work, path: Path) -> bool:
        try:
            if _would_replace_a_change(work, path):
                match ask_about_conflict(self._parent, path):
                    case ConflictChoice.SAVE_A_COPY:
                        return self.save_as(work, _("{name} (copy)").format(name=work.name))
                    case ConflictChoice.RELOAD:
                        self.reload(work, work.file_type.read(path))
                        return False
                    case None:
                        return False
            work.write(path)
        except TrackforgeError as error:
            _log.warning("Could not save %s: %s", path, error)
            warn(self._parent, str(error))
            return False
        _log.info("Saved %s", path)
        work.mark_saved(path, fingerprint_of(path))
        remember_file(path)
        self.notified.emit(_("Saved as {file}.").format(file=path))
        return True


def _file_has_changed(work: Work) -> bool:
    return work.path is not None and fingerprint_of(work.path) != work.fingerprint


def _would_replace_a_change(work: Work, path: Path) -> bool:
    """Of any file but the work's own, the file dialog has asked already."""
    with suppress(OSError):  # a file that is gone holds nothing to replace
        if work.path and path.samefile(work.path):
            return _file_has_changed(work)
    return False
