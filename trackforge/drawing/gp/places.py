"""Where GP's cars stand on the board: on the lanes of fields, and in run-offs."""

import math
from functools import cache

from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Spot, Zone, spots_of
from trackforge.drawing.places import BoardPlace, CoursePlaces, place_on_road
from trackforge.drawing.primitives import lane_sides, moved, rectangle
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.runoff_shapes import MIN_FIELD_LENGTH, RUNOFF_WIDTH

_SIDE_BY_SIDE = 11.0
"""The distance between the middles of two cars on one field of a run-off."""
_CRASH_DISTANCE = 13.0
"""How far beyond a run-off's tip a car that overshoots it is shown."""


class GpPlaces:
    """The places on the board of a GP lap's fields, lanes and run-offs."""

    def __init__(self, analysis: TrackAnalysis) -> None:
        self._analysis = analysis
        self._part = cache(self._find_part)  # Every key of a race asks for every car's place.

    def field(self, spot: Spot) -> BoardPlace:
        return self._part(spot, 0, 1)

    def lane(self, spot: Spot, lane: int) -> BoardPlace:
        """Lanes count from 1, from the driver's left or from a run-off's island outwards."""
        return self._part(spot, lane - 1, len(spot.lanes))

    def beyond_runoff(self, corner: int) -> BoardPlace:
        """Return the place, on no field, of a car that runs past this corner's brake zone."""
        analysis = self._analysis
        (x, y), tip = as_gp(analysis).runoffs[analysis.lap.corners[corner - 1]].axis
        degrees = math.degrees(math.atan2(tip[1] - y, tip[0] - x))
        (at,) = moved([(_CRASH_DISTANCE, 0)], tip, degrees)
        half = MIN_FIELD_LENGTH / 2
        outline = moved(rectangle(-half, -half, half, half), at, degrees)
        return BoardPlace(at, degrees, MIN_FIELD_LENGTH, outline)

    def _find_part(self, spot: Spot, part: int, parts: int) -> BoardPlace:
        analysis = self._analysis
        if spot.zone is Zone.ROAD or spot.corner is None:
            (section,) = analysis.sections([analysis.lap.fields[spot.field - 1]])
            return place_on_road(section, *lane_sides(part, parts))
        index = analysis.lap.corners[spot.corner - 1]
        runoff = as_gp(analysis).runoffs[index]
        before = analysis.track.corners[index].brake_zone if spot.zone is Zone.RETURN else 0
        field = before + spot.field - 1
        near, far = (RUNOFF_WIDTH * edge / parts for edge in (part, part + 1))
        # The two cars stand close together, because a tight turn leaves no room at either edge.
        out = RUNOFF_WIDTH / 2 + (part - (parts - 1) / 2) * _SIDE_BY_SIDE
        outline = runoff.field_outlines[field] if parts == 1 else runoff.band(field, near, far)
        return BoardPlace(
            runoff.point(field, out=out), runoff.degrees(field), MIN_FIELD_LENGTH, outline
        )


def course_places(analysis: TrackAnalysis, course: GpCourse) -> CoursePlaces:
    spots, board = spots_of(course), GpPlaces(analysis)
    places = [board.field(spot) for spot in spots.every]
    legs = {spot.index: analysis.lap.fields[spot.field - 1].leg for spot in spots.road}
    middle, first = [spot.index for spot in spots.road], places[0]
    (line,) = moved([(-first.length / 2, 0)], first.at, first.degrees)
    return CoursePlaces(places, legs, middle, start_line=first._replace(at=line))
