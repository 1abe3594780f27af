"""Watch over a window from its first event to its last, however that comes."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from trackforge.base.i18n import _
from trackforge.ui.recovery.autosave import Autosave
from trackforge.ui.recovery.autosave_dirs import claim_abandoned_dirs, recovery_folder
from trackforge.ui.recovery.exception_handler import ExceptionHandler
from trackforge.ui.widgets.commands import Command
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.messages import message_box

if TYPE_CHECKING:
    from trackforge.ui.window.main_window import MainWindow

_EXIT_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")
]


class RecoveryManager(QObject):
    def __init__(self, window: "MainWindow", root: Path) -> None:
        super().__init__(window)
        self._window, self._root = window, root
        self.autosave = Autosave(window, root)
        self.exception_handler = ExceptionHandler(window, self.autosave.save_now)
        self._add_to_the_file_menu()

    def offer_recovery(self) -> bool:
        """False if there are none."""
        if autosave_dirs := claim_abandoned_dirs(self._root):
            from trackforge.ui.recovery.dialog import offer_to_recover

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
        """A window closes only once its work is saved or let go. Logging out leaves it open."""
        finish_typing(self._window)
        self.autosave.stop(keep=self._window.isVisible())

    def handle_signal(self, number: int, _frame: object) -> None:
        """A signal may come in the middle of an edit, so the event loop is left to act on it."""

        def end() -> None:
            try:
                self.finish()
            finally:
                signal.raise_signal(number)

        signal.signal(number, signal.SIG_DFL)  # a second Ctrl+C does not wait
        QTimer.singleShot(0, self, end)

    def _add_to_the_file_menu(self) -> None:
        commands = self._window.commands
        recover = commands.add(Command("recover", _("Recover &unsaved work…"), self._recover))
        for owner in commands["close"].associatedObjects():
            if isinstance(owner, QMenu):
                owner.insertAction(commands["close"], recover)

    def _recover(self) -> None:
        if not self.offer_recovery():
            text = _("There is no unsaved work to recover.")
            message_box(self._window, text, QMessageBox.Icon.Information).exec()


@contextmanager
def recovery_enabled(application: QApplication, window: "MainWindow") -> Iterator[None]:
    """Run the event loop within this."""
    guard = RecoveryManager(window, recovery_folder())
    application.commitDataRequest.connect(guard.log_out)
    application.aboutToQuit.connect(guard.finish)
    # Python hears a signal only while it runs, which the autosave's timer sees to.
    for number in _EXIT_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as `nohup` asks
            signal.signal(number, guard.handle_signal)
    QTimer.singleShot(0, guard, guard.offer_recovery)
    with guard.exception_handler.catching():
        yield
