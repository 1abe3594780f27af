"""The edits that suit a track to its table: its edge length and its angle."""

import cmath
import math
from dataclasses import replace

from trackforge.base.units import parse_length
from trackforge.geometry.point import STEP_DEGREES
from trackforge.geometry.pose import Pose
from trackforge.track.edits.moving import move
from trackforge.track.edits.underlay import moved_underlay
from trackforge.track.model import MIN_EDGE_MM, Track
from trackforge.track.table import table_fit


def set_edge(track: Track, typed: str) -> Track:
    return replace(track, edge_mm=parse_length(typed, least_likely=MIN_EDGE_MM))


def steps_to_table(track: Track) -> int:
    """Return the turn, in steps of 30°, that leaves the table most nearly upright."""
    fit = table_fit(track)
    return 0 if fit is None else -round(((fit.degrees + 90) % 180 - 90) / STEP_DEGREES)


def turn_to_table(track: Track) -> Track:
    if not (steps := steps_to_table(track)):
        return track
    pivot = Pose(track.segments[0].centre)
    turn = cmath.rect(1, math.radians(steps * STEP_DEGREES))
    underlay = moved_underlay(track.underlay, turn, complex(*pivot.point.mm) * (1 - turn))
    return replace(move(track, track.by_id, pivot.onto(pivot.turned(steps))), underlay=underlay)
