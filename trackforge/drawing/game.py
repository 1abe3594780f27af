"""What each game draws in its own way."""

from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING, Protocol

from trackforge.course.course import Course
from trackforge.drawing.builder import DrawingBuilder
from trackforge.drawing.cutout import Cutout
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


class GameDrawing(Protocol):
    """The parts of boards, loose pieces and maps that differ from game to game.

    Lengths are millimetres at the default edge length.
    """

    def road(self, analysis: TrackAnalysis, at: RoadId, theme: Theme) -> Placed:
        """Draws the surface of one road, in its place on the board."""

    def add_markings(self, builder: DrawingBuilder) -> None:
        """Adds all that lies on and beside the roads: the start, the corners and the title."""

    def start_marks(self, analysis: TrackAnalysis, theme: Theme) -> list[Placed]:
        """Draws only what marks the start, for a picture of a few segments."""

    def route_map_roadside(self, analysis: TrackAnalysis) -> list[Placed]:
        """Draws what a route's map shows beside the road, such as run-offs."""

    def overlays(self, theme: Theme) -> list[Cutout]:
        """Makes the game's own loose parts that set a neutral board up for a route."""

    def set_parts(self, track: Track, pieces: list[Piece], theme: Theme) -> Iterable[Cutout]:
        """Makes the small parts that go with these pieces of a printed set."""

    def overhangs(
        self, analysis: TrackAnalysis, numbers: Mapping[int, int], theme: Theme
    ) -> Iterable[Cutout]:
        """Makes loose copies of what overhangs the cut-out segments, which `numbers` numbers."""

    def roadside_outlines(
        self, analysis: TrackAnalysis, segments: Container[int]
    ) -> list[tuple[XY, ...]]:
        """Returns the outlines of what lies beside these segments' roads and may overhang them."""

    def course_places(self, analysis: TrackAnalysis, course: Course) -> CoursePlaces:
        """Finds where each of a course's places lies on the board."""

    def badge_avoids(self, road: list[BoardPlace], beside: list[BoardPlace]) -> list[XY]:
        """Returns the points that a corner's number keeps away from, given the corner's places."""

    def racing_line(self, analysis: TrackAnalysis, odds: "Odds") -> Iterable[Shape]:
        """Draws a lone car's best line."""

    def racing_line_caption(self) -> str:
        """Explains what `racing_line` draws."""

    def corner_chart_title(self) -> str:
        """Names the chart of what each corner costs the cars."""
