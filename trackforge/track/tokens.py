"""What laying one token puts on the board."""

from trackforge.geometry.point import EDGE
from trackforge.track.faces import ROLE_ACROSS, Role, Way
from trackforge.track.marks import Leg, StartLine
from trackforge.track.model import Track
from trackforge.track.segment import Road


def printed_way(track: Track, way: Way) -> Way:
    """GP has no start segment: its START is a straight with the route's line on it."""
    if way.face.role is Role.START and track.game.has_marks:
        return track.segment_set.straight()
    return way


def start_line(track: Track, leg: Leg) -> StartLine:
    """The line that START puts on a road: one field before its end."""
    return StartLine(leg, track.road(leg).fields - 1 if leg.forward else 1)


def roads_for(track: Track, road: Road) -> tuple[Road, ...]:
    """The roads of a new segment: a bridge or a crossing comes with the road across it."""
    if road.role not in ROLE_ACROSS:
        return (road,)
    side = road.entry.ahead(EDGE // 2).turned(3).ahead(-EDGE // 2)
    return road, Road(track.segment_set.straight(ROLE_ACROSS[road.role]), side, road.lanes)
