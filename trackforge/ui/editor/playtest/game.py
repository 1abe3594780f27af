"""What the playtest panel needs from a game."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Protocol

from trackforge.base.house_rules import HouseRules
from trackforge.drawing.course_map import CourseMap
from trackforge.drawing.shapes import Layer
from trackforge.playtest.report import Report
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.editor.playtest.odds import OddsPresenter, OddsTab
from trackforge.ui.editor.selection import Selection

CornerKeys = Mapping[int, Sequence[Hashable]]
"""For each corner's number, values by which that corner is recognised in either direction."""


class GamePlaytestUi(Protocol):
    """One game's own part of the playtest panel."""

    @property
    def rule_changes(self) -> Mapping[str, Callable[[HouseRules], HouseRules]]:
        """The changes to the house rules that verdicts offer, by the verdict's code."""

    @property
    def odds_describe_racing_line(self) -> bool:
        """Whether the Odds tab lists the racing line's moves, so that the line shows with it."""

    def odds_presenter(self, tab: OddsTab) -> OddsPresenter:
        """Make what fills the tab with the game's odds."""

    def racing_line_background(self, course: CourseMap) -> list[Layer]:
        """Return the layers that lie between the board and the racing line."""

    def corner_selection(
        self, analysis: TrackAnalysis, number: int, places: Sequence[int]
    ) -> Selection:
        """Return what to select so as to change the corner with this number and these places."""

    def corner_keys(self, analysis: TrackAnalysis, report: Report) -> CornerKeys:
        """Identify the report's corners by the road that they lie on."""
