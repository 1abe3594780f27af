"""The geometry of a road's surface, in millimetres at the default edge length."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely

from trackforge.geometry.outline import exit_pose
from trackforge.geometry.point import EDGE_MM, STEP_DEGREES, XY
from trackforge.geometry.pose import Pose
from trackforge.track.faces import Role, Way

RADIUS = EDGE_MM / 2
DECK_HALF_WIDTH = 38.0
"""Half the width of a bridge's deck with its parapets. No field lies beneath it."""
WING_WALL = 34.0, 16.0
"""Where the walls beside a deck end: how far from the joint, and how far out from the deck."""

_SAMPLES = 30  # to a road: chords then stray under 0.06 mm from a bend's outermost arc
_CHICANE_SAMPLES = 48

# A chicane is three arcs of one radius: out by this angle, back by twice as much, and out again.
_SWING = math.radians(45)
_CHICANE_RADIUS = EDGE_MM / 4 / math.sin(_SWING)
_MIDDLE_CENTRE_Y = _CHICANE_RADIUS * (1 - 2 * math.cos(_SWING))


class RoadArc(NamedTuple):
    """A part of a road that bends one way, from one value of `t` to another."""

    start: float
    end: float
    inner_side: int
    """1 if it bends to the left, and -1 if to the right."""


class Ribbon(NamedTuple):
    """The surface of a road that enters at the origin, heading along +x.

    Places on it are given as `t`, from 0 at its entry to 1 at its exit, and an offset to the left.
    """

    turn: int
    half: float
    """Half its width."""
    entry_half: float
    exit_half: float
    """Wider than `half` where it flares to meet a road with more lanes."""
    swing: int = 0
    """The side that a chicane swings out to: 1 is left and -1 right."""

    @staticmethod
    @cache
    def even(turn: int, half: float, swing: int = 0) -> "Ribbon":
        return Ribbon(turn, half, half, half, swing)

    @staticmethod
    def of(way: Way, half: float) -> "Ribbon":
        return Ribbon.even(way.turn, half, way.swing)

    def reversed(self) -> "Ribbon":
        """Return the same road, entered from its other end."""
        return Ribbon(-self.turn, self.half, self.exit_half, self.entry_half, -self.swing)

    def widened(self, extra: float) -> "Ribbon":
        """Return the same road with so much more on each side."""
        halves = self.half + extra, self.entry_half + extra, self.exit_half + extra
        return Ribbon(self.turn, *halves, self.swing)

    @property
    def arcs(self) -> tuple[RoadArc, ...]:
        """Return the parts that bend: none of a straight, one of a bend and three of a chicane."""
        if side := self.swing:
            return RoadArc(0, 0.25, side), RoadArc(0.25, 0.75, -side), RoadArc(0.75, 1, side)
        return (RoadArc(0, 1, 1 if self.turn > 0 else -1),) if self.turn else ()

    @property
    def length(self) -> float:
        if self.swing:
            return 4 * _SWING * _CHICANE_RADIUS
        return RADIUS * math.radians(abs(self.turn) * STEP_DEGREES) if self.turn else EDGE_MM

    def length_at(self, offset: float, start: float = 0, end: float = 1) -> float:
        """Return the length of a line at this offset, between two values of `t` in any order."""
        start, end = sorted((start, end))
        turned = math.radians(self.degrees(end) - self.degrees(start))
        return (end - start) * self.length - offset * turned

    def degrees(self, t: float) -> float:
        if self.swing:
            quarters = 4 * t if t < 0.25 else 2 - 4 * t if t < 0.75 else 4 * t - 4
            return self.swing * quarters * math.degrees(_SWING)
        return t * self.turn * STEP_DEGREES

    def half_at(self, t: float) -> float:
        end, way_in = (self.entry_half, t) if t < 0.5 else (self.exit_half, 1 - t)
        return end + (self.half - end) * smoothstep(way_in / 0.3)

    def point(self, t: float, offset: float = 0.0) -> XY:
        if self.swing:
            x, y = _chicane_point(t, self.swing * offset)
            return x, self.swing * y
        if not self.turn:
            return t * EDGE_MM, offset
        centre = math.copysign(RADIUS, self.turn)
        angle = math.radians(self.degrees(t))
        return (centre - offset) * math.sin(angle), centre - (centre - offset) * math.cos(angle)

    def locate(self, point: XY) -> tuple[float, float]:
        """Return `t` and the offset of a point, which is the inverse of `point`."""
        x, y = point
        if self.swing:
            t, offset = _locate_on_chicane(x, self.swing * y)
            return t, self.swing * offset
        if not self.turn:
            return x / EDGE_MM, y
        side = math.copysign(1, self.turn)
        towards = RADIUS - side * y
        t = math.degrees(math.atan2(x, towards)) / abs(self.degrees(1))
        return t, side * (RADIUS - math.hypot(x, towards))

    def steps(self, start: float, end: float) -> list[float]:
        """Return values of `t` so close that straight lines between them look smooth."""
        plain = not (self.turn or self.swing) and self.entry_half == self.half == self.exit_half
        samples = _CHICANE_SAMPLES if self.swing else _SAMPLES
        return evenly_spaced(start, end, 1 if plain else math.ceil(abs(end - start) * samples) or 1)


