"""The table of an owner's pieces: what is on each side, and how many there are."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QSpinBox, QTableWidget

from trackforge.base.i18n import _
from trackforge.track.faces import FORK_SEPARATOR, MAX_PIECES, Piece, standard_set
from trackforge.ui.editor.palette_items import palette_items
from trackforge.ui.widgets.basic import put_in_cell, spin_box


class PieceTable(QTableWidget):
    """A table with a row for each kind of piece, which gives its two sides and its count."""

    def __init__(self) -> None:
        super().__init__(0, 3)
        self.setHorizontalHeaderLabels([_("One side"), _("Other side"), _("How many")])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setTabKeyNavigation(False)  # or Tab would never leave the table
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its cells take the focus
        self.setAccessibleName(_("Pieces: what you own"))
        self._tokens: list[str] = []
        self._rows: list[tuple[QComboBox, QComboBox, QSpinBox]] = []

    def present(self, pieces: Iterable[Piece], tokens: Iterable[str]) -> None:
        self._tokens, self._rows = list(tokens), []
        forks = (item.token for item in palette_items(standard_set()) if item.branch)
        self._tokens += [
            fork for fork in forks if set(fork.split(FORK_SEPARATOR)) <= set(self._tokens)
        ]
        self.setRowCount(0)
        for piece in pieces:
            self.add(piece)

    def pieces(self) -> tuple[Piece, ...]:
        return tuple(
            Piece(tuple(filter(None, (one.currentData(), other.currentData()))), count.value())
            for one, other, count in self._rows
        )

    def add(self, piece: Piece) -> None:
        one, other, count = QComboBox(), QComboBox(), spin_box(0, MAX_PIECES)
        other.addItem(_("Blank"), "")
        for choice, side in zip((one, other), (*piece.sides, ""), strict=False):
            for token in dict.fromkeys([*self._tokens, *piece.sides]):
                choice.addItem(token, token)
            choice.setCurrentIndex(choice.findData(side))
        count.setValue(piece.count)
        self.insertRow(len(self._rows))
        for column, widget in enumerate((one, other, count)):
            put_in_cell(self, len(self._rows), column, widget)
        self._rows.append((one, other, count))

    def remove(self) -> None:
        """Remove the current row or, if there is none, the last."""
        if self._rows:
            row = self.currentRow() % len(self._rows)
            self.removeRow(row)
            del self._rows[row]

    def retoken(self, changes: Mapping[str, str | None], tokens: Iterable[str]) -> None:
        """Follow faces that were renamed or, for None, removed."""
        pieces = []
        for piece in self.pieces():
            sides = (
                [changes.get(t, t) or "" for t in side.split(FORK_SEPARATOR)]
                for side in piece.sides
            )
            if kept := tuple(FORK_SEPARATOR.join(side) for side in sides if all(side)):
                pieces.append(Piece(kept, piece.count))
        self.present(pieces, tokens)
