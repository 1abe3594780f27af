"""GP's part in the drawings."""

from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING

from trackforge.base.i18n import _
from trackforge.course.course import Course
from trackforge.course.gp.course import GpCourse
from trackforge.drawing.builder import DrawingBuilder
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.game import GameDrawing
from trackforge.drawing.gp.loose_parts import (
    corner_parts,
    overhanging_runoffs,
    runoffs_beside,
    start_overlays,
)
from trackforge.drawing.gp.markings import add_markings
from trackforge.drawing.gp.places import course_places
from trackforge.drawing.gp.road import draw_road
from trackforge.drawing.gp.route_map import runoff_lines
from trackforge.drawing.gp.start import draw_start_line
from trackforge.drawing.places import BoardPlace, CoursePlaces
from trackforge.drawing.shapes import Placed, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Piece
from trackforge.track.marks import RoadId
from trackforge.track.model import Track

if TYPE_CHECKING:  # a board is drawn without loading the engine
    from trackforge.playtest.game import Odds


class GpDrawing(GameDrawing):
    """How GP is drawn, with its coloured lanes and its marked corners, run-offs and start line."""

    def road(self, analysis: TrackAnalysis, at: RoadId, theme: Theme) -> Placed:
        return draw_road(analysis.track.road(at), analysis.ribbon(at), theme)

    def add_markings(self, builder: DrawingBuilder) -> None:
        add_markings(builder)

    def start_marks(self, analysis: TrackAnalysis, theme: Theme) -> list[Placed]:
        return [draw_start_line(analysis, line, theme) for line in analysis.track.route.lines]

    def route_map_roadside(self, analysis: TrackAnalysis) -> list[Placed]:
        return runoff_lines(analysis)

    def overlays(self, theme: Theme) -> list[Cutout]:
        return start_overlays(theme)

    def set_parts(self, track: Track, pieces: list[Piece], theme: Theme) -> Iterable[Cutout]:
        return corner_parts(track, pieces, theme)

    def overhangs(
        self, analysis: TrackAnalysis, numbers: Mapping[int, int], theme: Theme
    ) -> Iterable[Cutout]:
        return overhanging_runoffs(analysis, numbers, theme)

    def roadside_outlines(
        self, analysis: TrackAnalysis, segments: Container[int]
    ) -> list[tuple[XY, ...]]:
        return [runoff.outline for runoff in runoffs_beside(analysis, segments).values()]

    def course_places(self, analysis: TrackAnalysis, course: Course) -> CoursePlaces:
        assert isinstance(course, GpCourse)
        return course_places(analysis, course)

    def badge_avoids(self, road: list[BoardPlace], beside: list[BoardPlace]) -> list[XY]:
        """The number goes across the road from the run-off."""
        return [place.at for place in beside]

    def racing_line(self, analysis: TrackAnalysis, odds: "Odds") -> Iterable[Shape]:
        from trackforge.drawing.gp.racing_line import draw_best_lanes
        from trackforge.playtest.gp.odds import GpOdds

        assert isinstance(odds, GpOdds)
        return draw_best_lanes(analysis, odds)

    def racing_line_caption(self) -> str:
        return _(
            "The best lane on each field for a lone car with no re-throw to fall back on. "
            "The pips show how many dice it throws from there."
        )

    def corner_chart_title(self) -> str:
        return _("Cars whose race ends there")