def _chicane_point(t: float, offset: float) -> XY:
    """Return a point on a chicane that swings left. Its second half mirrors its first."""
    if t > 0.5:
        x, y = _chicane_point(1 - t, offset)
        return EDGE_MM - x, y
    if t < 0.25:
        radius, angle = _CHICANE_RADIUS - offset, 4 * t * _SWING
        return radius * math.sin(angle), _CHICANE_RADIUS - radius * math.cos(angle)
    radius, angle = _CHICANE_RADIUS + offset, (2 - 4 * t) * _SWING
    return EDGE_MM / 2 - radius * math.sin(angle), _MIDDLE_CENTRE_Y + radius * math.cos(angle)


def _locate_on_chicane(x: float, y: float) -> tuple[float, float]:
    """Return `t` and the offset of a point, which is the inverse of `_chicane_point`."""
    if x > EDGE_MM / 2:
        t, offset = _locate_on_chicane(EDGE_MM - x, y)
        return 1 - t, offset
    if (angle := math.atan2(x, _CHICANE_RADIUS - y)) < _SWING:
        return angle / _SWING / 4, _CHICANE_RADIUS - math.hypot(x, _CHICANE_RADIUS - y)
    x, y = EDGE_MM / 2 - x, y - _MIDDLE_CENTRE_Y
    return 0.5 - math.atan2(x, y) / _SWING / 4, math.hypot(x, y) - _CHICANE_RADIUS


class RoadSection(NamedTuple):
    """Part of a road on the board, driven from `start` to `end`."""

    entry: Pose
    ribbon: Ribbon
    start: float
    end: float

    @property
    def sense(self) -> int:
        return 1 if self.end > self.start else -1

    def point(self, t: float, offset: float = 0.0) -> XY:
        """Return the point on the board at `t`, and `offset` to the driver's left."""
        return to_board(self.entry, self.ribbon.point(t, self.sense * offset))

    def edge_length(self, side: int) -> float:
        """Return the length along the driver's left (1) or right (-1)."""
        return self.ribbon.length_at(self.sense * side * self.ribbon.half, self.start, self.end)

    def degrees(self, t: float) -> float:
        """Return the driver's heading."""
        return self.entry.degrees + self.ribbon.degrees(t) + (0 if self.sense > 0 else 180)


class PlacedRoad(NamedTuple):
    """A road's surface in its place on the board, which things beside the road must keep off."""

    entry: Pose
    ribbon: Ribbon
    on_deck: bool = False

    def carried(self, motion: Pose) -> "PlacedRoad":
        """Return it moved, and given from the same end whichever way it was laid."""
        entry = motion.then(self.entry)
        other_end = entry.then(exit_pose(self.ribbon.turn)).about_face()
        return PlacedRoad(
            *min((entry, self.ribbon), (other_end, self.ribbon.reversed())), self.on_deck
        )


@lru_cache(maxsize=4096)
def paved_areas(road: PlacedRoad) -> list[shapely.Polygon]:
    """Return the polygons of a road's surface, and of a bridge's walls."""
    ribbon = road.ribbon
    steps = ribbon.steps(0, 1)
    left, right = ([ribbon.point(t, side * ribbon.half_at(t)) for t in steps] for side in (1, -1))
    areas: list[Iterable[XY]] = [left + right[::-1]]
    if road.on_deck:
        near, half = WING_WALL[0] - 3, DECK_HALF_WIDTH + WING_WALL[1] + 3
        areas.append([(near, half), (near, -half), (EDGE_MM - near, -half), (EDGE_MM - near, half)])
    return [shapely.Polygon([to_board(road.entry, point) for point in area]) for area in areas]


@cache
def spans(count: int, role: Role) -> tuple[tuple[float, float], ...]:
    """Return where each of a road's fields, or of a lane's cells, begins and ends."""
    if role is not Role.UNDER:
        parts = [evenly_spaced(0, 1, count)]
    else:
        open_air = 0.5 - DECK_HALF_WIDTH / EDGE_MM
        parts = [
            evenly_spaced(0, open_air, count - count // 2),
            evenly_spaced(1 - open_air, 1, count // 2),
        ]
    return tuple(span for part in parts for span in pairwise(part))


def to_board(entry: Pose, local: XY) -> XY:
    x, y = entry.point.mm
    cos, sin = _direction(entry)
    return x + local[0] * cos - local[1] * sin, y + local[0] * sin + local[1] * cos


def from_board(entry: Pose, point: XY) -> XY:
    x, y = entry.point.mm
    cos, sin = _direction(entry)
    dx, dy = point[0] - x, point[1] - y
    return dx * cos + dy * sin, dy * cos - dx * sin


def _direction(pose: Pose) -> XY:
    angle = math.radians(pose.degrees)
    return math.cos(angle), math.sin(angle)


def evenly_spaced(start: float, end: float, parts: int) -> list[float]:
    return [start + (end - start) * part / parts for part in range(parts + 1)]


def smoothstep(share: float) -> float:
    """Map a share from 0 to 1 onto an S-curve."""
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)
