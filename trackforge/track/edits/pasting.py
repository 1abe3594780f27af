"""Copy part of a track, and paste it into one."""

from collections.abc import Collection
from dataclasses import replace

from trackforge.geometry.point import EDGE_MM, Point
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.edits.anchors import carry_marks, heal_corners
from trackforge.track.edits.laying import delete
from trackforge.track.edits.moving import move
from trackforge.track.faces import Role
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import Segment
from trackforge.track.survey import survey


def excerpt_of(track: Track, ids: Collection[int]) -> Track:
    """These segments with their marks, as a track of their own."""
    part = delete(track, track.by_id.keys() - ids)
    return replace(part, routes=(replace(part.route, name=""),), chosen=0)


def paste(track: Track, part: Track, end: Pose | None) -> tuple[Track, frozenset[int]]:
    """Join `part` on at an open end or, if it cannot be, lay it beside the board."""
    if part.starts and len(track.segments) == len(track.starts) == 1:
        track, end = delete(track, track.by_id), None  # a whole circuit, into a new track
    part = _renumbered(move(part, part.by_id, _motion(track, part, end)), track.next_id)
    route = replace(
        track.route,
        lines=track.route.lines if track.starts else part.route.lines,
        branches=track.route.branches | part.route.branches,
    )
    for start in part.starts if track.starts else ():
        if (road := part.road(start)).role is Role.START:
            part = part.with_road(start, replace(road, way=track.segment_set.straight()))
    pasted = track.with_segments(part.segments).with_route(route)
    return heal_corners(replace(pasted, corners=track.corners + part.corners)), frozenset(
        part.by_id
    )


def _motion(track: Track, part: Track, end: Pose | None) -> Pose:
    lap = survey(part).lap
    if not track.segments:
        return ORIGIN
    if end is not None and not lap.closed:
        return part.entry(lap.legs[0]).onto(end)
    board, piece = survey(track).bounds, survey(part).bounds
    return Pose(Point.on_grid(board[2] - piece[0] + EDGE_MM / 2, board[3] - piece[3]))


def _renumbered(part: Track, first_id: int) -> Track:
    ids = {old: new for new, old in enumerate(part.by_id, first_id)}
    segments = tuple(Segment(ids[segment.id], segment.roads) for segment in part.segments)
    moves = {RoadId(old, road): Leg(new, road) for old, new in ids.items() for road in (0, 1)}
    return carry_marks(part, replace(part, segments=segments), moves)
