"""Everything that is derived from a track, worked out once and only when asked for."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

import numpy as np
import shapely

from trackforge.base.i18n import _
from trackforge.base.wording import corner_title
from trackforge.geometry.outline import overlap
from trackforge.geometry.point import XY
from trackforge.track.faces import Role
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.runoff_placing import (
    PlacedRoad,
    RunoffPlacement,
    RunoffSite,
    place,
    reach,
    within_influence,
)
from trackforge.track.lap import Lap, find_lap
from trackforge.track.marks import Corner, Field, Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.network import Network
from trackforge.track.ribbon import FORMULE_LANE_WIDTH, Ribbon, RoadSection, gp_half, spans
from trackforge.track.segment import Segment

Bounds = tuple[float, float, float, float]


class TrackAnalysis:
    """Lengths are millimetres at the default edge length, unless a name says otherwise."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.network = Network(track)
        self._ribbons: dict[tuple[int, int], Ribbon] = {}
        self._placed_roads: dict[int, list[PlacedRoad]] = {}

    @cached_property
    def lap(self) -> Lap:
        return find_lap(self.network)

    @cached_property
    def bounds(self) -> Bounds:
        """Of the segments, and of the ground that run-offs add to them."""
        return bounds_of(self.track.segments, self.aprons)

    @cached_property
    def aprons(self) -> list[tuple[XY, ...]]:
        """The outlines of the ground beneath run-offs that lie beyond the segments."""
        return [runoff.apron for runoff in self.runoffs.values() if runoff.overhangs]

    @property
    def true_size_mm(self) -> tuple[float, float]:
        left, bottom, right, top = self.bounds
        return (right - left) * self.track.scale, (top - bottom) * self.track.scale

    @cached_property
    def index(self) -> shapely.STRtree:
        """The segments' bounding boxes, in the track's order."""
        boxes = np.array([segment.bounds_mm for segment in self.track.segments]).reshape(-1, 4)
        return shapely.STRtree(shapely.box(*boxes.T))

    def near(self, bounds: Bounds) -> list[Segment]:
        """Segments whose bounding boxes meet or all but meet this one."""
        left, bottom, right, top = bounds
        found = self.index.query(shapely.box(left - 0.1, bottom - 0.1, right + 0.1, top + 0.1))
        return [self.track.segments[at] for at in sorted(found)]

    def covered_by(self, segment: Segment) -> list[Segment]:
        """The segments that this one overlaps, whether or not it is on the board."""
        return [
            other
            for other in self.near(segment.bounds_mm)
            if other is not segment and overlap(segment.ground, other.ground)
        ]

    @cached_property
    def unused(self) -> frozenset[RoadId]:
        """Road that is joined to the route, but that the route passes by."""
        track, lap = self.track, self.lap
        passed = next((group for group in self.network.groups if lap.legs[0].segment in group), [])
        roads = (RoadId(at, road) for at in passed for road in range(len(track.by_id[at].roads)))
        return frozenset(road for road in roads if road not in lap.driven)

    def ribbon(self, at: Leg | RoadId) -> Ribbon:
        key = at.segment, at.road
        if key not in self._ribbons:
            self._ribbons[key] = self._ribbon(at)
        return self._ribbons[key]

    def _ribbon(self, at: Leg | RoadId) -> Ribbon:
        road = self.track.road(at)
        if not self.track.game.has_marks:
            return Ribbon.even(road.way.turn, 1.5 * FORMULE_LANE_WIDTH)
        if not self._lanes_vary:
            return Ribbon.even(road.way.turn, gp_half(road))
        ends = (self.network.after(Leg(at.segment, at.road, forward)) for forward in (False, True))
        halves = (max(map(gp_half, [road, *map(self.track.road, legs)])) for legs in ends)
        return Ribbon(road.way.turn, gp_half(road), *halves)

    @cached_property
    def _lanes_vary(self) -> bool:
        return len({road.lanes for s in self.track.segments for road in s.roads}) > 1

    def sections(self, fields: Sequence[Field]) -> tuple[RoadSection, ...]:
        """The road under consecutive fields."""
        sections = []
        for leg, run in groupby(fields, key=lambda field: field.leg):
            road = self.track.road(leg)
            places = [field.place for field in run]
            field_spans = spans(road.fields, road.role)
            ends = field_spans[min(places)][0], field_spans[max(places)][1]
            sections.append(
                RoadSection(road.entry, self.ribbon(leg), *(ends if leg.forward else ends[::-1]))
            )
        return tuple(sections)

    @cached_property
    def runs(self) -> list[list[list[Field]]]:
        """Each corner's unbroken runs, longest first: one, unless an edit has pulled it apart."""
        return [sorted(self._runs(corner), key=len, reverse=True) for corner in self.track.corners]

    def _runs(self, corner: Corner) -> list[list[Field]]:
        runs = [[corner.fields[0]]]
        for before, field in pairwise(corner.fields):
            if field not in self.network.fields_after(before):
                runs.append([])
            runs[-1].append(field)
        return runs

    @cached_property
    def runoffs(self) -> dict[int, Runoff]:
        """By the index of its corner. A corner with no brake zone and no return lane has none."""
        return {index: placement.runoff for index, placement in self.placements.items()}

    @cached_property
    def placements(self) -> dict[int, RunoffPlacement]:
        """The same run-offs, each with what it covers if it found no room."""
        return dict(zip(self._sites, place(list(self._sites.values())), strict=True))

    def would_fit(self, index: int, corner: Corner) -> bool:
        """Whether a corner's run-off would fit if it were changed so, and spoil no other."""
        old = self._sites[index]
        new = self._site(corner, max(self._runs(corner), key=len))
        if place([new])[0].covers:
            return False
        near = {at: self._sites[at] for at in within_influence(old, self._sites)}
        before, after = (place(list(sites.values())) for sites in (near, near | {index: new}))
        return not any(
            now.covers and (at == index or not then.covers)
            for at, then, now in zip(near, before, after, strict=True)
        )

    @cached_property
    def _sites(self) -> dict[int, RunoffSite]:
        return {
            index: self._site(corner, self.runs[index][0])
            for index, corner in enumerate(self.track.corners)
            if corner.brake_zone or corner.return_lane
        }

    def lies_inside(self, index: int) -> bool:
        """Whether a corner's run-off is on the inner side, by choice or for lack of room."""
        if (runoff := self.runoffs.get(index)) is None:
            return self.track.corners[index].flipped
        return runoff.side != self.outside(self.runs[index][0])

    def outside(self, run: Sequence[Field]) -> int:
        """Of the last bend among these fields: 1 for the driver's left, else -1 for the right."""
        turns = (self.track.way(field.leg).turn for field in reversed(run))
        return 1 if next(filter(None, turns), 0) < 0 else -1

    def _site(self, corner: Corner, run: list[Field]) -> RunoffSite:
        leaves, fields = self._as_driven(run[-1]), corner.brake_zone + corner.return_lane
        rejoins = sorted(map(self._as_driven, self.network.fields_after(run[-1])))
        (x, y), far = leaves.point(leaves.end), reach(fields)
        near = self.near((x - far, y - far, x + far, y + far))
        roads = {road for segment in near for road in self.placed_roads(segment)}
        ground = frozenset(segment.ground for segment in near)
        if not rejoins:  # it returns to a straight that is not laid yet
            end, straight = self.track.exit(run[-1].leg), Ribbon.even(0, leaves.ribbon.exit_half)
            rejoins = [RoadSection(end, straight, 0, 0.2)]
            roads.add(PlacedRoad(end, straight))
        side = -self.outside(run) if corner.flipped else self.outside(run)
        return RunoffSite(leaves, tuple(rejoins), side, fields, frozenset(roads), ground)

    def _as_driven(self, field: Field) -> RoadSection:
        """The same, whichever way its road was laid."""
        (section,) = self.sections([field])
        ribbon, ends = section.ribbon, (section.start, section.end)
        if not field.leg.forward:
            ribbon, ends = ribbon.reversed(), (1 - section.start, 1 - section.end)
        return RoadSection(
            self.track.entry(field.leg), ribbon, round(ends[0], 9), round(ends[1], 9)
        )

    def roadside_on(self, segment: Segment) -> frozenset[Runoff]:
        """Those whose bounding boxes meet the segment's."""
        return self._roadside_on.get(segment.id, frozenset())

    @cached_property
    def _roadside_on(self) -> dict[int, frozenset[Runoff]]:
        found: dict[int, frozenset[Runoff]] = {}
        if runoffs := list(self.runoffs.values()):
            for one, other in self.index.query([runoff.area for runoff in runoffs]).T.tolist():
                at = self.track.segments[other].id
                found[at] = found.get(at, frozenset()) | {runoffs[one]}
        return found

    def placed_roads(self, segment: Segment) -> list[PlacedRoad]:
        """Its roads, at the widths that their neighbours give them."""
        if segment.id not in self._placed_roads:
            self._placed_roads[segment.id] = [
                PlacedRoad(road.entry, self.ribbon(RoadId(segment.id, at)), road.role is Role.OVER)
                for at, road in enumerate(segment.roads)
            ]
        return self._placed_roads[segment.id]

    @cached_property
    def corner_numbers(self) -> dict[int, int]:
        """From a corner's index on the board to its number on the route."""
        return {index: number for number, index in enumerate(self.lap.corners, 1)}

    @cached_property
    def first_fields(self) -> dict[int, int]:
        """For each corner that has no number, the field where the route first meets it."""
        first, position_of = {}, self.lap.position_of
        for index, corner in enumerate(self.track.corners):
            if index not in self.corner_numbers:
                either_way = (*corner.fields, *map(Field.reversed, corner.fields))
                if met := [position_of[field] for field in either_way if field in position_of]:
                    first[index] = min(met) + 1
        return first

    def corner_title(self, index: int) -> str:
        """A corner that the route drives backwards or in part has no number, only a place."""
        name = self.track.corners[index].name
        if index in self.corner_numbers:
            return corner_title(self.corner_numbers[index], name)
        if name or index not in self.first_fields:
            return name or _("A corner")
        return _("The corner at field {number}").format(number=self.first_fields[index])

    @cached_property
    def segment_numbers(self) -> dict[int, int]:
        """From a segment's id to its number: in driving order, and then those off the route."""
        ids = dict.fromkeys([*(leg.segment for leg in self.lap.legs), *self.track.by_id])
        return {segment: number for number, segment in enumerate(ids, 1)}


def bounds_of(segments: Iterable[Segment], beyond: Iterable[tuple[XY, ...]] = ()) -> Bounds:
    boxes = [segment.bounds_mm for segment in segments] or [(0.0, 0.0, 0.0, 0.0)]
    boxes += map(_outline_bounds, beyond)
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


@lru_cache(maxsize=4096)
def _outline_bounds(points: tuple[XY, ...]) -> Bounds:
    return shapely.Polygon(points).bounds
