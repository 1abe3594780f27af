"""The search for every closed route over a board."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from heapq import heappop, heappush
from typing import NamedTuple

from trackforge.base.i18n import _, ngettext
from trackforge.base.progress import Progress, ignore_progress
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import find_all
from trackforge.track.edits.routing import add_route
from trackforge.track.findings import Finding
from trackforge.track.games import analyse_uncached, game_of
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.network import Network
from trackforge.track.segment import SegmentKind
from trackforge.track.summary import lap_length, lap_length_text, legality_text_for

MAX_WAYS = 200
MAX_STEPS = 200_000
"""Branches tried in all, since a maze can have very many ways that end nowhere."""


class WayRound(NamedTuple):
    """One closed route over a board, with its findings."""

    analysis: TrackAnalysis
    """Of the board with this way as its chosen route."""
    findings: tuple[Finding, ...]
    saved: int | None
    """The index of the saved route that it is, if any."""

    @property
    def valid(self) -> bool:
        return not any(finding.is_error for finding in self.findings)


class WaysRoundResult(NamedTuple):
    """The closed routes that a search found, and whether it found them all."""

    ways: list[WayRound]
    """Shortest first: those that the search found, and every saved route that is closed."""
    searched: int
    """How many the search found. No way from the same start that it missed is shorter."""
    complete: bool
    """False if the search stopped at one of its limits."""


def ways_round(track: Track, progress: Progress = ignore_progress) -> WaysRoundResult:
    """Find the ways round from the chosen route's start, in its direction.

    A saved route keeps its own start.
    """
    loops, complete = _shortest_loops(track, progress) if track.starts else ([], True)
    unsaved = [track.with_route(replace(track.route, branches=way)) for way in loops]
    return WaysRoundResult(_checked(track, unsaved, progress), len(loops), complete)


def every_way(track: Track, progress: Progress = ignore_progress) -> WaysRoundResult:
    """Find each set of roads that makes a lap, even if a loose start line must move to lie on it.

    Roads that a saved route takes are listed only as that route.
    """
    found: dict[frozenset[RoadId], Track] = {}
    complete = True
    for board in _boards_to_search(track):
        loops, searched_all = _shortest_loops(board, progress)
        for way in loops:
            found.setdefault(way, board.with_route(replace(board.route, branches=way)))
        if not searched_all or len(found) > MAX_WAYS:
            complete = False
            break
    ways = _checked(track, list(found.values())[:MAX_WAYS], progress)
    saved = {frozenset(way.analysis.lap.legs) for way in ways if way.saved is not None}
    ways = [w for w in ways if w.saved is not None or frozenset(w.analysis.lap.legs) not in saved]
    return WaysRoundResult(ways, len(found), complete)


def _boards_to_search(track: Track) -> Iterator[Track]:
    """Yield the board, and then with its line on each road of a fork, since every way has one."""
    if not track.starts:
        return
    yield track
    if track.route.lines:
        for leg in _distances_to(Network(track), track.starts[0]):
            if track.by_id[leg.segment].kind is SegmentKind.FORK:
                yield track.with_route(replace(track.route, lines=(track.usual_start_line(leg),)))


def _checked(track: Track, unsaved: list[Track], progress: Progress) -> list[WayRound]:
    """Return the closed ways among the saved routes and these others, the shortest first."""
    boards: list[tuple[Track, int | None]] = [
        *((replace(track, chosen=index), index) for index in range(len(track.routes))),
        *((board, None) for board in unsaved),
    ]
    ways, listed = [], set()
    for done, (board, saved) in enumerate(boards):
        progress(done, len(boards))
        analysis = analyse_uncached(board)
        way = board.route.lines, analysis.lap.legs
        if saved is None and way in listed:
            continue
        if board.starts and analysis.lap.closed:
            listed.add(way)
            ways.append(WayRound(analysis, find_all(analysis), saved))
    return sorted(ways, key=lambda way: lap_length(way.analysis.lap))


def choose_way(track: Track, way: WayRound) -> Track:
    """Choose this way round, as a new route unless it is saved already."""
    if way.saved is not None:
        return replace(track, chosen=way.saved)
    # A route just added is still a copy of another, and is the one that the user means to set.
    ways = [(route.lines, route.branches) for route in track.routes]
    added = track if ways[track.chosen] in ways[: track.chosen] else add_route(track)
    return added.with_route(replace(added.route, branches=way.analysis.track.route.branches))


def describe_way(way: WayRound) -> tuple[str, str]:
    """Return two lines: its length and corners, then its legality and saved name."""
    analysis = way.analysis
    details = game_of(analysis.track).lap_texts(analysis)
    name = [] if way.saved is None else [analysis.track.route_title(way.saved)]
    return " · ".join([lap_length_text(analysis), *details]), " · ".join(
        [legality_text_for(way.findings), *name]
    )


def describe_result(found: WaysRoundResult) -> str:
    count = found.searched
    others = max(len(found.ways) - count, 0)
    if not found.complete:
        words = _(
            "The board has too many ways round to try them all; "
            "the search stopped at {count}, the shortest."
        )
    elif count and others:
        words = ngettext(
            "There is {count} way round from this route's start.",
            "There are {count} ways round from this route's start.",
            count,
        )
    elif count:
        words = ngettext("There is {count} way round.", "There are {count} ways round.", count)
    else:
        words = _("No way leads from this route's start back to it.")
    more = ngettext(
        "The list also has {count} other saved route.",
        "The list also has {count} other saved routes.",
        others,
    )
    return " ".join([words.format(count=count), *([more.format(count=others)] if others else [])])


def _length(track: Track, leg: Leg) -> int:
    return game_of(track).road_length(track.road(leg))


class _RoadRun(NamedTuple):
    """The road from one leg up to the next choice, or up to the start."""

    length: int
    roads: int
    """A bit for each road that it drives."""
    ground: int
    """The same with the other road of each fork, which shares an edge with the one driven."""
    onward: list[Leg]


def _shortest_loops(track: Track, progress: Progress) -> tuple[list[frozenset[RoadId]], bool]:
    """Return the branches of each loop, shortest first, and whether those are all.

    It is an A* search, which always extends the path that could still make the shortest lap.
    """
    network, start = Network(track), track.starts[0]
    to_start = _distances_to(network, start)
    roads = (RoadId(s.id, index) for s in track.segments for index in range(len(s.roads)))
    bits = {road: 1 << place for place, road in enumerate(roads)}
    forks = [road for road in bits if track.by_id[road.segment].kind is SegmentKind.FORK]
    run_from = cache(partial(_road_run, network, bits))
    loops: dict[frozenset[RoadId], None] = {}
    # Of equal prospects the longest path goes first, or ways of one length would grow side by side.
    paths = [(0, 0, start, 0)]
    steps = 0
    while paths and len(loops) <= MAX_WAYS and steps < MAX_STEPS:
        progress(0, 0)
        _estimate, minus_length, leg, driven = heappop(paths)
        if leg == start and driven:
            loops[frozenset(road for road in forks if driven & bits[road])] = None
        elif (run := run_from(leg)) and not run.ground & driven:
            length = run.length - minus_length
            for after in filter(to_start.__contains__, run.onward):
                heappush(paths, (length + to_start[after], -length, after, driven | run.roads))
                steps += 1
    return list(loops)[:MAX_WAYS], not paths and len(loops) <= MAX_WAYS


def _road_run(network: Network, bits: dict[RoadId, int], leg: Leg) -> _RoadRun | None:
    """Follow the road from a leg to the next choice. Return None if it runs into itself."""
    track, start = network.track, network.track.starts[0]
    length = roads = ground = 0
    while not ground & bits[leg.road_id]:
        length += _length(track, leg)
        roads |= bits[leg.road_id]
        ground |= bits[leg.road_id]
        if track.by_id[leg.segment].kind is SegmentKind.FORK:
            ground |= bits[RoadId(leg.segment, 1 - leg.road)]
        onward = network.after(leg)
        if start in onward or len(onward) != 1:
            return _RoadRun(length, roads, ground, [start] if start in onward else onward)
        (leg,) = onward
    return None


def _distances_to(network: Network, start: Leg) -> dict[Leg, int]:
    """Map each leg that leads to the start to its shortest distance from there."""
    distances: dict[Leg, int] = {}
    frontier = [(0, start)]
    while frontier:
        distance, leg = heappop(frontier)
        if leg not in distances:
            distances[leg] = distance
            for before in network.before(leg):
                heappush(frontier, (distance + _length(network.track, before), before))
    return distances
