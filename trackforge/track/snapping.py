"""The snapping that decides where a dragged segment, or group of segments, lands."""

import math
from collections.abc import Collection, Iterator

from trackforge.geometry.outline import exit_pose
from trackforge.geometry.point import EDGE, EDGE_MM, FULL_TURN, XY, Point
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.edits.junctions import junction_at
from trackforge.track.faces import Role, Way
from trackforge.track.picking import segment_at
from trackforge.track.ribbon import Ribbon, to_board

_SURE_REACH = 0.55 * EDGE_MM
_PIECE_REACH = 0.85 * EDGE_MM
_END_REACH = 0.4 * EDGE_MM
_COST_OF_A_STEP = 4  # mm: of two joints equally near, the one that needs less turning wins


def snap_piece(analysis: TrackAnalysis, way: Way, pointer: XY, may_share: bool) -> tuple[Way, Pose]:
    """Place a new road: at an open end, on a segment that it can share, or loose."""

    def distance(end: Pose) -> float:
        return math.dist(end.ahead(EDGE // 3).point.mm, pointer)

    ends = analysis.network.open_ends
    for end in sorted(ends, key=distance):
        if distance(end) <= _PIECE_REACH and end.then(exit_pose(way.turn)).about_face() in ends:
            return way, end  # it fills a gap, which is surely what was meant
    nearest = min(ends, key=distance, default=None)
    reach = math.inf if nearest is None else distance(nearest)
    if may_share and reach > _SURE_REACH and (shared := list(_sharing(analysis, way, pointer))):
        return min(shared, key=lambda road: math.dist(_middle(*road), pointer))
    if nearest is not None and reach <= _PIECE_REACH:
        return way, nearest
    return way, Pose(Point.on_grid(*pointer)).ahead(-EDGE // 2)


def _sharing(analysis: TrackAnalysis, way: Way, pointer: XY) -> Iterator[tuple[Way, Pose]]:
    """Yield ways to share a segment. A fork's roads run the same way, so that lanes match."""
    under = segment_at(analysis, pointer)
    if under is None:
        return
    first, hub = under.roads[0], Pose(under.centre)
    for steps in range(FULL_TURN):
        pose = hub.onto(hub.turned(steps)).then(first.entry)
        for either in dict.fromkeys((way, way.reversed())):
            junction = junction_at(analysis.track, either, pose)
            with_traffic = pose == first.entry or pose.then(exit_pose(either.turn)) == first.exit
            if junction and (junction.role is not Role.PLAIN or with_traffic):
                yield either, pose


def _middle(way: Way, pose: Pose) -> XY:
    return to_board(pose, Ribbon.of(way, 0).point(0.5))


def snap_group(own_ends: Collection[Pose], other_ends: Collection[Pose], drag: XY) -> Pose:
    """Return the motion for dragged segments, which joins two open ends that have come near."""
    best, least = Pose(Point.on_grid(*drag)), math.inf
    others = [(end.point.mm, end.about_face()) for end in other_ends]
    for own in own_ends:
        x, y = own.point.mm
        for at, facing in others:
            distance = math.dist((x + drag[0], y + drag[1]), at)
            if distance <= _END_REACH:
                steps = (facing.heading - own.heading) % FULL_TURN
                cost = distance + _COST_OF_A_STEP * min(steps, FULL_TURN - steps)
                if cost < least:
                    best, least = own.onto(facing), cost
    return best
