"""The parts list, beside a numbered picture of the board."""

from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QListWidget,
    QWidget,
)

from trackforge.base.i18n import _
from trackforge.drawing.board import draw_segments
from trackforge.drawing.shapes import Circle, Drawing, Figure, Layer, Placed, Text
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.parts_list import parts_lines, parts_list
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.widgets.theme import ACCENT, BAD

_PICTURE = QSize(530, 390)


class PartsDialog(QDialog):
    """A dialog that lists the pieces to take from the box, and shows where each one goes."""

    manual_page = "assistant.md"

    def __init__(self, parent: QWidget, track: Track) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Parts list"))
        board = QLabel()
        board.setPixmap(render_pixmap(_numbered(track), _PICTURE, self.devicePixelRatioF()))
        lines = parts_lines(track)
        self.list = QListWidget()
        self.list.setAccessibleName(self.windowTitle())
        self.list.addItems(lines)
        self.list.setMinimumWidth(self.list.sizeHintForColumn(0) + 30)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        copy = buttons.addButton(_("Copy the list"), QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText("\n".join(lines)))
        grid = QGridLayout(self)
        grid.addWidget(board, 0, 0)
        grid.addWidget(self.list, 0, 1)
        grid.addWidget(buttons, 1, 0, 1, 2)


def _numbered(track: Track) -> Drawing:
    badges = (
        Placed(
            Figure(
                (
                    Circle((0, 0), 24, ACCENT if part.piece else BAD, "#ffffff", 3),
                    Text((0, 0), str(number), 28, "#ffffff", bold=True, fit=38),
                )
            ),
            track.by_id[part.segment].centre.mm,
        )
        for number, part in enumerate(parts_list(track), 1)
    )
    drawing = draw_segments(analyse(track))
    return replace(drawing, layers=(*drawing.layers, Layer("parts", tuple(badges))))


def show_parts(parent: QWidget, track: Track) -> None:
    dialog = PartsDialog(parent, track)
    dialog.exec()
    dialog.deleteLater()
