"""The paper that a cut-out takes up, with its bleed and its label, at each useful angle."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely

from trackforge.drawing.cutout import Cutout, corners_of
from trackforge.drawing.shapes import XY, Box
from trackforge.drawing.strokes import moved, readable

LABEL_HEIGHT = 3.6
_LEAST_RIM = 0.5
"""Even with no bleed, two pieces never share a cut."""
_SHORTEST_LABEL = 24.0


class Tab(NamedTuple):
    """Where a label goes."""

    centre: XY
    angle: float
    width: float


@dataclass(frozen=True, eq=False)
class Footprint:
    """A piece turned about its outline's first point, which lies at the origin."""

    angle: float
    bleed: tuple[XY, ...]
    tab: Tab
    hull: shapely.Polygon
    """Holds the bleed and the label."""

    @cached_property
    def box(self) -> Box:
        return Box(*self.hull.bounds)

    @cached_property
    def centroid(self) -> XY:
        return self.hull.centroid.x, self.hull.centroid.y

    def fits(self, frame: Box) -> bool:
        return self.box.width < frame.width and self.box.height < frame.height


@dataclass(frozen=True, eq=False)
class Blank:
    """All that packing knows of a cut-out. Those of one shape share a blank."""

    area: float
    stances: tuple[tuple[Footprint, ...], ...]
    """Ways to stand with an edge along the paper's, the most upright first.

    Each holds a footprint and, if it can nest with that, the same one upside down.
    """

    def fits(self, frame: Box) -> bool:
        return any(stance[0].fits(frame) for stance in self.stances)


def blank_of(cutout: Cutout, bleed: float) -> Blank:
    left, bottom = cutout.outline[0]
    outline = tuple((round(x - left, 4), round(y - bottom, 4)) for x, y in cutout.outline)
    return _blank(outline, bleed, bool(cutout.label))


@lru_cache(maxsize=1024)
def _blank(outline: tuple[XY, ...], bleed: float, labelled: bool) -> Blank:
    edges = sorted(_edges(_hull(outline)), key=lambda edge: -math.dist(*edge))[:3]
    tilts = {0.0} if _is_boxy(outline) else {round(_tilt(edge), 3) for edge in edges}
    stances = []
    for angle in (quarter - tilt for tilt in sorted(tilts, key=abs) for quarter in (0, 90)):
        flips = (0,) if _is_boxy(moved(outline, (0, 0), angle)) else (0, 180)
        stances.append(tuple(_footprint(outline, angle + flip, bleed, labelled) for flip in flips))
    return Blank(shapely.Polygon(outline).area, tuple(stances))


def _footprint(outline: tuple[XY, ...], angle: float, bleed: float, labelled: bool) -> Footprint:
    outline, rim = moved(outline, (0, 0), angle), max(bleed, _LEAST_RIM)
    boxy = _is_boxy(outline)
    taken = Box.around(outline).corners if boxy else _hull(outline)
    tab = _tab(taken, rim)
    points = list(_grown(taken, rim))
    if labelled:
        label = Box(-tab.width / 2, -LABEL_HEIGHT / 2, tab.width / 2, LABEL_HEIGHT / 2)
        points += moved(label.corners, tab.centre, tab.angle)
    hull = shapely.MultiPoint(Box.around(points).corners if boxy else points).convex_hull
    assert isinstance(hull, shapely.Polygon)
    return Footprint(angle, _grown(outline, bleed), tab, hull)


def _hull(outline: tuple[XY, ...]) -> tuple[XY, ...]:
    return corners_of(shapely.MultiPoint(outline).convex_hull)


def _grown(outline: tuple[XY, ...], by: float) -> tuple[XY, ...]:
    """Sharp tips are blunted, since they would cost paper and cover no slip of the knife."""
    mitred = shapely.Polygon(outline).buffer(by, join_style="mitre", mitre_limit=2)
    return corners_of(mitred.intersection(shapely.box(*Box.around(outline).grown(by))))


def _tab(outline: tuple[XY, ...], rim: float) -> Tab:
    """Beside an edge that runs along the paper's, and below the piece if there is room."""

    def merit(edge: tuple[XY, XY]) -> tuple[float, bool, float]:
        room = min(math.dist(*edge), _SHORTEST_LABEL)
        return round(room), abs(_tilt(edge)) < 0.01, math.cos(math.radians(_heading(edge)))

    edge = max(_edges(outline), key=merit)
    length, heading = math.dist(*edge), _heading(edge)
    (centre,) = moved([(length / 2, -rim - LABEL_HEIGHT / 2)], edge[0], heading)
    return Tab(centre, readable(round(heading, 3)), max(0.9 * length, 8))


def _edges(outline: tuple[XY, ...]) -> list[tuple[XY, XY]]:
    """Anticlockwise."""
    ring = outline if shapely.LinearRing(outline).is_ccw else outline[::-1]
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def _heading(edge: tuple[XY, XY]) -> float:
    (x, y), (end_x, end_y) = edge
    return math.degrees(math.atan2(end_y - y, end_x - x))


def _tilt(edge: tuple[XY, XY]) -> float:
    """From the nearest side of the paper."""
    return (_heading(edge) + 45) % 90 - 45


def _is_boxy(outline: tuple[XY, ...]) -> bool:
    """Whether it fills its box so well that nothing would nest beside it: a disc just does."""
    box = Box.around(outline)
    return shapely.MultiPoint(outline).convex_hull.area > 0.77 * box.width * box.height
