"""The analysis of a track, which holds everything that can be derived from it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Protocol, Self, cast

import numpy as np
import shapely

from trackforge.base.i18n import _
from trackforge.base.wording import corner_title
from trackforge.geometry.outline import overlap
from trackforge.geometry.point import XY
from trackforge.track.faces import Role
from trackforge.track.lap import Lap, find_lap
from trackforge.track.marks import Corner, Field, Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.network import Network
from trackforge.track.ribbon import PlacedRoad, Ribbon, RoadSection, spans
from trackforge.track.roadside import RoadsideStyle
from trackforge.track.segment import Segment

Bounds = tuple[float, float, float, float]


class RoadsideObject(Protocol):
    """Something beside the road, such as a run-off, that trees and labels must keep off."""

    @property
    def area(self) -> shapely.Polygon: ...


class TrackAnalysis(ABC):
    """Everything that is derived from a track, each part worked out when it is first asked for.

    Each game has a subclass, which `trackforge.track.games.analyse` picks. Lengths are millimetres
    at the default edge length, unless a name says otherwise.
    """

    roadside_style = RoadsideStyle()

    def __init__(self, track: Track) -> None:
        self.track = track
        self.network = Network(track)
        self._ribbons: dict[tuple[int, int], Ribbon] = {}
        self._placed_roads: dict[int, list[PlacedRoad]] = {}

    @classmethod
    def cached(cls, track: Track) -> Self:
        """Return the track's analysis, which is shared while the track is in recent use."""
        return cast(Self, _cached_analysis(cls, track))

    @abstractmethod
    def _ribbon(self, at: Leg | RoadId) -> Ribbon:
        """Work out the shape of a road's surface."""

    @property
    def roadside(self) -> Sequence[RoadsideObject]:
        """Return all the objects beside the road."""
        return ()

    @property
    def aprons(self) -> list[tuple[XY, ...]]:
        """Return the outlines of the ground added under objects that lie beyond the segments."""
        return []

    @cached_property
    def lap(self) -> Lap:
        return find_lap(self.network)

    @cached_property
    def bounds(self) -> Bounds:
        """Return the bounding box of the segments and the aprons."""
        return bounds_of(self.track.segments, self.aprons)

    @property
    def true_size_mm(self) -> tuple[float, float]:
        left, bottom, right, top = self.bounds
        return (right - left) * self.track.scale, (top - bottom) * self.track.scale

    @cached_property
    def index(self) -> shapely.STRtree:
        """Return the segments' bounding boxes, in the track's order."""
        boxes = np.array([segment.bounds_mm for segment in self.track.segments]).reshape(-1, 4)
        return shapely.STRtree(shapely.box(*boxes.T))

    def near(self, bounds: Bounds) -> list[Segment]:
        """Return the segments whose bounding boxes meet or all but meet this one."""
        left, bottom, right, top = bounds
        found = self.index.query(shapely.box(left - 0.1, bottom - 0.1, right + 0.1, top + 0.1))
        return [self.track.segments[at] for at in sorted(found)]

    def covered_by(self, segment: Segment) -> list[Segment]:
        """Return the segments that this one overlaps, whether or not it is on the board."""
        return [
            other
            for other in self.near(segment.bounds_mm)
            if other is not segment and overlap(segment.ground, other.ground)
        ]

    @cached_property
    def unused(self) -> frozenset[RoadId]:
        """Return the roads that are joined to the route, but that the route passes by."""
        track, lap = self.track, self.lap
        passed = next((group for group in self.network.groups if lap.legs[0].segment in group), [])
        roads = (RoadId(at, road) for at in passed for road in range(len(track.by_id[at].roads)))
        return frozenset(road for road in roads if road not in lap.driven)

    def ribbon(self, at: Leg | RoadId) -> Ribbon:
        key = at.segment, at.road
        if key not in self._ribbons:
            self._ribbons[key] = self._ribbon(at)
        return self._ribbons[key]

    def sections(self, fields: Sequence[Field]) -> tuple[RoadSection, ...]:
        """Return the road under consecutive fields."""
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
        """List each corner's unbroken runs, longest first.

        There is one, unless an edit has pulled the corner apart.
        """
        return [
            sorted(self._runs_of(corner), key=len, reverse=True) for corner in self.track.corners
        ]

    def _runs_of(self, corner: Corner) -> list[list[Field]]:
        runs = [[corner.fields[0]]]
        for before, field in pairwise(corner.fields):
            if field not in self.network.fields_after(before):
                runs.append([])
            runs[-1].append(field)
        return runs

    def outside(self, run: Sequence[Field]) -> int:
        """Return the outer side of these fields' last bend: 1 is the driver's left, -1 right."""
        hands = (self.track.way(field.leg).hand for field in reversed(run))
        return 1 if next(filter(None, hands), 0) < 0 else -1

    def roadside_on(self, segment: Segment) -> frozenset[RoadsideObject]:
        """Return the roadside objects whose bounding boxes meet the segment's."""
        return self._roadside_on.get(segment.id, frozenset())

    @cached_property
    def _roadside_on(self) -> dict[int, frozenset[RoadsideObject]]:
        found: dict[int, frozenset[RoadsideObject]] = {}
        if objects := self.roadside:
            for one, other in self.index.query([each.area for each in objects]).T.tolist():
                at = self.track.segments[other].id
                found[at] = found.get(at, frozenset()) | {objects[one]}
        return found

    def placed_roads(self, segment: Segment) -> list[PlacedRoad]:
        """Return a segment's roads, at the widths that their neighbours give them."""
        if segment.id not in self._placed_roads:
            self._placed_roads[segment.id] = [
                PlacedRoad(road.entry, self.ribbon(RoadId(segment.id, at)), road.role is Role.OVER)
                for at, road in enumerate(segment.roads)
            ]
        return self._placed_roads[segment.id]

    @cached_property
    def corner_numbers(self) -> dict[int, int]:
        """Map each corner's index on the board to its number on the route."""
        return {index: number for number, index in enumerate(self.lap.corners, 1)}

    @cached_property
    def first_fields(self) -> dict[int, int]:
        """Map each corner that has no number to the field where the route first meets it."""
        first, position_of = {}, self.lap.position_of
        for index, corner in enumerate(self.track.corners):
            if index not in self.corner_numbers:
                either_way = (*corner.fields, *map(Field.reversed, corner.fields))
                if met := [position_of[field] for field in either_way if field in position_of]:
                    first[index] = min(met) + 1
        return first

    def corner_title(self, index: int) -> str:
        """Name a corner. One that is driven backwards or in part has a place but no number."""
        name = self.track.corners[index].name
        if index in self.corner_numbers:
            return corner_title(self.corner_numbers[index], name)
        if name or index not in self.first_fields:
            return name or _("A corner")
        return _("The corner at field {number}").format(number=self.first_fields[index])

    @cached_property
    def segment_numbers(self) -> dict[int, int]:
        """Map each segment's id to its number: in driving order, then those off the route."""
        ids = dict.fromkeys([*(leg.segment for leg in self.lap.legs), *self.track.by_id])
        return {segment: number for number, segment in enumerate(ids, 1)}


@lru_cache(maxsize=8)
def _cached_analysis(analysis_type: type[TrackAnalysis], track: Track) -> TrackAnalysis:
    return analysis_type(track)


def bounds_of(segments: Iterable[Segment], beyond: Iterable[tuple[XY, ...]] = ()) -> Bounds:
    boxes = [segment.bounds_mm for segment in segments] or [(0.0, 0.0, 0.0, 0.0)]
    boxes += map(_outline_bounds, beyond)
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


@lru_cache(maxsize=4096)
def _outline_bounds(points: tuple[XY, ...]) -> Bounds:
    return shapely.Polygon(points).bounds
