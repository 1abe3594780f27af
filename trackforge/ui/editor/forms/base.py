"""The base of the forms beside the board, and of the rows that a game adds to one."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QFormLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from trackforge.base.game import Game
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.track.model import Track
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.theme import DOUBTFUL, tint


class FormRows(Protocol):
    """The rows that one game adds to a form which all games share."""

    def refresh(self) -> None:
        """Show what the document now holds."""

    def hide(self) -> None:
        """Hide every row, because the track is another game's."""


class EditorForm(QWidget):
    """A titled form whose fields edit the document."""

    def __init__(self, document: TrackDocument) -> None:
        super().__init__()
        self.document = document
        self.title = heading()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.addRow(self.title)
        self._game_rows: dict[Game, FormRows] = {}

    def refresh(self) -> None:
        """Show what the document now holds."""

    def add_game_rows(self, game: Game, rows: FormRows) -> None:
        self._game_rows[game] = rows

    def refresh_game_rows(self) -> None:
        for game, rows in self._game_rows.items():
            if game is self.document.track.game:
                rows.refresh()
            else:
                rows.hide()

    def text(self, name: str, title: str, change: Callable[[str], Track]) -> QLineEdit:
        """Add a text field, whose typing is one undo step."""
        field = named(name, QLineEdit(maxLength=MAX_NAME_LENGTH))
        field.textEdited.connect(
            lambda text: self.document.edit(title, lambda: change(text), typing=True)
        )
        self.rows.addRow(title, field)
        return field

    def number(
        self, name: str, title: str, box: QSpinBox, change: Callable[[int], Track]
    ) -> QSpinBox:
        """Add a spin box, each of whose changes is an undo step."""
        box.setObjectName(name)
        box.valueChanged.connect(lambda value: self.document.edit(title, lambda: change(value)))
        self.rows.addRow(title, box)
        return box

    def add_warning(self, name: str) -> QLabel:
        """Add a row for a warning, which takes room only while there is one."""
        row = named(name, label(wrap=True))
        tint(row, DOUBTFUL)
        self.rows.addRow(row)
        return row

    def show_warning(self, row: QLabel, text: str) -> None:
        row.setText(text)
        self.rows.setRowVisible(row, bool(text))


def show_number(box: QSpinBox, value: int) -> None:
    with QSignalBlocker(box):
        box.setValue(value)


def show_text(field: QLineEdit, text: str) -> None:
    if field.text() != text:  # setting it would move the cursor of someone typing
        field.setText(text)
        field.setCursorPosition(0)
