"""The parts of a track file, each beside the part of a track that it stands for.

Files count roads, fields and lanes from 1. They leave out keys that hold the default given here,
so a default is part of the format and never changes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from trackforge.base.colours import LaneColour, lane_of
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.limits import require_between, require_each_between
from trackforge.base.terms import Terms
from trackforge.files.artwork_records import ArtworkRecord
from trackforge.files.underlay_records import UnderlayRecord
from trackforge.geometry.point import FULL_TURN, STEP_DEGREES, Point
from trackforge.geometry.pose import Pose
from trackforge.track.faces import PerLane, SegmentSet, Way
from trackforge.track.marks import Corner, Field, Leg, Route, StartLine
from trackforge.track.model import Track
from trackforge.track.segment import LanePaint, Road, Segment

MAX_COORDINATE = 1_000_000
MAX_SEGMENT_ID = 1_000_000

WayCheck = Callable[[Track, Way], None]
"""A game's check of a road's face, which raises `InputError` to refuse it."""


@dataclass(frozen=True)
class PaintRecord:
    """The colours of one repainted lane of one field, as a file holds them."""

    field: int
    lane: int
    colours: tuple[LaneColour, ...]


@dataclass(frozen=True)
class RoadRecord:
    """A road as a file holds it."""

    face: str
    at: tuple[int, int, int, int]
    heading: int
    lanes: int = 4
    fields: int | None = None
    safe_speeds: PerLane | None = None
    paint: tuple[PaintRecord, ...] = ()

    def __post_init__(self) -> None:
        require_each_between(_("A coordinate"), self.at, -MAX_COORDINATE, MAX_COORDINATE)
        if self.heading % STEP_DEGREES:
            raise InputError(_("A heading must be a multiple of 30°."))

    @classmethod
    def of(cls, road: Road) -> "RoadRecord":
        a, b, c, d = road.entry.point
        return cls(
            road.way.token,
            (a, b, c, d),
            road.entry.degrees,
            road.lanes,
            road.own_fields,
            road.own_safe_speeds,
            tuple(PaintRecord(p.field + 1, p.lane + 1, p.colours) for p in road.paint),
        )

    def build(self, track: Track, check_way: WayCheck) -> Road:
        way = track.segment_set.way(self.face.strip().upper())
        check_way(track, way)
        return Road(
            way,
            Pose(Point(*self.at), self.heading // STEP_DEGREES % FULL_TURN),
            self.lanes,
            self.fields,
            self.safe_speeds,
            tuple(LanePaint(p.field - 1, p.lane - 1, lane_of(*p.colours)) for p in self.paint),
        )


@dataclass(frozen=True)
class SegmentRecord:
    """A segment as a file holds it."""

    id: int
    roads: tuple[RoadRecord, ...]
    locked: bool = False

    def __post_init__(self) -> None:
        require_between(_("A segment's id"), self.id, 1, MAX_SEGMENT_ID)

    @classmethod
    def of(cls, segment: Segment, track: Track) -> "SegmentRecord":
        return cls(segment.id, tuple(map(RoadRecord.of, segment.roads)), segment.id in track.locked)

    def build(self, track: Track, check_way: WayCheck) -> Segment:
        return Segment(self.id, tuple(road.build(track, check_way) for road in self.roads))


@dataclass(frozen=True, kw_only=True)
class RoadReference:
    """A file's reference to one road of one segment."""

    segment: int
    road: int = 1

    def leg(self, track: Track, backwards: bool = False) -> Leg:
        if self.segment not in track.by_id:
            raise InputError(_("There is no segment {id}.").format(id=self.segment))
        require_between(_("The road"), self.road, 1, len(track.by_id[self.segment].roads))
        return Leg(self.segment, self.road - 1, not backwards)


@dataclass(frozen=True, kw_only=True)
class FieldsRecord(RoadReference):
    """The fields of one road that a corner covers, as a file holds them."""

    fields: tuple[int, ...]
    backwards: bool = False

    def build(self, track: Track) -> list[Field]:
        leg = self.leg(track, self.backwards)
        require_each_between(_("A corner's field"), self.fields, 1, track.road(leg).fields)
        return [Field(leg, number - 1) for number in self.fields]


@dataclass(frozen=True, kw_only=True)
class CornerRecord:
    """A corner as a file holds it."""

    name: str = ""
    over: tuple[FieldsRecord, ...]
    brake_zone: int
    return_lane: int
    flipped: bool = False

    @classmethod
    def of(cls, corner: Corner) -> "CornerRecord":
        over = (
            FieldsRecord(
                segment=leg.segment,
                road=leg.road + 1,
                backwards=not leg.forward,
                fields=tuple(field.place + 1 for field in fields),
            )
            for leg, fields in groupby(corner.fields, key=lambda field: field.leg)
        )
        return cls(
            name=corner.name,
            over=tuple(over),
            brake_zone=corner.brake_zone,
            return_lane=corner.return_lane,
            flipped=corner.flipped,
        )

    def build(self, track: Track) -> Corner:
        fields = tuple(field for part in self.over for field in part.build(track))
        if len(set(fields)) < len(fields):
            raise InputError(_("The corner lists a field twice."))
        return Corner(fields, self.brake_zone, self.return_lane, self.flipped, self.name)


@dataclass(frozen=True, kw_only=True)
class LineRecord(RoadReference):
    """A start line as a file holds it."""

    after_field: int
    backwards: bool = False

    def build(self, track: Track) -> StartLine:
        leg = self.leg(track, self.backwards)
        require_between(_("The field before the line"), self.after_field, 0, track.road(leg).fields)
        return StartLine(leg, self.after_field)


@dataclass(frozen=True, kw_only=True)
class RouteRecord:
    """A route as a file holds it."""

    name: str = ""
    start_lines: tuple[LineRecord, ...] = ()
    branches: tuple[RoadReference, ...] = ()
    terms: Terms

    @classmethod
    def of(cls, route: Route) -> "RouteRecord":
        lines = (
            LineRecord(
                segment=leg.segment, road=leg.road + 1, backwards=not leg.forward, after_field=after
            )
            for leg, after in route.lines
        )
        branches = (
            RoadReference(segment=at.segment, road=at.road + 1) for at in sorted(route.branches)
        )
        return cls(
            name=route.name, start_lines=tuple(lines), branches=tuple(branches), terms=route.terms
        )

    def build(self, track: Track) -> Route:
        lines = tuple(line.build(track) for line in self.start_lines)
        branches = frozenset(branch.leg(track).road_id for branch in self.branches)
        return Route(self.name, lines, branches, self.terms)


@dataclass(frozen=True, kw_only=True)
class TrackRecord:
    """A whole track as a file holds it."""

    game: Game
    name: str
    edge_mm: float
    lanes: int = 4
    segments: tuple[SegmentRecord, ...]
    corners: tuple[CornerRecord, ...] = ()
    routes: tuple[RouteRecord, ...]
    chosen_route: int = 1
    boxes: int = 0
    table_mm: tuple[float, float] | None = None
    house_rules: dict[str, Any]
    segment_set: SegmentSet
    underlay: UnderlayRecord | None = None
    artwork: ArtworkRecord | None = None
