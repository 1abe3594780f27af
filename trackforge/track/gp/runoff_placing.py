"""The search for a side and a shape for each GP run-off.

Each is first chosen alone, from the roads and the ground near its corner. That is worked out as if
the corner's last road began at the origin, so a board gives the same result wherever it lies.
Run-offs that then cover each other give way in rounds, all at once, so their order plays no part.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely

from trackforge.geometry.outline import Outline
from trackforge.geometry.point import XY
from trackforge.geometry.pose import Pose
from trackforge.track.gp.runoff import Runoff, RunoffFrame
from trackforge.track.gp.runoff_shapes import (
    CHICANE_GAP,
    RUNOFF_WIDTH,
    SHAPES,
    WIDE_GAP,
    RunoffLoop,
    loop_of,
    polygon,
)
from trackforge.track.ribbon import (
    PlacedRoad,
    RoadSection,
    paved_areas,
)

_ROUNDS = 4
"""Few, so that an edit cannot move run-offs far along a chain of neighbours."""
_OVERHANG_COST = 3.0
_OVERHANG_AREA = 900.0
"""Lying beyond the segments has a cost, and one more for each so many mm²."""
_OTHER_SIDE_COST = 1000.0
_APART = 0.45
"""Half the least distance between two run-offs, in mm."""


class RunoffObstacle(Enum):
    """The kind of thing that a run-off covers when no shape fits."""

    ROAD = auto()
    RUNOFF = auto()


class RunoffSite(NamedTuple):
    """The surroundings that decide one run-off's shape, other run-offs aside."""

    leaves: RoadSection
    rejoins: tuple[RoadSection, ...]
    side: int
    """Where it goes if there is room: 1 for the driver's left, -1 for the right."""
    fields: int
    roads: frozenset[PlacedRoad]
    ground: frozenset[Outline]

    @property
    def at(self) -> XY:
        """Return the middle of the corner's end."""
        return self.leaves.point(self.leaves.end)


class RunoffPlacement(NamedTuple):
    """A run-off in its place, with what it covers if it found no room."""

    runoff: Runoff
    covers: RunoffObstacle | None


def max_reach(fields: int) -> float:
    """No run-off of so many fields goes further than this from the middle of its corner's end."""
    return 133.3 + 12 * max(fields, 4)


def within_influence(site: RunoffSite, sites: Mapping[int, RunoffSite]) -> list[int]:
    """Return the keys of those that can move this one's run-off, or be moved by it."""
    far = 2 * (_ROUNDS + 2) * max_reach(max(other.fields for other in sites.values()))
    return [key for key, other in sites.items() if math.dist(site.at, other.at) < far]


def place_runoffs(sites: Sequence[RunoffSite]) -> list[RunoffPlacement]:
    searches = [_search_on_board(site) for site in sites]
    choices = [search.best(frozenset()) or search.least_bad for search in searches]
    avoided: list[frozenset[_BoardCandidate]] = [frozenset()] * len(sites)
    clashes = _clashes(choices)
    for _round in range(_ROUNDS):
        if not clashes:
            break
        tree = shapely.STRtree([choice.margin for choice in choices])
        moves = {}
        for at, rivals in clashes.items():
            near = tree.query(searches[at].region)
            others = avoided[at].union(choices[other] for other in near if other != at)
            if choice := searches[at].best(others):
                moves[at] = choice, avoided[at].union(choices[rival] for rival in rivals)
        # Of two that clash, the one that loses less moves. If they lose the same, both do.
        losses = {at: choice.cost - choices[at].cost for at, (choice, _rivals) in moves.items()}
        for at, loss in losses.items():
            if all(loss <= losses.get(rival, math.inf) for rival in clashes[at]):
                choices[at], avoided[at] = moves[at]
        clashes = _clashes(choices)
    return [
        RunoffPlacement(
            choice.runoff, choice.covers or (RunoffObstacle.RUNOFF if at in clashes else None)
        )
        for at, choice in enumerate(choices)
    ]


class _LocalCandidate(NamedTuple):
    """A side and a loop, with their cost at a site that has been moved to the origin."""

    cost: float
    side: int
    loop: RunoffLoop
    overhangs: bool


class _BoardCandidate(NamedTuple):
    """A possible run-off in its place on the board, with its cost."""

    cost: float
    runoff: Runoff
    covers: RunoffObstacle | None

    @property
    def margin(self) -> shapely.Polygon:
        return _margin(self.runoff)


@lru_cache(maxsize=4096)
def _margin(runoff: Runoff) -> shapely.Polygon:
    return runoff.area.buffer(_APART, quad_segs=1)


def _clashes(choices: list[_BoardCandidate]) -> dict[int, list[int]]:
    """Map each run-off that covers others to those others."""
    margins = [choice.margin for choice in choices]
    clashes: dict[int, list[int]] = {}
    if margins:
        for one, other in shapely.STRtree(margins).query(margins, "intersects").T.tolist():
            if one != other:
                clashes.setdefault(one, []).append(other)
    return clashes


