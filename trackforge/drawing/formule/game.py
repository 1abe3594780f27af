"""Formule's part in the drawings."""

from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING

from trackforge.base.i18n import _
from trackforge.course.course import Course
from trackforge.course.formule.course import FormuleCourse
from trackforge.drawing.builder import DrawingBuilder
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.formule.markings import add_markings
from trackforge.drawing.formule.places import course_places
from trackforge.drawing.formule.road import draw_road
from trackforge.drawing.formule.start import draw_start
from trackforge.drawing.game import GameDrawing
from trackforge.drawing.places import BoardPlace, CoursePlaces
from trackforge.drawing.shapes import Placed, Shape
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Piece, Role
from trackforge.track.marks import RoadId
from trackforge.track.model import Track

if TYPE_CHECKING:  # a board is drawn without loading the engine
    from trackforge.playtest.game import Odds


class FormuleDrawing(GameDrawing):
    """How Formule is drawn. Its marks are all printed on its segments, so it has no loose parts."""

    def road(self, analysis: TrackAnalysis, at: RoadId, theme: Theme) -> Placed:
        return draw_road(analysis.track.road(at), theme)

    def add_markings(self, builder: DrawingBuilder) -> None:
        add_markings(builder)

    def start_marks(self, analysis: TrackAnalysis, theme: Theme) -> list[Placed]:
        roads = (segment.roads[0] for segment in analysis.track.segments)
        return [draw_start(road.entry, theme) for road in roads if road.role is Role.START]

    def route_map_roadside(self, analysis: TrackAnalysis) -> list[Placed]:
        return []

    def overlays(self, theme: Theme) -> list[Cutout]:
        return []

    def set_parts(self, track: Track, pieces: list[Piece], theme: Theme) -> Iterable[Cutout]:
        return []

    def overhangs(
        self, analysis: TrackAnalysis, numbers: Mapping[int, int], theme: Theme
    ) -> Iterable[Cutout]:
        return []

    def roadside_outlines(
        self, analysis: TrackAnalysis, segments: Container[int]
    ) -> list[tuple[XY, ...]]:
        return []

    def course_places(self, analysis: TrackAnalysis, course: Course) -> CoursePlaces:
        assert isinstance(course, FormuleCourse)
        return course_places(analysis, course)

    def badge_avoids(self, road: list[BoardPlace], beside: list[BoardPlace]) -> list[XY]:
        """The number goes on the outside of the bend, away from its two ends."""
        return [road[0].at, road[-1].at]

    def racing_line(self, analysis: TrackAnalysis, odds: "Odds") -> Iterable[Shape]:
        from trackforge.drawing.formule.racing_line import draw_moves
        from trackforge.playtest.formule.odds import FormuleOdds

        assert isinstance(odds, FormuleOdds)
        return draw_moves(analysis, odds)

    def racing_line_caption(self) -> str:
        return _(
            "The best lap for a lone car, if the dice are kind. Each move shows its speed in km/h "
            "where it ends. Orange moves throw dice for speeding, and green ones do not."
        )

    def corner_chart_title(self) -> str:
        return _("Offs for each car and lap")
