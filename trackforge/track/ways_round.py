"""Every closed route over a board."""

from dataclasses import replace
from typing import NamedTuple

from trackforge.base.i18n import _, ngettext
from trackforge.base.progress import Progress, unwatched
from trackforge.track.checks import Finding, find_all
from trackforge.track.edits.routing import add_route
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.network import Network
from trackforge.track.segment import Kind
from trackforge.track.summary import corner_count, lap_length, verdict_on
from trackforge.track.survey import Survey

MOST_WAYS = 200
MOST_STEPS = 500_000
"""Legs tried in all, since a maze can have very many ways that end nowhere."""


class WayRound(NamedTuple):
    survey: Survey
    """Of the board with this way as its chosen route."""
    findings: tuple[Finding, ...]
    saved: int | None
    """The index of the saved route that it is, if any."""

    @property
    def valid(self) -> bool:
        return not any(finding.is_error for finding in self.findings)


class WaysRound(NamedTuple):
    ways: list[WayRound]
    """Shortest first."""
    complete: bool
    """False if the search stopped at one of its limits."""


def ways_round(track: Track, progress: Progress = unwatched) -> WaysRound:
    """From the chosen route's start, in its direction."""
    if not track.starts:
        return WaysRound([], complete=True)
    loops, complete = _loops(Network(track), track.starts[0], progress)
    saved = {
        Survey(replace(track, chosen=index)).lap.legs: index
        for index, route in reversed(list(enumerate(track.routes)))
        if route.lines == track.route.lines
    }
    ways = []
    for done, branches in enumerate(loops):
        progress(done, len(loops))
        seen = Survey(track.with_route(replace(track.route, branches=branches)))
        ways.append(WayRound(seen, find_all(seen), saved.get(seen.lap.legs)))
    return WaysRound(sorted(ways, key=lambda way: len(way.survey.lap.fields)), complete)


def adopt(track: Track, way: WayRound) -> Track:
    """Choose this way round, as a new route unless it is saved already."""
    if way.saved is not None:
        return replace(track, chosen=way.saved)
    # A route just added is still a copy of another, and is the one that the user means to set.
    ways = [(route.lines, route.branches) for route in track.routes]
    added = track if ways[track.chosen] in ways[: track.chosen] else add_route(track)
    return added.with_route(replace(added.route, branches=way.survey.track.route.branches))


def describe(way: WayRound) -> tuple[str, str]:
    """Its length and corners; then its verdict, and the name that it is saved under."""
    seen = way.survey
    corners = [corner_count(seen)] if seen.track.game.has_marks else []
    name = [] if way.saved is None else [seen.track.route_title(way.saved)]
    return " · ".join([lap_length(seen), *corners]), " · ".join([verdict_on(way.findings), *name])


def outcome(found: WaysRound) -> str:
    count = len(found.ways)
    if not found.complete:
        words = _(
            "The board has too many ways round to try them all; the search stopped at {count}."
        )
    elif count:
        words = ngettext("There is {count} way round.", "There are {count} ways round.", count)
    else:
        words = _("No way leads from a start back to it.")
    return words.format(count=count)


def _loops(
    network: Network, start: Leg, progress: Progress
) -> tuple[list[frozenset[RoadId]], bool]:
    """Depth first. A fork is passed at most once, because its roads share an edge."""
    by_id = network.track.by_id
    homeward = _leading_to(network, start)

    def ground(leg: Leg) -> RoadId | int:
        return leg.segment if by_id[leg.segment].kind is Kind.FORK else leg.road_id

    loops: dict[frozenset[RoadId], None] = {}
    path, onward = {ground(start): start}, [iter(network.after(start))]
    for step in range(MOST_STEPS):
        if not step % 5000:
            progress(0, 0)
        if not onward or len(loops) > MOST_WAYS:
            return list(loops)[:MOST_WAYS], not onward and len(loops) <= MOST_WAYS
        leg = next(onward[-1], None)
        if leg is None:
            onward.pop()
            path.popitem()
        elif leg == start:
            loops[frozenset(on.road_id for key, on in path.items() if isinstance(key, int))] = None
        elif leg in homeward and ground(leg) not in path:
            path[ground(leg)] = leg
            onward.append(iter(network.after(leg)))
    return list(loops), False


def _leading_to(network: Network, start: Leg) -> set[Leg]:
    reached, frontier = {start}, [start]
    while frontier:
        before = {leg.reversed() for leg in network.after(frontier.pop().reversed())} - reached
        reached |= before
        frontier += before
    return reached
