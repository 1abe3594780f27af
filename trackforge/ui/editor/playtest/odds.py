"""The tab of exact figures: Formule's best lap, or the chances at a GP corner."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from trackforge.base.gp.house_rules import MAX_DICE
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.base.wording import dice_count
from trackforge.playtest.estimates import percent
from trackforge.playtest.formule.odds import FormuleOdds, best_lap_text
from trackforge.playtest.game import Odds
from trackforge.playtest.gp.odds import GpOdds
from trackforge.ui.editor.playtest.widgets import ResultRow, ResultTable
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.theme import BAD, DOUBTFUL, GOOD

_OUTCOME_COLOURS = "#8b93a1", GOOD, DOUBTFUL, BAD


class OddsTab(QWidget):
    corner_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._odds: Odds | None = None
        self._note = named("odds-note", label(wrap=True))
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._corner, self._dice = (
            named("odds-corner", QComboBox()),
            named("odds-dice", QComboBox()),
        )
        self._corner.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        for count in range(MAX_DICE, 0, -1):
            text = dice_count(count)
            self._dice.addItem(text, count)
        self._corner.activated.connect(self._show_chances)
        self._corner.activated.connect(lambda index: self.corner_chosen.emit(index + 1))
        self._dice.activated.connect(self._show_chances)
        self.table = ResultTable()
        self.table.setSelectionMode(ResultTable.SelectionMode.NoSelection)
        choices = QHBoxLayout()
        choices.addWidget(self._corner, 1)
        choices.addWidget(self._dice)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 0)
        column.addLayout(choices)
        column.addWidget(self._note)
        column.addWidget(self.table, 1)

    def present(self, odds: Odds | None, placeholder: str) -> None:
        """The excuse stands in for odds that are missing."""
        known, self._odds = odds is self._odds, odds
        self.table.setVisible(odds is not None)
        for box in self._corner, self._dice:
            box.setVisible(isinstance(odds, GpOdds) and bool(odds.corners))
        if odds is None:
            self._note.setText(placeholder)
        elif known:
            return
        elif isinstance(odds, FormuleOdds):
            self._show_lap(odds)
        elif isinstance(odds, GpOdds):
            chosen = max(self._corner.currentIndex(), 0)
            self._corner.clear()
            self._corner.addItems([corner.name for corner, _approaches in odds.corners])
            self.show_corner(min(chosen + 1, len(odds.corners)))

    def show_corner(self, number: int) -> None:
        if isinstance(self._odds, GpOdds):
            self._corner.setCurrentIndex(number - 1)
            self._show_chances()

    def _show_lap(self, odds: FormuleOdds) -> None:
        lap = best_lap_text()
        self._note.setText(f"{odds.summary()} {lap}")
        self.table.begin(_("Turn"), _("km/h"), _("Dice"), _("Off"), _("Tyres left"), even=True)
        for move, off in odds.line:
            cells = move.round, move.speed, len(move.dice) or "–", _chance(off), move.tyres
            self.table.add(ResultRow([str(cell) for cell in cells]))

    def _show_chances(self) -> None:
        assert isinstance(self._odds, GpOdds)
        titles = _("Distance"), _("Short"), _("In it"), _("Brake zone"), _("Crash")
        self.table.begin(*titles, even=True)
        if not self._odds.corners:
            self._note.setText(_("This track has no corners."))
            return
        self._note.setText(
            _("Where one throw ends. The distance is the throw that just reaches the corner.")
        )
        _corner, approaches = self._odds.corners[self._corner.currentIndex()]
        for distance, dice, chances in approaches:
            if dice == self._dice.currentData() and distance <= dice * DIE_FACES:
                item = self.table.add(ResultRow([str(distance), *map(_chance, chances)]))
                for column, (chance, colour) in enumerate(
                    zip(chances, _OUTCOME_COLOURS, strict=True), 1
                ):
                    fill = QColor(colour)
                    fill.setAlphaF(0.55 * chance)
                    item.setBackground(column, fill)


def _chance(chance: float) -> str:
    return percent(chance) if chance else "–"
