"""The edits that choose among a board's routes and change them."""

import unicodedata
from dataclasses import replace
from itertools import count

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, using_language
from trackforge.base.languages import Language
from trackforge.base.limits import MAX_NAME_LENGTH, excerpt
from trackforge.track.games import analyse
from trackforge.track.marks import Leg, RoadId, StartLine, route_name
from trackforge.track.model import Track
from trackforge.track.segment import SegmentKind


def choose_route_named(track: Track, name: str) -> Track:
    """Choose a route by its name in any letter case, or by its number from 1."""
    names = [_normalised(track.route_title(index)) for index in range(len(track.routes))]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    wanted = _normalised(name)
    for keys in names, numbers:
        if wanted in keys:
            return replace(track, chosen=keys.index(wanted))
    defaults = _default_names_like(wanted)
    for index, title in enumerate(names):
        if title in defaults:
            return replace(track, chosen=index)
    known = (excerpt(track.route_title(index)) for index in range(len(names)))
    raise InputError(
        _("The track has no route called “{name}”. Its routes are: {routes}.").format(
            name=excerpt(name), routes=", ".join(known)
        )
    )


def has_choices(track: Track) -> bool:
    """Tell whether a track has forks or several routes.

    The user of a plain circuit never meets the word route.
    """
    return len(track.routes) > 1 or any(
        segment.kind is SegmentKind.FORK for segment in track.segments
    )


def take_road(track: Track, at: RoadId) -> Track:
    """Lead the route over this unused road, by the branches at both of its ends."""
    analysis = analyse(track)
    for forward in True, False:
        for leg in analysis.network.follow(Leg(*at, forward), track.route.branches):
            if leg.road_id in analysis.lap.driven:
                break
            if track.by_id[leg.segment].kind is SegmentKind.FORK:
                track = _take_branch(track, leg.road_id)
    return record_branches(track)


def _take_branch(track: Track, at: RoadId) -> Track:
    """Take this road of a fork. A start line on the other road moves across."""
    other, route = RoadId(at.segment, 1 - at.road), track.route
    lines = (
        _line_across(track, line, at) if line.leg.road_id == other else line for line in route.lines
    )
    branches = route.branches - {other} | {at}
    return track.with_route(replace(route, lines=tuple(lines), branches=branches))


def _line_across(track: Track, line: StartLine, at: RoadId) -> StartLine:
    ends = track.entry(line.leg), track.exit(line.leg)
    leg = Leg(*at)
    if track.entry(leg) != ends[0] and track.exit(leg) != ends[1]:
        leg = leg.reversed()
    return track.usual_start_line(leg)


def record_branches(track: Track) -> Track:
    """Record the route's way where roads merge too, so that it holds in both directions."""
    forks = {
        at for at in analyse(track).lap.driven if track.by_id[at.segment].kind is SegmentKind.FORK
    }
    passed = {at.segment for at in forks}
    elsewhere = {at for at in track.route.branches if at.segment not in passed}
    return track.with_route(replace(track.route, branches=frozenset(forks | elsewhere)))


def add_route(track: Track) -> Track:
    """Add a copy of the chosen route, and choose it."""
    titles = [track.route_title(index) for index in range(len(track.routes))]
    named = (replace(route, name=title) for route, title in zip(track.routes, titles, strict=True))
    name = next(name for name in map(route_name, count(len(titles) + 1)) if name not in titles)
    return replace(track, routes=(*named, replace(track.route, name=name)), chosen=len(titles))


def remove_route(track: Track) -> Track:
    routes = track.routes[: track.chosen] + track.routes[track.chosen + 1 :]
    return replace(track, routes=routes, chosen=max(track.chosen - 1, 0))


def _default_names_like(name: str) -> list[str]:
    """Return a default name in every language, so that a script's “Route 2” finds “Trasa 2”."""
    number = name.rpartition(" ")[2]
    if not number.isdecimal() or len(name) > MAX_NAME_LENGTH:
        return []
    names = []
    for language in Language:
        with using_language(language):
            names.append(_normalised(route_name(int(number))))
    return names if name in names else []


def _normalised(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
