"""The paper that a cut-out takes up, with its bleed and its label, at each useful angle."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely

from trackforge.drawing.cutout import Cutout, vertices_of
from trackforge.drawing.primitives import moved, readable_angle
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY

LABEL_HEIGHT = 3.6
_MIN_RIM = 0.5
"""Even with no bleed, two pieces never share a cut."""
_MIN_LABEL_WIDTH = 24.0


class LabelSlot(NamedTuple):
    """The place beside a piece where its label goes."""

    centre: XY
    angle: float
    width: float


@dataclass(frozen=True, eq=False)
class Footprint:
    """The paper that a piece takes up at one angle, with its first point at the origin."""

    angle: float
    bleed: tuple[XY, ...]
    label_slot: LabelSlot
    hull: shapely.Polygon
    """A convex outline that holds the bleed and the label."""

    @cached_property
    def box(self) -> Rect:
        return Rect(*self.hull.bounds)

    @cached_property
    def centroid(self) -> XY:
        return self.hull.centroid.x, self.hull.centroid.y

    def fits(self, frame: Rect) -> bool:
        return self.box.width < frame.width and self.box.height < frame.height


@dataclass(frozen=True, eq=False)
class PackingShape:
    """All that packing knows of a cut-out. Cut-outs with the same outline share one."""

    area: float
    orientations: tuple[tuple[Footprint, ...], ...]
    """Ways to stand with an edge along the paper's, the most upright first.

    Each holds a footprint and, if it can nest with that, the same one upside down.
    """

    def fits(self, frame: Rect) -> bool:
        return any(orientation[0].fits(frame) for orientation in self.orientations)


def packing_shape(cutout: Cutout, bleed: float) -> PackingShape:
    left, bottom = cutout.outline[0]
    outline = tuple((round(x - left, 4), round(y - bottom, 4)) for x, y in cutout.outline)
    return _packing_shape(outline, bleed, bool(cutout.label))


@lru_cache(maxsize=1024)
def _packing_shape(outline: tuple[XY, ...], bleed: float, labelled: bool) -> PackingShape:
    edges = sorted(_edges(_hull(outline)), key=lambda edge: -math.dist(*edge))[:3]
    tilts = {0.0} if _is_boxy(outline) else {round(_tilt(edge), 3) for edge in edges}
    orientations = []
    for angle in (quarter - tilt for tilt in sorted(tilts, key=abs) for quarter in (0, 90)):
        flips = (0,) if _is_boxy(moved(outline, (0, 0), angle)) else (0, 180)
        orientations.append(
            tuple(_footprint(outline, angle + flip, bleed, labelled) for flip in flips)
        )
    return PackingShape(shapely.Polygon(outline).area, tuple(orientations))


def _footprint(outline: tuple[XY, ...], angle: float, bleed: float, labelled: bool) -> Footprint:
    outline, rim = moved(outline, (0, 0), angle), max(bleed, _MIN_RIM)
    boxy = _is_boxy(outline)
    taken = Rect.around(outline).corners if boxy else _hull(outline)
    label_slot = _label_slot(taken, rim)
    points = list(_grown(taken, rim))
    if labelled:
        label = Rect(
            -label_slot.width / 2, -LABEL_HEIGHT / 2, label_slot.width / 2, LABEL_HEIGHT / 2
        )
        points += moved(label.corners, label_slot.centre, label_slot.angle)
    hull = shapely.MultiPoint(Rect.around(points).corners if boxy else points).convex_hull
    assert isinstance(hull, shapely.Polygon)
    return Footprint(angle, _grown(outline, bleed), label_slot, hull)


def _hull(outline: tuple[XY, ...]) -> tuple[XY, ...]:
    return vertices_of(shapely.MultiPoint(outline).convex_hull)


def _grown(outline: tuple[XY, ...], by: float) -> tuple[XY, ...]:
    """Grows an outline and blunts its tips, which cost paper and cover no slip of the knife."""
    mitred = shapely.Polygon(outline).buffer(by, join_style="mitre", mitre_limit=2)
    return vertices_of(mitred.intersection(shapely.box(*Rect.around(outline).grown(by))))


def _label_slot(outline: tuple[XY, ...], rim: float) -> LabelSlot:
    """Puts the label beside an edge that runs along the paper's, below the piece if it can."""

    def merit(edge: tuple[XY, XY]) -> tuple[float, bool, float]:
        room = min(math.dist(*edge), _MIN_LABEL_WIDTH)
        return round(room), abs(_tilt(edge)) < 0.01, math.cos(math.radians(_heading(edge)))

    edge = max(_edges(outline), key=merit)
    length, heading = math.dist(*edge), _heading(edge)
    (centre,) = moved([(length / 2, -rim - LABEL_HEIGHT / 2)], edge[0], heading)
    return LabelSlot(centre, readable_angle(round(heading, 3)), max(0.9 * length, 8))


def _edges(outline: tuple[XY, ...]) -> list[tuple[XY, XY]]:
    """Returns the edges in anticlockwise order."""
    ring = outline if shapely.LinearRing(outline).is_ccw else outline[::-1]
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def _heading(edge: tuple[XY, XY]) -> float:
    (x, y), (end_x, end_y) = edge
    return math.degrees(math.atan2(end_y - y, end_x - x))


def _tilt(edge: tuple[XY, XY]) -> float:
    """Returns the edge's angle from the nearest side of the paper."""
    return (_heading(edge) + 45) % 90 - 45


def _is_boxy(outline: tuple[XY, ...]) -> bool:
    """Whether it fills its box so well that nothing would nest beside it: a disc just does."""
    box = Rect.around(outline)
    return shapely.MultiPoint(outline).convex_hull.area > 0.77 * box.width * box.height
