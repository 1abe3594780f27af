"""The laying of a board from circuit codes, with a route for each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.schema import parse
from trackforge.geometry.point import Point
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.code.model import CircuitCode, CodedCorner
from trackforge.track.code.reading import read_code
from trackforge.track.code_steps import CodeStep
from trackforge.track.faces import ROLE_ACROSS, Way
from trackforge.track.games import game_of
from trackforge.track.marks import Corner, Field, Leg, RoadId, Route, StartLine, route_name
from trackforge.track.model import MAX_ROUTES, Track, empty_track, require_room_for
from trackforge.track.segment import DEFAULT_LANES, LanePaint, Road, Segment, SegmentKind, kind_of
from trackforge.track.tokens import roads_for

_MAX_PILE = 4
"""How deep a pile of overlapping segments is searched, so that a coiled code takes linear time."""


def track_from_codes(
    game: Game | str, codes: Sequence[str], name: str = "", lanes: int = DEFAULT_LANES
) -> Track:
    blank = empty_track(parse(Game, game, "game"))
    return lay_codes(replace(blank, name=name, lanes=lanes), codes)


def lay_codes(blank: Track, texts: Sequence[str]) -> Track:
    """Return the board that the codes describe, with the name, set and rules of `blank`."""
    require_between(_("The number of routes"), len(texts), 1, MAX_ROUTES)
    blank = blank.cleared().with_route(blank.route)
    codes = [read_code(text, blank) for text in texts]
    builder = BoardBuilder(blank)
    laps = [builder.lay(code, ORIGIN) for code in codes]
    for code, legs in zip(codes, laps, strict=True):
        builder.lay_branches(code, legs)
    board = builder.board()
    routes: list[Route] = []
    corners: list[Corner] = []
    for number, (code, legs) in enumerate(zip(codes, laps, strict=True), 1):
        _require_agreement(board, code, legs, number)
        name = route_name(number) if len(codes) > 1 else ""
        routes.append(replace(route_of(board, code, legs), name=name))
        marked = {corner.fields for corner in corners}
        found = (corner_of(board, corner, legs) for corner in code.corners)
        corners += (corner for corner in found if corner.fields not in marked)
    return replace(board, routes=tuple(routes), corners=tuple(corners))


def _require_agreement(board: Track, code: CircuitCode, legs: Sequence[Leg], number: int) -> None:
    """Codes must describe a shared road alike, but need not say which way round it was laid."""
    for step, leg in zip(code.steps, legs, strict=True):
        road = board.road(leg)
        as_if_forward = Road(step.way, ORIGIN, road.lanes, road.own_fields, road.own_safe_speeds)
        unpainted = not road.paint and step == game_of(board).step_of(as_if_forward, True)
        if not unpainted and step != game_of(board).step_of(road, leg.forward):
            message = _(
                "Code {number} gives a segment {token} other lanes, fields, paint or speeds "
                "than an earlier code that shares it."
            )
            raise InputError(message.format(number=number, token=step.way.token))


def route_of(board: Track, code: CircuitCode, legs: Sequence[Leg]) -> Route:
    """Return the route of a code whose steps lie on `legs`."""
    lines = []
    for index, after in code.lines:
        leg = legs[index]
        fields = board.road(leg).fields
        after = min(after, fields)
        lines.append(StartLine(leg, after if leg.forward else fields - after))
    forks = (leg.road_id for leg in legs if board.by_id[leg.segment].kind is SegmentKind.FORK)
    return Route(lines=tuple(lines), branches=frozenset(forks), terms=code.terms)


def corner_of(board: Track, coded: CodedCorner, legs: Sequence[Leg]) -> Corner:
    """Return a corner of a code whose steps lie on `legs`."""
    fields: list[Field] = []
    for index, field in coded.places:
        fields += board.fields(legs[index])[field : field + 1]
    if coded.comes_from:
        taken = legs[coded.places[0].step - 1]
        fields[:0] = board.fields(_other_branch(board, taken.reversed()).reversed())
    if coded.goes_into:
        taken = legs[(coded.places[-1].step + 1) % len(legs)]
        fields += board.fields(_other_branch(board, taken))
    corner = Corner(
        tuple(dict.fromkeys(fields)), coded.brake_zone, coded.return_lane, coded.flipped
    )
    return corner.reversed() if coded.reversed else corner


def _other_branch(board: Track, taken: Leg) -> Leg:
    other = RoadId(taken.segment, 1 - taken.road)
    return Leg(*other, forward=board.road(other).entry == board.entry(taken))


def road_of(step: CodeStep, entry: Pose, lanes: int) -> Road:
    """Return a step's road, driven from `entry`. A step with no fields gets `lanes`."""
    if not step.rows:
        return Road(step.way, entry, lanes, own_safe_speeds=step.speeds)
    fields = len(step.rows)
    road = Road(step.way, entry, step.lanes, None if fields == step.way.face.fields else fields)
    rows = step.rows
    if step.red_right:
        road, rows = road.turned_round(), tuple(row[::-1] for row in reversed(rows))
    paint = (
        LanePaint(field, lane, colours)
        for field, row in enumerate(rows)
        for lane, colours in enumerate(row)
        if colours != road.colours[field][lane]
    )
    return replace(road, paint=tuple(paint)) if step.painted else road


