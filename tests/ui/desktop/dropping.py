"""Drop files on the window, as a file manager does."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.ui.bot import LEFT


def drop_files(bot, widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    at = widget.mapTo(bot.window, widget.rect().center())
    offered = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind in QDragEnterEvent, QDropEvent:
        event = kind(QPointF(at), offered, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(bot.window.windowHandle(), event)
        assert (event.isAccepted(), event.dropAction()) == (True, Qt.DropAction.CopyAction)