class _LocalSearch:
    """A search of shapes against the roads and ground of a site moved to the origin."""

    def __init__(self, site: RunoffSite) -> None:
        self._site = site
        self._frames = {side: RunoffFrame.at_end_of(site.leaves, side) for side in (1, -1)}
        self._roads = [area for road in sorted(site.roads) for area in paved_areas(road)]
        self._ground = shapely.union_all(
            [_segment_area(outline) for outline in sorted(site.ground)]
        )
        self._tried: dict[tuple[int, RunoffLoop], _LocalCandidate | None] = {}

    def fits(self) -> Iterator[_LocalCandidate]:
        """Yield the shapes that are clear of roads, the best first, trying them only as needed."""
        for side in self._site.side, -self._site.side:
            waiting: list[_LocalCandidate] = []
            for cost, loop in self._loops(side):
                while waiting and waiting[0].cost <= cost:
                    yield waiting.pop(0)
                if (side, loop) not in self._tried:
                    clear = not shapely.intersects(self._roads, self._needed(side, loop)).any()
                    self._tried[side, loop] = self._fit(cost, side, loop) if clear else None
                if fit := self._tried[side, loop]:
                    waiting = sorted([*waiting, fit], key=lambda fit: fit.cost)
            yield from waiting

    @cached_property
    def least_bad(self) -> _LocalCandidate:
        """Return the shape that covers least road."""
        roads = shapely.union_all(self._roads)
        tries = ((cost, side, loop) for side in (1, -1) for cost, loop in self._loops(side))
        return self._fit(
            *min(tries, key=lambda t: (round(roads.intersection(self._needed(*t[1:])).area), t[0]))
        )

    def _loops(self, side: int) -> Iterator[tuple[float, RunoffLoop]]:
        ends = self._site.leaves, *self._site.rejoins
        # Beside a field narrower than itself, it would seem to touch the next one too.
        narrow = min(field.edge_length(side) for field in ends) < RUNOFF_WIDTH - 1
        least = WIDE_GAP if narrow else 0
        most = CHICANE_GAP if any(field.ribbon.swing for field in ends) else WIDE_GAP
        for shape in SHAPES:
            if least <= shape.gap <= most and (loop := loop_of(shape, self._site.fields)):
                yield shape.cost + _OTHER_SIDE_COST * (side != self._site.side), loop

    def _needed(self, side: int, loop: RunoffLoop) -> shapely.Polygon:
        return polygon(self._frames[side].place(loop.surroundings))

    def _fit(self, cost: float, side: int, loop: RunoffLoop) -> _LocalCandidate:
        beyond = polygon(self._frames[side].place(loop.rim)).difference(self._ground).area
        if beyond:
            cost += _OVERHANG_COST + round(beyond / _OVERHANG_AREA, 3)
        return _LocalCandidate(cost, side, loop, beyond > 0)


class _BoardSearch:
    """The same search, with its results in their place on the board."""

    def __init__(self, site: RunoffSite) -> None:
        self._site = site
        self._local = _search_locally(_at_origin(site))
        self._choices: dict[_LocalCandidate, _BoardCandidate] = {}
        self.best = lru_cache(maxsize=8)(self._best)

    def _best(self, avoided: frozenset[_BoardCandidate]) -> _BoardCandidate | None:
        margins = [choice.margin for choice in avoided]
        for fit in self._local.fits():
            if fit not in self._choices:
                self._choices[fit] = self._choice(fit, None)
            if not (margins and shapely.intersects(margins, self._choices[fit].margin).any()):
                return self._choices[fit]
        return None

    @cached_property
    def least_bad(self) -> _BoardCandidate:
        return self._choice(self._local.least_bad, RunoffObstacle.ROAD)

    @cached_property
    def region(self) -> shapely.Polygon:
        """Return a square that holds every shape."""
        (x, y), far = self._site.at, max_reach(self._site.fields)
        return shapely.box(x - far, y - far, x + far, y + far)

    def _choice(self, fit: _LocalCandidate, covers: RunoffObstacle | None) -> _BoardCandidate:
        site = self._site
        return _BoardCandidate(
            fit.cost, _runoff(fit.loop, fit.side, site.leaves, site.rejoins, fit.overhangs), covers
        )


_search_on_board = lru_cache(maxsize=4096)(_BoardSearch)
_search_locally = lru_cache(maxsize=2048)(_LocalSearch)
_runoff = lru_cache(maxsize=8192)(Runoff)
"""An edit that leaves a run-off where it was then leaves its drawing cached too."""


def _at_origin(site: RunoffSite) -> RunoffSite:
    home = site.leaves.entry.inverse()
    return site._replace(
        leaves=site.leaves._replace(entry=Pose()),
        rejoins=tuple(sorted(f._replace(entry=home.then(f.entry)) for f in site.rejoins)),
        roads=frozenset(road.carried(home) for road in site.roads),
        ground=frozenset(tuple(sorted(map(home.place, outline))) for outline in site.ground),
    )


@lru_cache(maxsize=4096)
def _segment_area(vertices: Outline) -> shapely.Geometry:
    """Return a segment's area, grown a little so that no crack shows between two."""
    hull = shapely.MultiPoint([vertex.mm for vertex in vertices]).convex_hull
    return hull.buffer(0.05, join_style="mitre")
