"""A closed route as arrays, with what may change on it and at what cost.

A place is an index into the lap's legs. A joint has the number of the place that follows it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from trackforge.assist.constraints import PieceSupply, TableSpace
from trackforge.assist.reshaping.chains import (
    CENTRES,
    COST_OF,
    KINDS,
    NONE,
    TURN_OF,
    packed,
    untallied,
)
from trackforge.assist.reshaping.refusals import RefusalReason, ReshapeError
from trackforge.assist.tiles import Ints, Mask, move_of
from trackforge.geometry.polyline import Floats
from trackforge.track.checks import constraints
from trackforge.track.edits.laying import delete
from trackforge.track.faces import Role
from trackforge.track.games import analyse, game_of
from trackforge.track.lap import find_lap
from trackforge.track.marks import Leg
from trackforge.track.model import Track
from trackforge.track.network import Network
from trackforge.track.segment import SegmentKind

_OWN_WORK_COST = 4.0
"""This is for removing a segment that the user painted, edited, named or specially chose."""
_START_COST = 4.0
"""This is for a new bend on the grid or just after the line."""
_SPLIT_CORNER_COST = 1.0
_SITE_MARGIN = 4
"""The road within so many segments of the site of a change counts as near it."""
_MAX_SPARED = 100
"""This many of each move is more than any change removes, and few enough for a tally."""


class EditableCircuit:
    """A closed lap as arrays, with the segments that must stay and the costs of change."""

    def __init__(self, track: Track, *, shared: bool = True) -> None:
        """Without `shared`, forks and other routes are left out of account."""
        lap = analyse(track).lap
        if not lap.closed:
            raise ReshapeError(RefusalReason.OPEN)
        self.track, self.legs, self.size = track, lap.legs, len(lap.legs)
        self.shared = _shared_segments(track) if shared else frozenset()
        self.ids = np.array([leg.segment for leg in lap.legs])
        self.locked: Mask = np.isin(self.ids, [*track.locked, *self.shared])
        self.single = np.array(
            [track.by_id[at].kind is SegmentKind.SINGLE for at in self.ids.tolist()]
        )
        starts = np.isin(self.ids, [start.segment for start in track.starts])
        self.removable: Mask = self.single & ~self.locked & ~starts
        self.starts = starts
        places = {leg.segment: place for place, leg in enumerate(lap.legs)}
        self.other_pass = np.array([places[leg.segment] for leg in lap.legs])
        """Each place must move with this one: itself, but for a bridge's first pass."""

        beside = [Leg(s.id) for s in track.segments if s.id not in places]
        entries = [track.entry(leg) for leg in (*lap.legs, *beside)]
        moves = np.array([move_of(track.way(leg)) for leg in (*lap.legs, *beside)])
        points = packed(np.array([entry.point for entry in entries]) - entries[0].point)
        headings = np.array([entry.heading for entry in entries])
        self.kinds, self.centres = KINDS[moves, headings], points + CENTRES[moves, headings]
        """These hold the lap's segments, and then those that lie beside it."""
        self.moves, self.joints, self.headings = (a[: self.size] for a in (moves, points, headings))
        self.turns = TURN_OF[self.moves]

    def place_of(self, segment: int) -> int:
        places = np.flatnonzero(self.ids == segment)
        if not len(places):
            raise ReshapeError(RefusalReason.OFF_ROUTE)
        return int(places[0])

    def straight_at(self, place: int) -> Ints:
        """Return the places of the whole straight that this one is on, in driving order."""
        if self.turns[place]:
            raise ReshapeError(RefusalReason.NOT_A_STRAIGHT)
        bends = np.flatnonzero(np.roll(self.turns, -place))
        return np.arange(place + bends[-1] + 1 - self.size, place + bends[0]) % self.size

    def apart(self, places: Ints, place: int) -> Ints:
        """Count how many places lie between, the shorter way round."""
        return np.asarray(np.minimum((places - place) % self.size, (place - places) % self.size))

    def over(self, values: Ints | Floats | Mask, first: Ints, count: Ints) -> Ints:
        """Sum a value of each place over stretches of the lap."""
        sums = np.concatenate([[0], np.tile(values, 2).cumsum()])
        return np.asarray(sums[first + count] - sums[first])

    def lie_near(self, site: Ints, first: Ints, count: Ints) -> Mask:
        """Tell which stretches of the lap lie wholly near these places."""
        margins = np.arange(-_SITE_MARGIN, _SITE_MARGIN + 1)
        near = np.isin(np.arange(self.size), (site[:, None] + margins) % self.size)
        return np.asarray((self.over(~near, first, count) == 0) & (near[first] | near[first - 1]))

    @cached_property
    def zones(self) -> Ints:
        """Number the joints, so that those with one number have no locked segment between them."""
        return np.asarray((self.locked.cumsum() - self.locked) % max(self.locked.sum(), 1))

    @cached_property
    def removal_costs(self) -> Floats:
        track, straight = self.track, self.track.segment_set.straight()
        named = {at for corner in track.corners if corner.name for at in corner.segments}
        named |= dict(track.artwork.corner_names).keys()
        own_work = [
            leg.segment in named
            or bool(road.paint or road.own_fields or road.own_safe_speeds)
            or (not road.way.turn and road.role is Role.PLAIN and road.way != straight)
            for leg in self.legs
            for road in [track.road(leg)]
        ]
        # Of two straights that would do equally well, the one further from the line goes.
        costs = 0.8 * COST_OF[self.moves] + 0.3 * self.near_start
        return np.asarray(costs + _OWN_WORK_COST * np.array(own_work))

    @cached_property
    def near_start(self) -> Mask:
        segments = game_of(self.track).start_area(analyse(self.track).lap)
        return np.isin(self.ids, list(segments))

    @cached_property
    def bend_costs(self) -> Floats:
        """Return the further cost of bringing bends to each joint."""
        return np.asarray(_START_COST / 2 * (1 * self.near_start + np.roll(self.near_start, 1)))

    @cached_property
    def parting_costs(self) -> Floats:
        """Return the further cost of laying anything at each joint, as that parts a corner."""
        return np.asarray(_SPLIT_CORNER_COST * (self.turns * np.roll(self.turns, 1) > 0))

    @cached_property
    def backwards(self) -> bool:
        """Tell whether most of the road is driven against the way that it was laid."""
        return 2 * sum(leg.forward for leg in self.legs) < self.size

    @cached_property
    def supply(self) -> PieceSupply:
        """Return what there is to lay, if the segments that may go are put back in the box."""
        spared = delete(self.track, self.ids[self._spared].tolist())
        return PieceSupply(replace(spared, boxes=self.boxes), turned_round=self.backwards)

    @cached_property
    def boxes(self) -> int:
        """Return the number of boxes, or 0 if the track has already outgrown them."""
        return 0 if any(constraints.box(analyse(self.track))) else self.track.boxes

    @cached_property
    def table(self) -> TableSpace | None:
        limited = self.track.table_mm and not any(constraints.table(analyse(self.track)))
        return TableSpace(self.track) if limited else None

    def in_box(self, tallies: Ints) -> Mask:
        """Tell whether the box has the pieces for changes with these tallies of moves."""
        if not self.boxes:
            return np.ones(len(tallies), bool)
        distinct, which = np.unique(tallies, return_inverse=True)
        return np.array([self._in_box(tally) for tally in distinct.tolist()], bool)[which]

    @cached_property
    def _in_box(self) -> Callable[[int], bool]:
        spared = np.bincount(self.moves[self._spared], minlength=NONE).tolist()
        supply, left = self.supply, self.supply.pieces_left or 0

        def allowed(tally: int) -> bool:
            counts = [
                max(had + more, 0) for had, more in zip(spared, untallied(tally), strict=True)
            ]
            return sum(counts) <= left and supply.allows(np.arange(NONE).repeat(counts)[None])[0]

        return cache(allowed)

    @cached_property
    def _spared(self) -> Ints:
        alike = (np.flatnonzero(self.removable & (self.moves == move)) for move in range(NONE))
        return np.concatenate([places[:_MAX_SPARED] for places in alike])

    def refusal(self, works: Callable[["EditableCircuit"], object]) -> ReshapeError:
        """Find the cause by lifting one limit after another, until the change `works`."""
        causes = (reason for reason, freer in self.freer() if works(freer))
        return ReshapeError(next(causes, RefusalReason.NO_ROOM))

    def freer(self) -> Iterator[tuple[RefusalReason, "EditableCircuit"]]:
        """Yield the circuit with one more of its limits lifted each time, after that limit."""
        track = self.track
        if track.locked:
            yield RefusalReason.LOCKED, EditableCircuit(track := replace(track, locked=frozenset()))
        if track.table_mm:
            yield RefusalReason.TABLE, EditableCircuit(track := replace(track, table_mm=None))
        if track.boxes:
            yield RefusalReason.BOX, EditableCircuit(track := replace(track, boxes=0))
        if self.shared:
            lone = replace(track, routes=(track.route,), chosen=0)
            passed = delete(lone, track.by_id.keys() - set(self.ids.tolist()))
            yield RefusalReason.OTHER_ROUTES, EditableCircuit(passed, shared=False)


def _shared_segments(track: Track) -> frozenset[int]:
    """Return forks, bridges that the route passes once, and whatever another route drives."""
    passes = Counter(leg.segment for leg in analyse(track).lap.legs)
    junctions = (s.id for s in track.segments if passes[s.id] < len(s.roads))
    others = (replace(track, chosen=at) for at in range(len(track.routes)) if at != track.chosen)
    driven = (leg.segment for other in others for leg in find_lap(Network(other)).legs)
    return frozenset([*junctions, *driven])
