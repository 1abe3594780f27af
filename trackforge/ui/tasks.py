"""The running of slow work off the window's thread."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from trackforge.base.errors import CancelledError, TrackforgeError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.ui.widgets.messages import warn

T = TypeVar("T")

_POLL_MS = 25
_QUICK_SECONDS = 0.1  # a progress dialog would only flash

_log = logging.getLogger(__name__)


class Task(QObject, Generic[T]):
    """One piece of work on a thread of its own.

    The worker never touches Qt. The window polls it, so either may outlive the other.
    """

    progressed = Signal(int, int)
    finished = Signal()

    def __init__(self, parent: QObject, work: Callable[[Progress], T]) -> None:
        super().__init__(parent)
        self._state = state = _ProgressState()
        pool = ThreadPoolExecutor(1)
        self._future: Future[T] = pool.submit(work, state.report)
        pool.shutdown(wait=False)
        self.destroyed.connect(lambda: state.cancel())
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def cancel(self) -> None:
        self._state.cancel()

    def is_done(self) -> bool:
        return self._future.done()

    def wait(self, seconds: float) -> None:
        wait([self._future], seconds)

    def abandon(self) -> None:
        """Cancel it, and hear no more of it."""
        self._timer.stop()
        self.cancel()
        self.deleteLater()

    def result(self) -> T:
        """Return the work's result or raise its error, which is `CancelledError` if cancelled."""
        return self._future.result()

    def _poll(self) -> None:
        if self._future.done():
            self._timer.stop()
            self.finished.emit()
        else:
            self.progressed.emit(*self._state.steps)


class _ProgressState:
    def __init__(self) -> None:
        self.steps = 0, 0
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True

    def report(self, done: int, total: int) -> None:
        if self._cancelled:
            raise CancelledError
        self.steps = done, total


class TaskRunner(QObject, Generic[T]):
    """A runner of one task at a time. A new task replaces the old, whose result is dropped."""

    progressed = Signal(int, int)
    changed = Signal()

    def __init__(self, parent: QObject, deliver: Callable[[T], object]) -> None:
        super().__init__(parent)
        self._deliver = deliver
        self._task: Task[T] | None = None
        self.error = ""
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self, work: Callable[[Progress], T]) -> None:
        self.stop()
        self._task = Task(self, work)
        self._task.progressed.connect(self.progressed)
        self._task.finished.connect(self._finish)

    def wait(self, seconds: float) -> None:
        """Give the task so long, and deliver its result at once if it is done by then."""
        if self._task:
            self._task.wait(seconds)
            if self._task.is_done():
                self._finish()

    def stop(self) -> None:
        if self._task:
            self._task.abandon()
        self._task, self.error = None, ""

    def _finish(self) -> None:
        task = self._task
        assert task
        self.stop()
        try:
            self._deliver(task.result())
        except TrackforgeError as error:
            self.error = str(error)
        finally:
            self.changed.emit()


def run_with_progress(
    parent: QWidget, text: str, work: Callable[[Progress], T], *, cancellable: bool = True
) -> T | None:
    """Run work behind a progress dialog. Return None if it is cancelled or shows an error."""
    dialog = QProgressDialog(text, _("Cancel"), 0, 0, parent, autoClose=False, autoReset=False)
    dialog.setWindowTitle("trackforge")
    if not cancellable:
        dialog.setCancelButton(None)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    task, waiting = Task(dialog, work), QEventLoop()

    def show(done: int, total: int) -> None:
        if not dialog.wasCanceled():
            dialog.setMaximum(total)
            dialog.setValue(done)

    task.progressed.connect(show)
    task.finished.connect(waiting.quit)
    dialog.canceled.connect(task.cancel)
    task.wait(_QUICK_SECONDS)
    if not task.is_done():
        dialog.show()
        waiting.exec()
    dialog.reset()  # or its own timer would show it again
    dialog.hide()
    dialog.deleteLater()
    try:
        return task.result()
    except CancelledError:
        return None
    except TrackforgeError as error:
        _log.warning("“%s” failed: %s", text, error)
        warn(parent, str(error))
        return None
