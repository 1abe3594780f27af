"""The edits that put two roads on one segment, as bridges, level crossings and forks."""

from dataclasses import replace
from typing import NamedTuple

from trackforge.geometry.pose import Pose
from trackforge.track.anchors import carry_marks, changed_road
from trackforge.track.edits.laying import lay, matching_road
from trackforge.track.faces import ROLE_ACROSS, Role, Way
from trackforge.track.games import analyse
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import Road, Segment, SegmentKind, kind_of, lie_across


def could_bridge(track: Track, one: Road, other: Road) -> bool:
    plain = one.role is other.role is Role.PLAIN
    return plain and lie_across(one, other) and track.segment_set.has(Role.OVER)


def could_fork(one: Road, other: Road) -> bool:
    return kind_of((one, other)) is SegmentKind.FORK


class Junction(NamedTuple):
    """A segment that a new road can share, and the role that the new road then takes."""

    segment: int
    role: Role


def junction_at(track: Track, way: Way, pose: Pose) -> Junction | None:
    road = Road(_plain(track, way), pose)
    for there in analyse(track).near((*pose.point.mm, *pose.point.mm)):
        if there.kind is SegmentKind.SINGLE and could_bridge(track, there.roads[0], road):
            return Junction(there.id, way.face.role if way.face.role in ROLE_ACROSS else Role.OVER)
        if (
            there.kind is SegmentKind.SINGLE
            and way == road.way
            and could_fork(there.roads[0], road)
        ):
            return Junction(there.id, Role.PLAIN)
    return None


def lay_onto(track: Track, way: Way, pose: Pose, junction: Junction) -> tuple[Track, Leg]:
    """Lay a road as `lay` does, but as the second road of a segment."""
    laid, leg = lay(track, _plain(track, way), pose)
    return merge(laid, junction.segment, leg.segment, junction.role), Leg(
        junction.segment, 1, leg.forward
    )


def add_branch(track: Track, leg: Leg, way: Way) -> Track:
    """Make a fork of this leg's segment: `way` parts from it where it is entered."""
    road, _forward = matching_road(track, way, track.entry(leg), leg)
    return track.with_segments([Segment(leg.segment, (track.road(leg), road))])


def _plain(track: Track, way: Way) -> Way:
    return track.segment_set.straight() if way.face.role in ROLE_ACROSS else way


def merge(track: Track, lower: int, upper: int, role: Role = Role.PLAIN) -> Track:
    """Make one segment of two in the same place. The upper road takes `role`; plain is a fork."""
    roads = track.by_id[lower].roads[0], track.by_id[upper].roads[0]
    if role in ROLE_ACROSS:
        roads = _with_role(track, roads[0], ROLE_ACROSS[role]), _with_role(track, roads[1], role)
    rest = replace(track, segments=tuple(s for s in track.segments if s.id != upper))
    moves = {RoadId(lower, 0): Leg(lower, 0), RoadId(upper, 0): Leg(lower, 1)}
    return carry_marks(track, rest.with_segments([Segment(lower, roads)]), moves)


def set_road_role(track: Track, at: RoadId, role: Role) -> Track:
    """Make one road of a bridge or crossing go over, under or across the other."""
    roads = (
        _with_role(track, road, role if index == at.road else ROLE_ACROSS[role])
        for index, road in enumerate(track.by_id[at.segment].roads)
    )
    moves = {RoadId(at.segment, index): Leg(at.segment, index) for index in (0, 1)}
    return carry_marks(track, track.with_segments([Segment(at.segment, tuple(roads))]), moves)


def remove_road(track: Track, at: RoadId) -> Track:
    """Leave a fork, bridge or crossing with only its other road."""
    other = RoadId(at.segment, 1 - at.road)
    road = track.road(other)
    single = Segment(
        at.segment, (_with_role(track, road, Role.PLAIN) if road.role in ROLE_ACROSS else road,)
    )
    return carry_marks(track, track.with_segments([single]), {at: None, other: Leg(at.segment)})


def _with_role(track: Track, road: Road, role: Role) -> Road:
    return changed_road(road, way=track.segment_set.straight(role), own_fields=None)
