"""The track: a value that holds what the user chose, and nothing that can be derived."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.games import standard_rules
from trackforge.base.house_rules import HouseRules
from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between, require_name
from trackforge.base.terms import Terms
from trackforge.base.units import Size
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.pose import Pose
from trackforge.track.artwork import NO_ARTWORK, Artwork, CornerName
from trackforge.track.faces import Role, SegmentSet, Way, standard_set
from trackforge.track.marks import Corner, Field, Leg, RoadId, Route, StartLine, route_name
from trackforge.track.segment import DEFAULT_LANES, Road, Segment, require_lanes
from trackforge.track.underlay import NO_UNDERLAY, Underlay

MAX_SEGMENTS = 2000
MAX_ROUTES = 200
MIN_EDGE_MM = 30
MAX_EDGE_MM = 1000
MAX_BOXES = 99
TABLE_SIDE_RANGE_MM = 10, 100_000


@dataclass(frozen=True, kw_only=True)
class Track:
    """An immutable board of segments, with its marks, routes, rules and table."""

    game: Game
    house_rules: HouseRules
    segment_set: SegmentSet
    name: str = ""
    edge_mm: float = EDGE_MM
    lanes: int = DEFAULT_LANES
    """A segment gets so many lanes if it has no neighbour to copy."""
    segments: tuple[Segment, ...] = ()
    locked: frozenset[int] = frozenset()
    """These are the ids of the segments that reshaping must leave where they are."""
    corners: tuple[Corner, ...] = ()
    routes: tuple[Route, ...] = (Route(),)
    chosen: int = 0
    """The route that checks, play and export follow."""
    boxes: int = 0
    """How many boxes of the set's pieces there are to build it from. With 0 there is no limit."""
    table_mm: Size | None = None
    underlay: Underlay = NO_UNDERLAY
    artwork: Artwork = NO_ARTWORK

    def __post_init__(self) -> None:
        require_name(_("The track's name"), self.name)
        require_between(_("The edge length in mm"), self.edge_mm, MIN_EDGE_MM, MAX_EDGE_MM)
        require_lanes(self.lanes)
        require_room_for(len(self.segments))
        require_between(_("The number of corners"), len(self.corners), 0, MAX_SEGMENTS)
        require_between(_("The number of routes"), len(self.routes), 1, MAX_ROUTES)
        require_between(_("The chosen route"), self.chosen + 1, 1, len(self.routes))
        require_between(_("The number of boxes"), self.boxes, 0, MAX_BOXES)
        require_each_between(_("A table's side in mm"), self.table_mm or (), *TABLE_SIDE_RANGE_MM)

    def __hash__(self) -> int:
        # Few tracks are ever cached, and comparing two costs less than hashing every segment.
        return hash((len(self.segments), len(self.corners), self.chosen))

    @property
    def scale(self) -> float:
        return self.edge_mm / EDGE_MM

    @property
    def route(self) -> Route:
        return self.routes[self.chosen]

    def route_title(self, index: int) -> str:
        return self.routes[index].name or route_name(index + 1)

    @cached_property
    def by_id(self) -> dict[int, Segment]:
        return {segment.id: segment for segment in self.segments}

    @property
    def next_id(self) -> int:
        return max(self.by_id, default=0) + 1

    @cached_property
    def starts(self) -> tuple[Leg, ...]:
        """Return every place that claims to be the chosen route's start."""
        printed = (Leg(s.id) for s in self.segments if s.roads[0].role is Role.START)
        return (*printed, *(line.leg for line in self.route.lines))

    def road(self, leg: Leg | RoadId) -> Road:
        return self.by_id[leg.segment].roads[leg.road]

    def way(self, leg: Leg) -> Way:
        way = self.road(leg).way
        return way if leg.forward else way.reversed()

    def entry(self, leg: Leg) -> Pose:
        return self.road(leg).entrances[not leg.forward]

    def exit(self, leg: Leg) -> Pose:
        road = self.road(leg)
        return road.exit if leg.forward else road.entry.about_face()

    def fields(self, leg: Leg) -> list[Field]:
        return list(_fields_along(leg, self.road(leg).fields))

    def usual_start_line(self, leg: Leg) -> StartLine:
        """Return the line that the token START puts on a road, one field before its end."""
        return StartLine(leg, self.road(leg).fields - 1 if leg.forward else 1)

    def cleared(self) -> "Track":
        """Return an empty board that keeps the name, rules, terms, set, box, table and style."""
        return replace(
            self,
            segments=(),
            locked=frozenset(),
            corners=(),
            routes=(Route(terms=self.route.terms),),
            chosen=0,
            underlay=NO_UNDERLAY,
            artwork=replace(self.artwork, decorations=(), cleared=(), panels=(), corner_names=()),
        )

    def with_route(self, route: Route) -> "Track":
        """Return the track with `route` in place of the chosen one."""
        routes = (*self.routes[: self.chosen], route, *self.routes[self.chosen + 1 :])
        return replace(self, routes=routes)

    def with_terms(self, terms: Terms) -> "Track":
        """Return the track with these terms for the chosen route."""
        return self.with_route(replace(self.route, terms=terms))

    def with_corner_name(self, bends: Sequence[int], name: str) -> "Track":
        """Name the corner that the segments with these ids make up, or take its name away."""
        names = dict(self.artwork.corner_names) | dict.fromkeys(bends, "")
        names[bends[len(bends) // 2]] = name
        kept = tuple(CornerName(at, text) for at, text in sorted(names.items()) if text)
        return replace(self, artwork=replace(self.artwork, corner_names=kept))

    def with_segments(self, changed: Iterable[Segment]) -> "Track":
        """Return the track with these segments added, or in place of those with their ids."""
        return replace(self, segments=tuple((self.by_id | {s.id: s for s in changed}).values()))

    def with_road(self, at: Leg | RoadId, road: Road) -> "Track":
        roads = list(self.by_id[at.segment].roads)
        roads[at.road] = road
        return self.with_segments([Segment(at.segment, tuple(roads))])


def empty_track(game: Game) -> Track:
    return Track(game=game, house_rules=standard_rules(game), segment_set=standard_set())


@lru_cache(maxsize=8192)
def _fields_along(leg: Leg, count: int) -> tuple[Field, ...]:
    """List a leg's fields. It is cached, because every edit lists the whole lap's again."""
    places = range(count)
    return tuple(Field(leg, place) for place in (places if leg.forward else reversed(places)))


def require_room_for(segments: int) -> None:
    if segments > MAX_SEGMENTS:
        raise InputError(_("A track may have at most {most} segments.").format(most=MAX_SEGMENTS))
