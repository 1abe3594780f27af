"""The edits that move, rotate and mirror segments, and reverse the direction of driving."""

import math
from collections.abc import Collection
from dataclasses import replace

from trackforge.geometry.outline import SegmentShape
from trackforge.geometry.point import Point
from trackforge.geometry.pose import Pose
from trackforge.track.anchors import carry_marks
from trackforge.track.edits.artwork import BoardMotion, carried_artwork
from trackforge.track.edits.routing import record_branches
from trackforge.track.edits.underlay import mirrored_underlay, reverse_outline
from trackforge.track.faces import Role
from trackforge.track.games import analyse
from trackforge.track.marks import Corner, Leg, RoadId, StartLine
from trackforge.track.model import Track
from trackforge.track.segment import Road, Segment

_SYMMETRY = {SegmentShape.SQUARE: 3, SegmentShape.TRIANGLE: 4, SegmentShape.HALF_SQUARE: 1}


def move(track: Track, ids: Collection[int], motion: Pose) -> Track:
    artwork = carried_artwork(track, dict.fromkeys(ids, BoardMotion.of(motion)))
    segments = (moved(track.by_id[at], motion) for at in ids)
    return replace(track.with_segments(segments), artwork=artwork)


def moved(segment: Segment, motion: Pose) -> Segment:
    roads = (replace(road, entry=motion.then(road.entry)) for road in segment.roads)
    return Segment(segment.id, tuple(roads))


def rotate(track: Track, ids: Collection[int], sense: int) -> Track:
    """Turn segments by 30°, anticlockwise for 1.

    One segment that lies against another turns in its own place.
    """
    segments = [track.by_id[at] for at in sorted(ids)]
    xs, ys = zip(*(segment.centre.mm for segment in segments), strict=True)
    middle = sum(xs) / len(xs), sum(ys) / len(ys)
    # The same segment stays the most central, so turning back undoes a turn exactly.
    central = min(segments, key=lambda segment: round(math.dist(segment.centre.mm, middle), 3))
    neighbours = (
        other for other in analyse(track).near(central.bounds_mm) if other.id != central.id
    )
    wedged = len(ids) == 1 and any(
        len(set(central.outline) & set(n.outline)) > 1 for n in neighbours
    )
    steps = sense * (_SYMMETRY[central.roads[0].way.face.shape] if wedged else 1)
    pivot = Pose(central.centre)
    return move(track, ids, pivot.onto(pivot.turned(steps)))


def mirror(track: Track, ids: Collection[int], axis: Pose) -> Track:
    """Mirror segments. An inner lane keeps its colours, and printed pits stay on the right."""
    segments = [
        Segment(at, tuple(_mirrored(road, axis) for road in track.by_id[at].roads)) for at in ids
    ]
    moves = {
        RoadId(segment.id, index): Leg(segment.id, index, forward=False)
        for segment in segments
        for index in range(len(segment.roads))
    }
    artwork = carried_artwork(track, dict.fromkeys(ids, BoardMotion.mirror(axis)))
    return carry_marks(track, replace(track.with_segments(segments), artwork=artwork), moves)


def mirror_board(track: Track) -> Track:
    left, _bottom, right, _top = analyse(track).bounds
    axis = Pose(Point.on_grid((left + right) / 2, 0), 3)
    underlay = mirrored_underlay(track.underlay, axis.point.mm[0])
    return replace(mirror(track, track.by_id, axis), underlay=underlay)


def _mirrored(road: Road, axis: Pose) -> Road:
    """The mirror image of a road is the same face, laid from its other end."""
    if road.role is Role.START:
        return replace(road, entry=axis.reflect(road.entry))
    paint = sorted(p._replace(field=road.fields - 1 - p.field) for p in road.paint)
    return replace(road, entry=axis.reflect(road.exit).about_face(), paint=tuple(paint))


def turn_round(track: Track, at: RoadId) -> Track:
    """Lay a straight end for end. Corners and the start line stay where they are on the table."""
    turned = track.with_road(at, track.road(at).turned_round())
    return carry_marks(track, turned, {at: Leg(*at, forward=False)})


def reverse(track: Track) -> Track:
    """Drive the other way. Corners turn round too, unless other routes rely on them."""
    track = reverse_outline(record_branches(track))
    for start in track.starts:
        if track.road(start).role is Role.START:
            track = turn_round(track, start.road_id)
    lines = tuple(StartLine(leg.reversed(), after) for leg, after in track.route.lines)
    track = track.with_route(replace(track.route, lines=lines))
    if len(track.routes) > 1:
        return track
    return replace(track, corners=tuple(map(Corner.reversed, track.corners)))
