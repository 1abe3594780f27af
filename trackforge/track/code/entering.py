"""The handling of an entered code, which edits the circuit or picks a route on a forked board."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.geometry.pose import Pose
from trackforge.track.checks import layout
from trackforge.track.code.describing import describe_corners, describe_route
from trackforge.track.code.editing import change_circuit, change_route, read_whole_code
from trackforge.track.code.laying import BoardBuilder, corner_of, route_of
from trackforge.track.code.model import CircuitCode
from trackforge.track.edits.routing import add_route, has_choices
from trackforge.track.faces import Role, Way
from trackforge.track.games import analyse, analyse_uncached, game_of
from trackforge.track.marks import Leg
from trackforge.track.model import Track


class EnteredCode(NamedTuple):
    """The track after a code was entered, and what the user should be told of it."""

    track: Track
    notice: str = ""


def enter_code(track: Track, text: str) -> EnteredCode:
    code, lap = read_whole_code(track, text), analyse(track).lap
    if code == describe_route(track, lap.legs):
        return EnteredCode(track)
    if not (lap.legs and has_choices(track)):
        return EnteredCode(change_circuit(track, code))
    legs = _find(track, code)
    if (
        legs
        and set(legs) == set(lap.legs)
        and _route_index(track, code, legs) in (None, track.chosen)
    ):
        changed = change_route(track, code, legs)
        if (changed.segments, changed.corners) == (track.segments, track.corners):
            return EnteredCode(changed)
        return EnteredCode(changed, _("The code changed the board itself, for every route."))
    if legs and code.closed:
        return _choose(track, code, legs)
    return _build_on(track, code)


def choose_route_by_code(track: Track, text: str) -> EnteredCode | None:
    """Choose or add the route, if the code is a way round the board. The board stays as it is."""
    code = read_whole_code(track, text)
    legs = _find(track, code) if code.closed else None
    return _choose(track, code, legs) if legs else None


def _choose(track: Track, code: CircuitCode, legs: Sequence[Leg]) -> EnteredCode:
    if (saved := _route_index(track, code, legs)) is not None:
        track, notice = replace(track, chosen=saved), _("The code is the route “{name}”.")
    else:
        track = add_route(track)
        track = track.with_route(replace(route_of(track, code, legs), name=track.route.name))
        notice = _("The code was added as “{name}”.")
    notices = [notice.format(name=track.route_title(track.chosen))]
    if _differences(track, code, legs):
        notices.append(_("Its corners or lanes differ from this board's, which were kept."))
    return EnteredCode(track, " ".join(notices))


def _build_on(track: Track, code: CircuitCode) -> EnteredCode:
    """Lay the road that the board lacks, from where the chosen route begins."""
    lap = analyse(track).lap
    builder = BoardBuilder(track)
    legs = builder.lay(code, track.entry(lap.legs[0]))
    builder.lay_branches(code, legs)
    board = builder.board()
    if (lap.closed and not code.closed) or _overlapping(board) > _overlapping(track):
        raise InputError(
            _(
                "The code is no way round this board, and cannot be built onto it. "
                "To see it alone, choose File → New track from a code."
            )
        )
    marked = {index for c in describe_corners(board, legs).values() for index in c.steps}
    old_roads = {(s.id, road) for s in track.segments for road in range(len(s.roads))}
    corners = (
        corner_of(board, corner, legs)
        for corner in code.corners
        if marked.isdisjoint(corner.steps)
        and not old_roads.issuperset(legs[index].road_id for index in corner.steps)
    )
    board = replace(board, corners=(*board.corners, *corners))
    if lap.closed:
        return _choose(board, code, legs)
    return EnteredCode(change_route(board, code, legs))


def _overlapping(track: Track) -> int:
    return sum(len(finding.segments) for finding in layout.overlaps(analyse(track)))


def _route_index(track: Track, code: CircuitCode, legs: Sequence[Leg]) -> int | None:
    """Return the index of the route that the code describes. The chosen one is tried first."""
    wanted = route_of(track, code, legs)

    def matches(index: int) -> bool:
        route = track.routes[index]
        return (route.lines, game_of(track).race_terms(route.terms)) == (
            wanted.lines,
            wanted.terms,
        ) and (set(analyse_uncached(replace(track, chosen=index)).lap.legs) == set(legs))

    return next(filter(matches, [track.chosen, *range(len(track.routes))]), None)


def _find(track: Track, code: CircuitCode) -> list[Leg] | None:
    """Return the board's roads that the code drives. A symmetrical board may offer several."""
    first = analyse(track).lap.legs[:1]

    def rank(legs: list[Leg]) -> tuple[bool, bool, bool, int]:
        differences = _differences(track, code, legs)
        is_new = _route_index(track, code, legs) is None
        return differences > 0, is_new and not differences, legs[0] not in first, differences

    return min(_placings(track, code), key=rank, default=None)


def _placings(track: Track, code: CircuitCode) -> Iterator[list[Leg]]:
    entrances: dict[Way, dict[Pose, Leg]] = defaultdict(dict)
    for segment in track.segments:
        for index, road in enumerate(segment.roads):
            for forward in (True,) if road.role is Role.START else (True, False):
                leg = Leg(segment.id, index, forward)
                entrances[track.way(leg)][track.entry(leg)] = leg
    # Starting from the rarest token keeps a long straight from being tried at every offset.
    rarest = min(range(len(code.steps)), key=lambda index: len(entrances[code.steps[index].way]))
    for entrance in entrances[code.steps[rarest].way]:
        start, legs = code.poses[rarest].onto(entrance), []
        for step, pose in zip(code.steps, code.poses, strict=False):
            if (found := entrances[step.way].get(start.then(pose))) is None:
                break
            legs.append(found)
        if len({leg.road_id for leg in legs}) == len(code.steps):
            yield legs


def _differences(track: Track, code: CircuitCode, legs: Sequence[Leg]) -> int:
    """Return how many roads and corners are printed otherwise than the code says."""
    printed = describe_route(track, legs)
    roads = sum(one != other for one, other in zip(printed.steps, code.steps, strict=True))
    return roads + len(set(printed.corners) ^ set(code.corners))
