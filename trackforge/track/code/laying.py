"""From circuit codes to a board, with a route for each."""

from collections.abc import Sequence
from dataclasses import replace

from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.schema import parse
from trackforge.geometry.point import Point
from trackforge.geometry.pose import ORIGIN
from trackforge.track.code.reading import Code, read_code
from trackforge.track.faces import Role
from trackforge.track.games import Game
from trackforge.track.marks import Corner, Field, Leg, RoadId, Route, route_name
from trackforge.track.model import MOST_ROUTES, Track, empty_track, require_room_for
from trackforge.track.pieces import printed_way, roads_for, start_line
from trackforge.track.segment import DEFAULT_LANES, Kind, Road, Segment, kind_of


def track_from_codes(
    game: Game | str, codes: Sequence[str], name: str = "", lanes: int = DEFAULT_LANES
) -> Track:
    blank = empty_track(parse(Game, game, "game"))
    return lay_codes(replace(blank, name=name, lanes=lanes), codes)


def lay_codes(blank: Track, texts: Sequence[str]) -> Track:
    """The board that the codes describe, with the name, set and rules of `blank`."""
    require_between(_("The number of routes"), len(texts), 1, MOST_ROUTES)
    codes = [read_code(text, blank.segment_set) for text in texts]
    table = _Table(blank)
    laps = [table.lay(code) for code in codes]
    board = replace(blank, segments=tuple(table.segments.values()), corners=(), chosen=0)
    routes = (
        replace(_route(board, code, legs), name=route_name(number) if len(codes) > 1 else "")
        for number, (code, legs) in enumerate(zip(codes, laps, strict=True), 1)
    )
    corners: dict[tuple[Field, ...], Corner] = {}
    if blank.game.has_marks:
        for code, legs in zip(codes, laps, strict=True):
            for start, end, brake_zone, return_lane in code.brackets:
                fields = tuple(field for leg in legs[start:end] for field in board.fields(leg))
                corners.setdefault(fields, Corner(fields, brake_zone, return_lane))
    return replace(board, routes=tuple(routes), corners=tuple(corners.values()))


def _route(board: Track, code: Code, legs: list[Leg]) -> Route:
    starts = (leg for leg, way in zip(legs, code.ways, strict=True) if way.face.role is Role.START)
    return Route(
        lines=tuple(start_line(board, leg) for leg in starts if board.game.has_marks),
        branches=frozenset(
            leg.road_id for leg in legs if board.by_id[leg.segment].kind is Kind.FORK
        ),
        terms=board.routes[0].terms,
    )


class _Table:
    """The segments laid so far, which later tokens may share."""

    def __init__(self, blank: Track) -> None:
        self.segments: dict[int, Segment] = {}
        self._blank = blank
        self._first_at: dict[frozenset[Point], int] = {}
        self._written: set[RoadId] = set()

    def lay(self, code: Code) -> list[Leg]:
        driven: dict[RoadId, Leg] = {}
        pose = ORIGIN
        for way in code.ways:
            road = Road(printed_way(self._blank, way), pose, self._blank.lanes)
            leg = self._share(road, driven) or self._add(road)
            driven[leg.road_id] = leg
            self._written.add(leg.road_id)
            pose = road.exit
        return list(driven.values())

    def _add(self, road: Road) -> Leg:
        segment = Segment(len(self.segments) + 1, roads_for(self._blank, road))
        require_room_for(segment.id)
        self.segments[segment.id] = segment
        self._first_at.setdefault(frozenset(road.outline), segment.id)
        return Leg(segment.id)

    def _share(self, road: Road, driven: dict[RoadId, Leg]) -> Leg | None:
        there = self.segments.get(self._first_at.get(frozenset(road.outline), 0))
        if there is None:
            return None
        for index, old in enumerate(there.roads):
            at = RoadId(there.id, index)
            if old.way.face == road.way.face and set(old.doors) == set(road.doors):
                if at in driven:
                    return None
                if at in self._written:
                    return Leg(*at, forward=old.entry == road.entry)
                # The road across a bridge takes its direction from the first token to drive it.
                return self._second_road(there, road)
        forks = there.kind is Kind.SINGLE and kind_of((*there.roads, road)) is Kind.FORK
        return self._second_road(there, road) if forks and (there.id, 0) not in driven else None

    def _second_road(self, segment: Segment, road: Road) -> Leg:
        self.segments[segment.id] = Segment(segment.id, (segment.roads[0], road))
        return Leg(segment.id, 1)
