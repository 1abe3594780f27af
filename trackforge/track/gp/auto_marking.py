"""The marking of corners on a generated GP circuit, as a sponsor would do it."""

import math
from dataclasses import replace

from trackforge.course.gp.course import GRID_FIELDS, USUAL_BRAKE_ZONES
from trackforge.track.gp.analysis import GpAnalysis
from trackforge.track.gp.checks import runoff_room
from trackforge.track.gp.edits import mark_all_bends
from trackforge.track.gp.start_line import MIN_FIELDS_TO_CORNER
from trackforge.track.lap import Lap
from trackforge.track.marks import Corner, Leg
from trackforge.track.model import Track

MIN_CORNERS = 2
_SHORT_BRAKE_ZONE = min(USUAL_BRAKE_ZONES)


def straights_round_the_start(track: Track) -> tuple[int, int]:
    """Count the straights, ahead of START and behind it, that keep line and grid off bends."""
    fields = track.segment_set.straight().face.fields
    ahead, behind = MIN_FIELDS_TO_CORNER - 1, GRID_FIELDS - (fields - 1)
    return math.ceil(ahead / fields), math.ceil(behind / fields)


def start_legs(lap: Lap) -> set[Leg]:
    """Return the legs of the grid, and those after the line on which no corner may lie."""
    fields = lap.fields[:MIN_FIELDS_TO_CORNER] + lap.behind_line[:GRID_FIELDS]
    return {field.leg for field in fields}


def with_corners(track: Track) -> Track:
    return with_room_for_runoffs(replace(track, corners=bends_as_corners(track)))


def with_remaining_corners(track: Track) -> Track:
    """Mark each unmarked bend that is clear of the line and the grid, if its run-off fits."""
    clear = start_legs(GpAnalysis.cached(track).lap)
    for corner in mark_all_bends(track).corners[len(track.corners) :]:
        if clear.isdisjoint(corner.legs):
            tried = corner, replace(corner, brake_zone=_SHORT_BRAKE_ZONE)
            marked = (replace(track, corners=(*track.corners, each)) for each in tried)
            track = next((each for each in marked if not _cramped(each, 0)), track)
    return track


def bends_as_corners(track: Track, *, with_kinks: bool = False) -> tuple[Corner, ...]:
    """Return the bends as corners, clear of the line and the grid.

    A kink is a lone bend of 60° next to a bend the other way, as in a chicane.
    """
    lap = GpAnalysis.cached(track).lap
    clear = start_legs(lap)
    turns = [abs(track.way(leg).turn) for leg in lap.legs]
    kinks = {
        leg
        for at, leg in enumerate(lap.legs)
        if turns[at] == 2 and (turns[at - 1] or turns[(at + 1) % len(turns)])
    }
    return tuple(
        Corner(tuple(field for field in corner.fields if field.leg not in clear) or corner.fields)
        for corner in mark_all_bends(track).corners
        if with_kinks or not (len(corner.legs) == 1 and corner.legs[0] in kinks)
    )


def with_room_for_runoffs(track: Track, first: int = 0) -> Track:
    """Shorten the brake zone of each cramped corner from `first` on, or else drop the corner."""
    cramped = _cramped(track, first)
    shortened = (
        replace(corner, brake_zone=_SHORT_BRAKE_ZONE) if index in cramped else corner
        for index, corner in enumerate(track.corners)
    )
    track = replace(track, corners=tuple(shortened))
    cramped = cramped and _cramped(track, first)
    roomy = tuple(corner for index, corner in enumerate(track.corners) if index not in cramped)
    return replace(track, corners=roomy) if len(roomy) >= MIN_CORNERS else track


def _cramped(track: Track, first: int) -> set[int | None]:
    return {finding.corner for finding in runoff_room(GpAnalysis(track))} - set(range(first))
