"""The joining of open lines that make a circuit together, as OpenStreetMap's ways do."""

import cmath
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.outlines.lines import SourceLine
from trackforge.geometry.polyline import ComplexPoints, closed, extent, is_closed, length, to_xy

_MAX_FORKS = 100
_MAX_STEPS = 200_000
_STEPS_PER_START = 30_000
"""Even a few dozen forks make more circuits than could ever be listed."""
_MAX_CIRCUITS = 12
_MAX_FORK_TURN = 2.2
"""This is in radians. Nobody turns from the main straight back into the pit exit."""
_GAP_COST = 3
"""Road that has to be made up counts against a circuit this many times."""
_FORK_COST = 0.05
"""Each radian turned at a fork costs a circuit this share of its length."""


class _Link(NamedTuple):
    """The part of a line from one junction to the next, driven in one direction."""

    number: int
    """This is the same for both directions."""
    way: int | None
    """This is the index of the line, or None across a gap."""
    points: ComplexPoints
    forward: bool
    length: float

    @property
    def start(self) -> complex:
        return complex(self.points[0])

    @property
    def end(self) -> complex:
        return complex(self.points[-1])


_Exits = dict[complex, list[_Link]]


def with_open_lines_joined(lines: list[SourceLine]) -> list[SourceLine]:
    """Put each circuit that the open lines make together in place of its parts."""
    ways = {index: line for index, line in enumerate(lines) if not is_closed(line.points)}
    exits = _network(ways)
    if len(_forks(exits)) > _MAX_FORKS:
        exits = _network({index: way for index, way in ways.items() if way.likelihood > 1})
        if not exits or len(_forks(exits)) > _MAX_FORKS:
            _require_large_loop(lines)
            return lines
    forks = _forks(exits)
    rated = [
        (_score(circuit, ways, forks), circuit)
        for circuit in _circuits(exits)
        if len({link.way for link in circuit} - {None}) > 1
    ]
    rated = sorted((pair for pair in rated if pair[0] > 0), key=lambda pair: -pair[0])
    del rated[_MAX_CIRCUITS:]
    used = {link.way for _rating, circuit in rated for link in circuit}
    joined = [_as_line(circuit, score, ways) for score, circuit in rated]
    return joined + [line for index, line in enumerate(lines) if index not in used]


def _require_large_loop(lines: list[SourceLine]) -> None:
    """Refuse a map of streets, unless the circuit is a line of its own in it."""
    largest = max((extent(line.points) for line in lines if is_closed(line.points)), default=0)
    if largest < extent(np.concatenate([line.points for line in lines])) / 4:
        raise InputError(_("Its roads have too many junctions. Keep only those of the circuit."))


def _forks(exits: _Exits) -> set[complex]:
    return {place for place, links in exits.items() if len(links) > 2}


def _network(ways: dict[int, SourceLine]) -> _Exits:
    exits: _Exits = defaultdict(list)
    pieces: list[tuple[int | None, ComplexPoints]] = []
    ends = {complex(way.points[end]) for way in ways.values() for end in (0, -1)}
    for index, way in ways.items():
        cuts = [at for at, point in enumerate(way.points.tolist()) if point in ends]
        pieces += [(index, way.points[start : end + 1]) for start, end in pairwise(cuts)]
    pieces += [(None, gap) for gap in _gaps([points for _way, points in pieces])]
    for number, (source, points) in enumerate(pieces):
        link = _Link(number, source, points, True, length(points))
        exits[link.start].append(link)
        exits[link.end].append(link._replace(points=points[::-1], forward=False))
    return exits


def _gaps(pieces: list[ComplexPoints]) -> Iterator[ComplexPoints]:
    """Yield a link for each two loose ends that are each other's nearest."""
    meetings = Counter(complex(points[end]) for points in pieces for end in (0, -1))
    loose = np.array([place for place, count in meetings.items() if count == 1], dtype=complex)
    if len(loose) < 2:
        return
    places = np.asarray(shapely.points(to_xy(loose)))
    reach = extent(np.concatenate(pieces)) / 3
    pairs = shapely.STRtree(places).query_nearest(places, reach, exclusive=True, all_matches=False)
    nearest = dict(pairs.T.tolist())
    for one, other in nearest.items():
        if one < other and nearest.get(other) == one:
            yield loose[[one, other]]


def _circuits(exits: _Exits) -> Iterator[list[_Link]]:
    """Yield the circuits through the longest link, then through the next without it, and so on."""
    links = [link for place in exits.values() for link in place if link.forward]
    _drop_dead_ends(exits, list(exits))
    steps = 0
    for first in sorted(links, key=lambda link: -link.length):
        if not any(link is first for link in exits[first.start]):
            continue
        route: dict[int, _Link] = {}
        waiting = [(0, first)]
        limit = min(steps + _STEPS_PER_START, _MAX_STEPS)
        while waiting and steps < limit:
            depth, link = waiting.pop()
            while len(route) > depth:
                route.popitem()
            route[link.number] = link
            steps += len(exits[link.end])
            if link.end == first.start:
                steps += len(route)
                yield list(route.values())
            onward = [way for way in exits[link.end] if way.number not in route]
            onward.sort(key=lambda way: -_turn(link, way))  # the straightest is tried first
            waiting += [(depth + 1, way) for way in onward]
        if steps >= _MAX_STEPS:
            return
        _drop(exits, first)
        _drop_dead_ends(exits, [first.start, first.end])


def _drop(exits: _Exits, link: _Link) -> None:
    for place in (link.start, link.end):
        exits[place] = [other for other in exits[place] if other.number != link.number]


def _drop_dead_ends(exits: _Exits, places: list[complex]) -> None:
    while places:
        if len(links := exits[places.pop()]) == 1:
            places.append(links[0].end)
            _drop(exits, links[0])


def _turn(before: _Link, after: _Link) -> float:
    arriving, leaving = before.end - before.points[-2], after.points[1] - after.start
    return abs(cmath.phase(leaving / arriving))


def _score(circuit: list[_Link], ways: dict[int, SourceLine], forks: set[complex]) -> float:
    """Return a circuit's length, less for unlikely lines, gaps and turning off at forks."""
    turns = [_turn(*pair) for pair in pairwise([*circuit, circuit[0]]) if pair[0].end in forks]
    if max(turns, default=0) > _MAX_FORK_TURN:
        return 0
    road = sum(
        link.length * (-_GAP_COST if link.way is None else ways[link.way].likelihood)
        for link in circuit
    )
    return road / (1 + _FORK_COST * sum(turns))


def _as_line(circuit: list[_Link], score: float, ways: dict[int, SourceLine]) -> SourceLine:
    """Join a circuit into one line, directed and named as most of its road is."""
    points = closed(np.concatenate([link.points[:-1] for link in circuit]))
    names: dict[str, float] = defaultdict(float)
    forward = 0.0
    for link in circuit:
        if link.way is not None:
            names[ways[link.way].name] += link.length
            forward += link.length if link.forward else -link.length
    around = length(points)
    common = [name for name in names if name and names[name] > around / 3]
    name = max(common, key=names.__getitem__, default="")
    return SourceLine(name, points if forward >= 0 else points[::-1], score / around)
