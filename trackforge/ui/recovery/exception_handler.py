"""The handling of errors that nobody expected."""

import logging
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from trackforge.base.i18n import _
from trackforge.ui.log_file import log_path, versions
from trackforge.ui.widgets.basic import named
from trackforge.ui.widgets.messages import message_box

_REPEAT_SECONDS = 300
"""A fault in painting comes back with every frame, so it is not told or logged again sooner."""
_PAUSE_SECONDS = 5
"""After a message is closed, no other opens for this long."""
_MAX_DETAILS = 10

_log = logging.getLogger(__name__)


class ExceptionHandler(QObject):
    """A hook for uncaught exceptions that logs them, keeps the work and tells the user once."""

    _caught = Signal(str)

    def __init__(self, window: QWidget, keep_work: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._keep_work = window, keep_work
        self._quiet_until: dict[object, float] = {}
        self._unlogged_until: dict[object, float] = {}
        self._paused_until = 0.0
        self._box: QMessageBox | None = None
        self._details: list[str] = []
        # Queued, since no dialog may open within a paint event or on another thread.
        self._caught.connect(self._show_error, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def catching(self) -> Iterator[None]:
        hooks = sys.excepthook, threading.excepthook
        sys.excepthook = self._catch
        threading.excepthook = lambda args: self._catch(*args[:3])
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook = hooks

    def _catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        lines = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        fault, now = (kind, *lines[-1:]), monotonic()
        if now >= self._unlogged_until.get(fault, 0):
            self._unlogged_until[fault] = now + _REPEAT_SECONDS
            _log.error(
                "Unexpected error\n%s", "".join(traceback.format_exception(kind, error, trace))
            )
        if now >= max(self._quiet_until.get(fault, 0), self._paused_until):
            self._quiet_until[fault] = now + _REPEAT_SECONDS
            self._caught.emit("".join(traceback.format_exception(kind, error, trace)))
        traceback.clear_frames(trace)  # a painter that outlived its paint event would crash Qt

    def _show_error(self, details: str) -> None:
        if self._box is None:
            self._details = [f"{versions()}\n"]
            self._box = self._message()
        if len(self._details) <= _MAX_DETAILS:
            self._details.append(details)
            self._box.setDetailedText("\n".join(self._details))
        self._box.show()
        print(details, file=sys.stderr)

    def _message(self) -> QMessageBox:
        is_kept = False
        with suppress(Exception):  # the fault may lie in the autosave itself
            is_kept = self._keep_work()
        if is_kept:
            text = _(
                "Something went wrong in trackforge, and the last step may not have worked.\n\n"
                "Your work is safe, and you can carry on. If the window misbehaves, "
                "save your work and start trackforge again."
            )
        else:
            text = _(
                "Something went wrong in trackforge, and the last step may not have worked.\n\n"
                "Your work is still open, but no safety copy could be made. Save it now."
            )
        if path := log_path():
            text += "\n\n" + _("The details are in the log file {file}.").format(file=path)
        box = named("unexpected-error", message_box(self._window, text, QMessageBox.Icon.Warning))
        carry_on = box.addButton(_("Carry on"), QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(carry_on)
        box.setEscapeButton(carry_on)
        copy = box.addButton(_("&Copy the details"), QMessageBox.ButtonRole.ActionRole)
        copy.setObjectName("copy-details")
        copy.clicked.disconnect()  # or it would close the message
        copy.clicked.connect(lambda: QApplication.clipboard().setText(box.detailedText()))
        box.finished.connect(self._pause_messages)
        return box

    def _pause_messages(self) -> None:
        self._box, self._paused_until = None, monotonic() + _PAUSE_SECONDS
