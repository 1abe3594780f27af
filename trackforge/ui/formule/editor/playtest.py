"""Formule's own part of the playtest panel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from trackforge.base.formule.house_rules import FormuleRules, VergeReturn
from trackforge.base.house_rules import HouseRules
from trackforge.base.i18n import _
from trackforge.course.course import Course
from trackforge.course.formule.cells import cells_of
from trackforge.course.formule.course import FormuleCourse
from trackforge.drawing.course_map import CourseMap, course_map
from trackforge.drawing.shapes import Layer
from trackforge.playtest.formule.odds import FormuleOdds, best_lap_text
from trackforge.playtest.formule.verdicts import RUNNING_RETURN
from trackforge.playtest.game import Odds
from trackforge.playtest.report import Report
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import Leg
from trackforge.ui.editor.playtest.game import CornerKeys
from trackforge.ui.editor.playtest.odds import OddsPresenter, OddsTab, chance_text
from trackforge.ui.editor.playtest.widgets import ResultRow
from trackforge.ui.editor.selection import SegmentSelection, Selection


def _with_whole_turn_return(rules: HouseRules) -> HouseRules:
    assert isinstance(rules, FormuleRules)
    return replace(rules, verge_return=VergeReturn.WHOLE_TURN)


class FormulePlaytestUi:
    """The `GamePlaytestUi` of Formule, where a corner is a run of bends."""

    odds_describe_racing_line = True

    @property
    def rule_changes(self) -> Mapping[str, Callable[[HouseRules], HouseRules]]:
        return {RUNNING_RETURN: _with_whole_turn_return}

    def odds_presenter(self, tab: OddsTab) -> OddsPresenter:
        return _BestLapPresenter(tab)

    def racing_line_background(self, course: CourseMap) -> list[Layer]:
        return [course.signs()]

    def corner_selection(
        self, analysis: TrackAnalysis, number: int, places: Sequence[int]
    ) -> Selection:
        legs = _legs_of(analysis, course_map(analysis).course, places)
        return SegmentSelection(frozenset(leg.segment for leg in legs))

    def corner_keys(self, analysis: TrackAnalysis, report: Report) -> CornerKeys:
        course = report.setup.course
        return {
            corner.number: [leg.road_id for leg in _legs_of(analysis, course, corner.places)]
            for corner, _incidents in report.corners
        }


def _legs_of(analysis: TrackAnalysis, course: Course, cells: Sequence[int]) -> list[Leg]:
    assert isinstance(course, FormuleCourse)
    stretch = cells_of(course).stretch
    return [analysis.lap.legs[stretch[cell]] for cell in cells]


class _BestLapPresenter:
    def __init__(self, tab: OddsTab) -> None:
        self._tab = tab

    def present(self, odds: Odds) -> None:
        assert isinstance(odds, FormuleOdds)
        self._tab.note.setText(f"{odds.summary()} {best_lap_text()}")
        self._tab.table.begin(_("Turn"), _("km/h"), _("Dice"), _("Off"), _("Tyres left"), even=True)
        for move, off in odds.line:
            cells = move.round, move.speed, len(move.dice) or "–", chance_text(off), move.tyres
            self._tab.table.add(ResultRow([str(cell) for cell in cells]))

    def show_choices(self, odds: Odds | None) -> None:
        """There is one best lap, and so nothing to choose."""

    def show_corner(self, number: int) -> None:
        """The table always holds the whole lap."""
