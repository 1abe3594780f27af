"""The marking of corners on a generated GP circuit, as a sponsor would do it."""

import math
from dataclasses import replace

from trackforge.course.gp.course import GRID_FIELDS
from trackforge.track.gp.analysis import GpAnalysis
from trackforge.track.gp.checks import USUAL_BRAKE_ZONES, runoff_room
from trackforge.track.gp.edits import mark_all_bends
from trackforge.track.gp.start_line import MIN_FIELDS_TO_CORNER
from trackforge.track.marks import Corner
from trackforge.track.model import Track

MIN_CORNERS = 2
_SHORT_BRAKE_ZONE = min(USUAL_BRAKE_ZONES)


def straights_round_the_start(track: Track) -> tuple[int, int]:
    """Count the straights, ahead of START and behind it, that keep line and grid off bends."""
    fields = track.segment_set.straight().face.fields
    ahead, behind = MIN_FIELDS_TO_CORNER - 1, GRID_FIELDS - (fields - 1)
    return math.ceil(ahead / fields), math.ceil(behind / fields)


def with_corners(track: Track) -> Track:
    """Mark the bends as corners, but for a chicane's kinks, clear of the line and the grid."""
    lap = GpAnalysis.cached(track).lap
    clear = {f.leg for f in lap.fields[:MIN_FIELDS_TO_CORNER] + lap.behind_line[:GRID_FIELDS]}
    turns = [abs(track.way(leg).turn) for leg in lap.legs]
    kinks = {
        leg
        for at, leg in enumerate(lap.legs)
        if turns[at] == 2 and (turns[at - 1] or turns[(at + 1) % len(turns)])
    }
    corners = (
        Corner(tuple(field for field in corner.fields if field.leg not in clear) or corner.fields)
        for corner in mark_all_bends(track).corners
        if not (len(corner.legs) == 1 and corner.legs[0] in kinks)
    )
    track = replace(track, corners=tuple(corners))
    cramped = _cramped(track)
    shortened = (
        replace(corner, brake_zone=_SHORT_BRAKE_ZONE) if index in cramped else corner
        for index, corner in enumerate(track.corners)
    )
    track = replace(track, corners=tuple(shortened))
    cramped = cramped and _cramped(track)
    roomy = tuple(corner for index, corner in enumerate(track.corners) if index not in cramped)
    return replace(track, corners=roomy) if len(roomy) >= MIN_CORNERS else track


def _cramped(track: Track) -> set[int | None]:
    return {finding.corner for finding in runoff_room(GpAnalysis(track))}
