"""Segments on the table, and the roads printed on them."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from trackforge.base.colours import Lane, LaneColour
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.geometry.outline import Outline, SegmentShape, exit_pose, outline
from trackforge.geometry.point import XY, Point
from trackforge.geometry.pose import Pose
from trackforge.track.faces import MAX_FIELDS, ROLE_ACROSS, PerLane, Role, Way, require_safe_speeds

DEFAULT_LANE_COLOURS: dict[int, tuple[Lane, ...]] = {
    3: ((LaneColour.RED,), (LaneColour.WHITE,), (LaneColour.BLUE,)),
    4: (
        (LaneColour.RED,),
        (LaneColour.RED, LaneColour.WHITE),
        (LaneColour.WHITE,),
        (LaneColour.BLUE,),
    ),
}
DEFAULT_LANES = 4


class LanePaint(NamedTuple):
    """The colours that the user has given to one lane of one field."""

    field: int
    lane: int
    colours: Lane


@dataclass(frozen=True)
class Road:
    """One face in its place on the board, with whatever the user changed of its print.

    Fields count along the direction that a road was laid in, and lanes from its left.
    """

    way: Way
    entry: Pose
    lanes: int = DEFAULT_LANES
    own_fields: int | None = None
    own_safe_speeds: PerLane | None = None
    paint: tuple[LanePaint, ...] = ()

    def __post_init__(self) -> None:
        require_lanes(self.lanes)
        if self.own_fields is not None:
            least = self.way.face.min_fields
            require_between(_("The number of fields"), self.own_fields, least, MAX_FIELDS)
        if self.own_safe_speeds is not None:
            if self.way.face.marked is None:
                raise InputError(_("Only a bend or a chicane has safe speeds."))
            require_safe_speeds(self.own_safe_speeds)
        for field, lane, colours in self.paint:
            require_between(_("A painted field"), field + 1, 1, self.fields)
            require_between(_("A painted lane"), lane + 1, 1, self.lanes)
            require_between(_("The number of colours in a lane"), len(colours), 1, len(LaneColour))

    @property
    def role(self) -> Role:
        return self.way.face.role

    @property
    def fields(self) -> int:
        return self.own_fields or self.way.face.fields

    @property
    def safe_speeds(self) -> PerLane | None:
        return self.own_safe_speeds or self.way.face.safe_speeds

    @cached_property
    def exit(self) -> Pose:
        return self.entry.then(exit_pose(self.way.turn))

    @cached_property
    def entrances(self) -> tuple[Pose, Pose]:
        """Return the poses that drive onto the road: along the way it was laid, and against it."""
        return self.entry, self.exit.about_face()

    @cached_property
    def outline(self) -> Outline:
        return tuple(map(self.entry.place, outline(self.way.face.shape, self.way.turn)))

    @cached_property
    def colours(self) -> tuple[tuple[Lane, ...], ...]:
        fields = [list(DEFAULT_LANE_COLOURS[self.lanes]) for _field in range(self.fields)]
        for field, lane, colours in self.paint:
            fields[field][lane] = colours
        return tuple(map(tuple, fields))

    def turned_round(self) -> "Road":
        """Return the same stretch of ground, laid from its other end."""
        return replace(self, way=self.way.reversed(), entry=self.exit.about_face())


class SegmentKind(Enum):
    """The way that a segment's roads lie: alone, or as a fork, bridge or level crossing."""

    SINGLE = auto()
    FORK = auto()
    BRIDGE = auto()
    CROSSING = auto()

    @property
    def roads_meet(self) -> bool:
        """Tell whether two roads share the same asphalt, so that a route can use only one."""
        return self in (SegmentKind.FORK, SegmentKind.CROSSING)


@dataclass(frozen=True)
class Segment:
    """One square or triangle on the board, with the one or two roads on it."""

    id: int
    roads: tuple[Road, ...]

    def __post_init__(self) -> None:
        require_between(_("The number of roads on a segment"), len(self.roads), 1, 2)
        if kind_of(self.roads) is None:
            raise InputError(_("These roads make neither a fork, a bridge nor a level crossing."))

    @cached_property
    def kind(self) -> SegmentKind:
        return kind_of(self.roads) or SegmentKind.SINGLE

    @property
    def outline(self) -> Outline:
        return self.roads[0].outline

    def own_end(self, road: int) -> int:
        """Return where a fork's road is alone: 0 at its entry, 1 at its exit."""
        return int(self.roads[road].entry in self.roads[1 - road].entrances)

    @cached_property
    def ground(self) -> Outline:
        """Return the outline from its least vertex, the same for all segments in one place."""
        first = self.outline.index(min(self.outline))
        return self.outline[first:] + self.outline[:first]

    @cached_property
    def outline_mm(self) -> tuple[XY, ...]:
        return tuple(vertex.mm for vertex in self.outline)

    @cached_property
    def bounds_mm(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.outline_mm, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def centre(self) -> Point:
        """Return the centre, which is exact because an edge is twelve units long."""
        sums = (sum(coefficients) for coefficients in zip(*self.outline, strict=True))
        return Point(*(total // len(self.outline) for total in sums))


def kind_of(roads: tuple[Road, ...]) -> SegmentKind | None:
    """Return what one segment with these roads is, or None if there is no such segment."""
    first, second = roads[0], roads[-1]
    if len(roads) == 1:
        return None if first.role in ROLE_ACROSS else SegmentKind.SINGLE
    if lie_across(first, second) and ROLE_ACROSS.get(first.role) is second.role:
        return SegmentKind.CROSSING if first.role is Role.CROSSING else SegmentKind.BRIDGE
    forks = (
        first.role is second.role is Role.PLAIN
        and first.way.face.shape is not SegmentShape.HALF_SQUARE
        and not (first.way.face.chicane or second.way.face.chicane)
        and _shared_edges(first, second) == 1
    )
    return SegmentKind.FORK if forks else None


def lie_across(one: Road, other: Road) -> bool:
    """Tell whether they are the two straights of one square."""
    straights = one.way.face.is_straight and other.way.face.is_straight
    return straights and _shared_edges(one, other) == 0


def _shared_edges(one: Road, other: Road) -> int | None:
    if set(one.outline) != set(other.outline):
        return None
    return len(set(one.entrances) & set(other.entrances))


def require_lanes(lanes: int) -> None:
    require_between(
        _("The number of lanes"), lanes, min(DEFAULT_LANE_COLOURS), max(DEFAULT_LANE_COLOURS)
    )
