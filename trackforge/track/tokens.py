"""The roads that laying one token puts on the board."""

from trackforge.geometry.point import EDGE
from trackforge.track.faces import ROLE_ACROSS, Way
from trackforge.track.games import game_of
from trackforge.track.model import Track
from trackforge.track.segment import Road


def printed_way(track: Track, way: Way) -> Way:
    """Return the way that is printed on the board where this one is laid."""
    return game_of(track).printed_way(track.segment_set, way)


def roads_for(track: Track, road: Road) -> tuple[Road, ...]:
    """Return the roads of a new segment: a bridge or a crossing comes with the road across it."""
    if road.role not in ROLE_ACROSS:
        return (road,)
    side = road.entry.ahead(EDGE // 2).turned(3).ahead(-EDGE // 2)
    return road, Road(track.segment_set.straight(ROLE_ACROSS[road.role]), side, road.lanes)
