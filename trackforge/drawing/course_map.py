"""A course's places on the board, and the plain map that a playtest's findings are laid over.

Lengths are millimetres at the default edge length. The lap must be closed.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import dist

from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.primitives import arrow, chequers, moved
from trackforge.drawing.shapes import Circle, Figure, Layer, Placed, Polygon, Text
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.geometry.point import XY
from trackforge.playtest.corners import corners_of
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.courses import course_of
from trackforge.track.faces import Role

_EMPTY_ROAD = "#ececea"
_SEAM = "#a9abb0"
_BADGE_RADIUS = 19.0
_BADGE_OFFSET = 62.0
"""The distance from the middle of the road at which a badge clears the road's edge."""


class CourseMap:
    """A plain map of a closed lap, with an outline for each place that a car can stand on."""

    def __init__(self, analysis: TrackAnalysis) -> None:
        self.course = course_of(analysis.lap)
        self._game = GAME_DRAWINGS[analysis.track.game]
        places, legs, self._middle, self._line = self._game.course_places(analysis, self.course)
        self.places: list[BoardPlace] = places
        """Each place has the index that a report names it with."""
        on_bridge = {at for at, leg in legs.items() if analysis.track.road(leg).role is Role.OVER}
        self._bottom_up = sorted(range(len(places)), key=on_bridge.__contains__)

    def road(self, name: str = "course", fills: dict[int, str] | None = None) -> Layer:
        """Draws every place, pale unless it has a fill. It hides the road of a board beneath it."""
        fills = fills or {}
        shapes = (
            Polygon(self.places[place].outline, fills.get(place, _EMPTY_ROAD), _SEAM, 0.6)
            for place in self._bottom_up
        )
        return Layer(name, (Placed(Figure(tuple(shapes))),))

    def signs(self) -> Layer:
        """Draws the start line, the driving direction and each corner's number."""
        return Layer("course-signs", (*self._start(), *self._badges()))

    def corner_numbers(self) -> Layer:
        return Layer("corner-numbers", tuple(self._badges()))

    def _start(self) -> list[Placed]:
        line = self._line
        (ahead,) = moved([(30, 0)], line.at, line.degrees)
        flag = Figure(tuple(chequers(2, 14, 5, THEME.ink, THEME.paper)))
        way = Figure(tuple(arrow(((-18, 0), (6, 0)), 3, THEME.ink)))
        return [Placed(flag, line.at, line.degrees), Placed(way, ahead, line.degrees)]

    def _badges(self) -> Iterable[Placed]:
        middle = set(self._middle)
        taken: list[XY] = []
        for corner in corners_of(self.course):
            road = [self.places[place] for place in corner.places if place in middle]
            rest = [self.places[place] for place in corner.places if place not in middle]
            here = road[len(road) // 2]
            sides = moved([(0, _BADGE_OFFSET), (0, -_BADGE_OFFSET)], here.at, here.degrees)
            away = self._game.badge_avoids(road, rest)
            free = [
                side for side in sides if all(dist(side, at) > 2 * _BADGE_RADIUS for at in taken)
            ]
            at = max(free or sides, key=lambda side: sum(dist(side, point) for point in away))
            taken.append(at)
            number = Text((0, 0), str(corner.number), 24, THEME.paper, bold=True, fit=28)
            yield Placed(
                Figure((Circle((0, 0), _BADGE_RADIUS, THEME.ink, THEME.paper, 2), number)), at
            )

    def spotlight(self, places: Iterable[int]) -> Layer:
        """Outlines the places that a verdict is about."""
        outlines = [self.places[place].outline for place in places]
        pens = (THEME.ink, 4.5), (THEME.yellow, 2.5)
        shapes = (Polygon(outline, None, *pen) for pen in pens for outline in outlines)
        return Layer("spotlight", (Placed(Figure(tuple(shapes))),))


@lru_cache(maxsize=2)
def course_map(analysis: TrackAnalysis) -> CourseMap:
    return CourseMap(analysis)