class BoardBuilder:
    """A board onto which codes are being laid.

    A token shares the road that already lies where it would go.
    """

    def __init__(self, board: Track, *, may_fork: bool = True) -> None:
        self._board, self._may_fork = board, may_fork
        self._segments = dict(board.by_id)
        self._next_id = board.next_id
        self._at: dict[frozenset[Point], list[int]] = defaultdict(list)
        for segment in board.segments:
            self._at[frozenset(segment.outline)].append(segment.id)
        self._undriven: set[RoadId] = set()
        """The roads across new bridges and crossings, which no token has described yet."""

    def board(self) -> Track:
        return replace(self._board, segments=tuple(self._segments.values()))

    def lay(self, code: CircuitCode, start: Pose) -> list[Leg]:
        driven: dict[RoadId, Leg] = {}
        for step, pose in zip(code.steps, code.poses, strict=False):
            entry = start.then(pose)
            road = road_of(step, entry, self._board.lanes)
            at = self._share(road, driven) or self._add(road)
            driven[at] = Leg(*at, forward=self._road(at).entry == entry)
        return list(driven.values())

    def lay_branches(self, code: CircuitCode, legs: Sequence[Leg]) -> None:
        """Give each corner that the route drives only in part the road that holds the rest."""
        for corner in code.corners:
            if corner.comes_from:
                self._fork(legs[corner.places[0].step - 1].reversed(), corner.comes_from.reversed())
            if corner.goes_into:
                self._fork(legs[(corner.places[-1].step + 1) % len(legs)], corner.goes_into)

    def _fork(self, leg: Leg, way: Way) -> None:
        segment, road = self._segments[leg.segment], self._road(leg.road_id)
        branch = Road(way, road.entrances[not leg.forward], road.lanes)
        branch = branch if leg.forward else branch.turned_round()
        if segment.kind is SegmentKind.SINGLE and kind_of((road, branch)) is SegmentKind.FORK:
            self._segments[segment.id] = Segment(segment.id, (road, branch))
        elif segment.kind is not SegmentKind.FORK or not _same_road(
            segment.roads[1 - leg.road], branch
        ):
            message = _("The code has a corner on a branch {token}, where no such fork can lie.")
            raise InputError(message.format(token=way.token))

    def _road(self, at: RoadId) -> Road:
        return self._segments[at.segment].roads[at.road]

    def _add(self, road: Road) -> RoadId:
        require_room_for(len(self._segments) + 1)
        segment = Segment(self._next_id, roads_for(self._board, road))
        self._next_id += 1
        self._segments[segment.id] = segment
        self._at[frozenset(road.outline)].append(segment.id)
        if road.role in ROLE_ACROSS:
            self._undriven.add(RoadId(segment.id, 1))
        return RoadId(segment.id, 0)

    def _share(self, road: Road, driven: dict[RoadId, Leg]) -> RoadId | None:
        pile = self._at[frozenset(road.outline)]
        for segment in map(self._segments.__getitem__, pile[:_MAX_PILE]):
            for index, old in enumerate(segment.roads):
                at = RoadId(segment.id, index)
                if at not in driven and _same_road(old, road):
                    return self._set_second_road(segment, road) if at in self._undriven else at
        if not (pile and self._may_fork) or RoadId(pile[0], 0) in driven:
            return None
        lowest = self._segments[pile[0]]
        forks = (
            lowest.kind is SegmentKind.SINGLE and kind_of((*lowest.roads, road)) is SegmentKind.FORK
        )
        return self._set_second_road(lowest, road) if forks else None

    def _set_second_road(self, segment: Segment, road: Road) -> RoadId:
        self._segments[segment.id] = Segment(segment.id, (segment.roads[0], road))
        self._undriven.discard(at := RoadId(segment.id, 1))
        return at


def _same_road(one: Road, other: Road) -> bool:
    return one.way.face == other.way.face and set(one.entrances) == set(other.entrances)
