"""The wiring of autosave and recovery to a window's start, its end and the system's signals."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication, QMessageBox

from trackforge.base.i18n import _
from trackforge.ui.recovery.autosave import Autosave
from trackforge.ui.recovery.autosave_dirs import claim_abandoned_dirs, recovery_folder
from trackforge.ui.recovery.exception_handler import ExceptionHandler
from trackforge.ui.widgets.commands import Command
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.messages import message_box
from trackforge.ui.window.main_window import MainWindow

_EXIT_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")
]

_log = logging.getLogger(__name__)


class RecoveryManager(QObject):
    """The owner of a window's autosave and exception handler, which also offers recovery."""

    def __init__(self, window: MainWindow, root: Path) -> None:
        super().__init__(window)
        self._window, self._root = window, root
        self.autosave = Autosave(window, root)
        self.exception_handler = ExceptionHandler(window, self.autosave.save_now)
        window.add_file_command(Command("recover", _("Recover &unsaved work…"), self._recover))

    def offer_recovery(self) -> bool:
        """Offer any abandoned work, and return whether there was some."""
        if autosave_dirs := claim_abandoned_dirs(self._root):
            from trackforge.ui.recovery.dialog import offer_to_recover

            _log.info("Autosaves to recover: %d", len(autosave_dirs))
            offer_to_recover(self._window, self.autosave, autosave_dirs)
        return bool(autosave_dirs)

    def log_out(self, manager: QSessionManager) -> None:
        """The desktop is held up by a question only if no safety copy can be made."""
        finish_typing(self._window)
        if self.autosave.save_now() or not manager.allowsInteraction():
            return
        if not self._window.guard.may_drop_all():
            manager.cancel()

    def finish(self) -> None:
        """Stop the autosave, and keep its copy if the window is still open.

        A window closes only once its work is saved or let go. Logging out leaves it open.
        """
        finish_typing(self._window)
        self.autosave.stop(keep=self._window.isVisible())

    def handle_signal(self, number: int, _frame: object) -> None:
        """A signal may come in the middle of an edit, so the event loop is left to act on it."""

        def end() -> None:
            try:
                self.finish()
                from trackforge.playtest.workers import SHARED_POOL

                SHARED_POOL.release()  # Its workers end anyway, but then Python warns of a leak.
            finally:
                signal.raise_signal(number)

        signal.signal(number, signal.SIG_DFL)  # a second Ctrl+C does not wait
        QTimer.singleShot(0, self, end)

    def _recover(self) -> None:
        if not self.offer_recovery():
            text = _("There is no unsaved work to recover.")
            message_box(self._window, text, QMessageBox.Icon.Information).exec()


@contextmanager
def recovery_enabled(application: QApplication, window: MainWindow) -> Iterator[None]:
    """Protect the window's work while the event loop runs within this context."""
    recovery = RecoveryManager(window, recovery_folder())
    application.commitDataRequest.connect(recovery.log_out)
    application.aboutToQuit.connect(recovery.finish)
    # Python hears a signal only while it runs, which the autosave's timer sees to.
    for number in _EXIT_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as `nohup` asks
            signal.signal(number, recovery.handle_signal)
    QTimer.singleShot(0, recovery, recovery.offer_recovery)
    with recovery.exception_handler.catching():
        yield
