"""Files that the desktop hands over: dropped on the window or, on macOS, on its icon."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication

PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg"
ARTWORK_SUFFIXES = *PICTURE_SUFFIXES, ".svg", ".svgz"
_RETRY_MS = 50


class FileDropFilter(QObject):
    """An event filter that reports dropped files.

    On a native window, it sees a drop before any text field can take it.
    """

    file_dropped = Signal(Path)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._paths: list[Path] = []
        self.position = QPointF()
        """This is where in the window the last file was dropped."""
        # The file manager waits for the drop to end, so no question may be asked until it has.
        self._timer = QTimer(self, interval=_RETRY_MS)
        self._timer.timeout.connect(self._emit_file)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent):  # the drag's entry and moves are of this class too
            return self._take_drag(event)
        # macOS repeats the command line's words, the script itself among them, as files to open.
        if isinstance(event, QFileOpenEvent) and event.file() not in ("", *sys.orig_argv):
            waiting = self._paths if self._timer.isActive() else []  # each file is one event
            self._receive([*waiting, Path(event.file())])
            return True
        return False

    def _take_drag(self, event: QDropEvent) -> bool:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the file deleted
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self.position = event.position()
                self._receive(paths)
        return bool(paths)

    def _receive(self, paths: list[Path]) -> None:
        self._paths = paths
        self._timer.start()

    def _emit_file(self) -> None:
        """Report the first of the files that looks like a track or a race."""
        from trackforge.files.examples import TRACK_SUFFIX
        from trackforge.files.races import RACE_SUFFIX

        if QApplication.activeModalWidget() in (None, self.parent()):
            self._timer.stop()
            ours = (p for p in self._paths if p.suffix.lower() in (TRACK_SUFFIX, RACE_SUFFIX))
            self.file_dropped.emit(next(ours, self._paths[0]))
