"""The playtest panel's tab of exact odds."""

from collections.abc import Callable, Mapping
from typing import Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trackforge.base.game import Game
from trackforge.playtest.estimates import percent
from trackforge.playtest.game import Odds
from trackforge.ui.editor.playtest.widgets import ResultTable
from trackforge.ui.widgets.basic import label, named


class OddsPresenter(Protocol):
    """An object that fills the Odds tab with one game's odds."""

    def present(self, odds: Odds) -> None:
        """Fill the tab's note and table."""

    def show_choices(self, odds: Odds | None) -> None:
        """Show the controls that these odds call for, and hide them if they are not its own."""

    def show_corner(self, number: int) -> None:
        """Turn to this corner, if its odds are told corner by corner."""


class OddsTab(QWidget):
    """A row of choices, a note and a table, which the game's presenter fills."""

    corner_chosen = Signal(int)

    def __init__(self, presenters: Mapping[Game, Callable[["OddsTab"], OddsPresenter]]) -> None:
        super().__init__()
        self._odds: Odds | None = None
        self.choices = QHBoxLayout()
        self.note = named("odds-note", label(wrap=True))
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = ResultTable()
        self.table.setSelectionMode(ResultTable.SelectionMode.NoSelection)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 0)
        column.addLayout(self.choices)
        column.addWidget(self.note)
        column.addWidget(self.table, 1)
        self._presenters = {game: make(self) for game, make in presenters.items()}

    def present(self, odds: Odds | None, placeholder: str) -> None:
        """Show the odds or, while there are none, the placeholder."""
        is_new, self._odds = odds is not self._odds, odds
        self.table.setVisible(odds is not None)
        for presenter in self._presenters.values():
            presenter.show_choices(odds)
        if odds is None:
            self.note.setText(placeholder)
        elif is_new:
            self._presenters[odds.course.game].present(odds)

    def show_corner(self, number: int) -> None:
        if self._odds:
            self._presenters[self._odds.course.game].show_corner(number)

    def choose_corner(self, number: int) -> None:
        """Report that the user has chosen this corner."""
        self.corner_chosen.emit(number)


def chance_text(chance: float) -> str:
    return percent(chance) if chance else "–"
