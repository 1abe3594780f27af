"""The list of small pictures from which a line or a circuit is chosen."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from trackforge.drawing.shapes import Drawing
from trackforge.ui.board.painter import render_pixmap


class ThumbnailList(QListWidget):
    """A list whose entries are drawings with a caption under each."""

    def __init__(self, name: str, size: QSize) -> None:
        super().__init__()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMovement(QListWidget.Movement.Static)
        self.setIconSize(size)
        self.setSpacing(4)
        self.setWordWrap(True)
        self.setAccessibleName(name)

    def add(self, drawing: Drawing, caption: str) -> None:
        box = drawing.bounds.grown(max(drawing.bounds.width, drawing.bounds.height) / 30)
        pixmap = render_pixmap(drawing, self.iconSize(), self.devicePixelRatioF(), box)
        icon = QIcon(pixmap)
        icon.addPixmap(pixmap, QIcon.Mode.Selected)
        self.addItem(QListWidgetItem(icon, caption))
