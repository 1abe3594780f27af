"""Put two roads on one segment: bridges, level crossings and forks."""

from dataclasses import replace
from typing import NamedTuple

from trackforge.geometry.pose import Pose
from trackforge.track.edits.anchors import carry_marks, refitted
from trackforge.track.edits.laying import lay, matching_road
from trackforge.track.faces import ACROSS, Role, Way
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import Kind, Road, Segment, kind_of, lie_across
from trackforge.track.survey import survey


def could_bridge(track: Track, one: Road, other: Road) -> bool:
    plain = one.role is other.role is Role.PLAIN
    return plain and lie_across(one, other) and track.segment_set.has(Role.OVER)


def could_fork(one: Road, other: Road) -> bool:
    return kind_of((one, other)) is Kind.FORK


class Junction(NamedTuple):
    """A segment that a new road can share, and the role that the new road then takes."""

    segment: int
    role: Role


def junction_at(track: Track, way: Way, pose: Pose) -> Junction | None:
    road = Road(_plain(track, way), pose)
    for there in survey(track).near((*pose.point.mm, *pose.point.mm)):
        if there.kind is Kind.SINGLE and could_bridge(track, there.roads[0], road):
            return Junction(there.id, way.face.role if way.face.role in ACROSS else Role.OVER)
        if there.kind is Kind.SINGLE and way == road.way and could_fork(there.roads[0], road):
            return Junction(there.id, Role.PLAIN)
    return None


def lay_onto(track: Track, way: Way, pose: Pose, junction: Junction) -> tuple[Track, Leg]:
    """Like `lay`, but as the second road of a segment."""
    laid, leg = lay(track, _plain(track, way), pose)
    return merge(laid, junction.segment, leg.segment, junction.role), Leg(
        junction.segment, 1, leg.forward
    )


def add_branch(track: Track, leg: Leg, way: Way) -> Track:
    """Make a fork of this leg's segment: `way` parts from it where it is entered."""
    road, _forward = matching_road(track, way, track.entry(leg), leg)
    return track.with_segments([Segment(leg.segment, (track.road(leg), road))])


def _plain(track: Track, way: Way) -> Way:
    return track.segment_set.straight() if way.face.role in ACROSS else way


def merge(track: Track, lower: int, upper: int, role: Role = Role.PLAIN) -> Track:
    """Make one segment of two in the same place. The upper road takes `role`; plain is a fork."""
    roads = track.by_id[lower].roads[0], track.by_id[upper].roads[0]
    if role in ACROSS:
        roads = _as(track, roads[0], ACROSS[role]), _as(track, roads[1], role)
    rest = replace(track, segments=tuple(s for s in track.segments if s.id != upper))
    moves = {RoadId(lower, 0): Leg(lower, 0), RoadId(upper, 0): Leg(lower, 1)}
    return carry_marks(track, rest.with_segments([Segment(lower, roads)]), moves)


def recast(track: Track, at: RoadId, role: Role) -> Track:
    """Make one road of a bridge or crossing go over, under or across the other."""
    roads = (
        _as(track, road, role if index == at.road else ACROSS[role])
        for index, road in enumerate(track.by_id[at.segment].roads)
    )
    moves = {RoadId(at.segment, index): Leg(at.segment, index) for index in (0, 1)}
    return carry_marks(track, track.with_segments([Segment(at.segment, tuple(roads))]), moves)


def remove_road(track: Track, at: RoadId) -> Track:
    """Leave a fork, bridge or crossing with only its other road."""
    other = RoadId(at.segment, 1 - at.road)
    road = track.road(other)
    single = Segment(at.segment, (_as(track, road, Role.PLAIN) if road.role in ACROSS else road,))
    return carry_marks(track, track.with_segments([single]), {at: None, other: Leg(at.segment)})


def _as(track: Track, road: Road, role: Role) -> Road:
    return refitted(road, way=track.segment_set.straight(role), own_fields=None)
