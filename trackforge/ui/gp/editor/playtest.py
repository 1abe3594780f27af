"""GP's own part of the playtest panel."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox

from trackforge.base.gp.house_rules import MAX_DICE
from trackforge.base.house_rules import DIE_FACES, HouseRules
from trackforge.base.i18n import _
from trackforge.base.wording import dice_count
from trackforge.drawing.course_map import CourseMap
from trackforge.drawing.shapes import Layer
from trackforge.playtest.game import Odds
from trackforge.playtest.gp.odds import GpOdds
from trackforge.playtest.report import Report
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.editor.playtest.game import CornerKeys
from trackforge.ui.editor.playtest.odds import OddsPresenter, OddsTab, chance_text
from trackforge.ui.editor.playtest.widgets import ResultRow
from trackforge.ui.editor.selection import Selection
from trackforge.ui.gp.editor.corners import CornerSelection
from trackforge.ui.widgets.basic import named
from trackforge.ui.widgets.theme import BAD, DOUBTFUL, GOOD

_OUTCOME_COLOURS = "#8b93a1", GOOD, DOUBTFUL, BAD


class GpPlaytestUi:
    """The `GamePlaytestUi` of GP, where a corner is a run of marked fields."""

    odds_describe_racing_line = False

    @property
    def rule_changes(self) -> Mapping[str, Callable[[HouseRules], HouseRules]]:
        return {}

    def odds_presenter(self, tab: OddsTab) -> OddsPresenter:
        return _CornerOddsPresenter(tab)

    def racing_line_background(self, course: CourseMap) -> list[Layer]:
        """Cover the road too, as the line would be lost among the lanes' own colours."""
        return [course.road(), course.signs()]

    def corner_selection(
        self, analysis: TrackAnalysis, number: int, places: Sequence[int]
    ) -> Selection:
        return CornerSelection(analysis.lap.corners[number - 1])

    def corner_keys(self, analysis: TrackAnalysis, report: Report) -> CornerKeys:
        corners = analysis.track.corners
        return {
            number: [(field.leg.road_id, field.place) for field in corners[index].fields]
            for index, number in analysis.corner_numbers.items()
        }


class _CornerOddsPresenter:
    def __init__(self, tab: OddsTab) -> None:
        self._tab = tab
        self._odds: GpOdds | None = None
        self._corner = named("odds-corner", QComboBox())
        self._corner.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._dice = named("odds-dice", QComboBox())
        for count in range(MAX_DICE, 0, -1):
            self._dice.addItem(dice_count(count), count)
        self._corner.activated.connect(self._show_chances)
        self._corner.activated.connect(lambda index: tab.choose_corner(index + 1))
        self._dice.activated.connect(self._show_chances)
        tab.choices.addWidget(self._corner, 1)
        tab.choices.addWidget(self._dice)

    def present(self, odds: Odds) -> None:
        assert isinstance(odds, GpOdds)
        self._odds, chosen = odds, max(self._corner.currentIndex(), 0)
        self._corner.clear()
        self._corner.addItems([corner.name for corner, _approaches in odds.corners])
        self.show_corner(min(chosen + 1, len(odds.corners)))

    def show_choices(self, odds: Odds | None) -> None:
        for box in self._corner, self._dice:
            box.setVisible(isinstance(odds, GpOdds) and bool(odds.corners))

    def show_corner(self, number: int) -> None:
        self._corner.setCurrentIndex(number - 1)
        self._show_chances()

    def _show_chances(self) -> None:
        assert self._odds
        titles = _("Distance"), _("Short"), _("In it"), _("Brake zone"), _("Crash")
        self._tab.table.begin(*titles, even=True)
        if not self._odds.corners:
            self._tab.note.setText(_("This track has no corners."))
            return
        self._tab.note.setText(
            _("Where one throw ends. The distance is the throw that just reaches the corner.")
        )
        _corner, approaches = self._odds.corners[self._corner.currentIndex()]
        for distance, dice, chances in approaches:
            if dice == self._dice.currentData() and distance <= dice * DIE_FACES:
                item = self._tab.table.add(ResultRow([str(distance), *map(chance_text, chances)]))
                for column, (chance, colour) in enumerate(
                    zip(chances, _OUTCOME_COLOURS, strict=True), 1
                ):
                    fill = QColor(colour)
                    fill.setAlphaF(0.55 * chance)
                    item.setBackground(column, fill)
