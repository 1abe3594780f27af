"""The verge, and the guard rail that runs round it.

The rail is the edge of all the ground that cars can reach, so it merges where roads come near,
cross or fork. That ground is cut into squares, each drawn and cached by what lies near it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.primitives import placed_at, roadside
from trackforge.drawing.scenery.circuit.palette import CONCRETE, SURFACES
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.outline import centre_line
from trackforge.drawing.scenery.palette import PALETTES, SLATE, STEEL, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, lines_in, points_in
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET
from trackforge.drawing.shapes import Figure, Placed, Polygon
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.artwork import Landscape
from trackforge.track.ribbon import PlacedRoad, Ribbon, evenly_spaced

_SQUARE = 360.0
_SHIFT = 37.0
"""The squares are shifted, so that no rail along the segments' grid runs on their borders."""
_LEAST_RADIUS = 11.0
"""The rail turns no more tightly than this, so verges that all but touch become one."""
_OVERLAP = 0.4
_MOWN_WIDTH = 15.0


class VergeSquare(NamedTuple):
    """One square's share of the verge and of the guard rail, and the ground that they take."""

    ground: Placed
    rails: Placed
    footprint: BaseGeometry


@lru_cache(maxsize=4096)
def corridor(road: PlacedRoad, reach: float = RAIL_OFFSET) -> shapely.Polygon:
    return centre_line(road).buffer(reach, quad_segs=16)


def verge_squares(areas: Iterable[BaseGeometry], landscape: Landscape) -> list[VergeSquare]:
    """Draws a verge over all these areas, with one rail round them."""
    near: dict[tuple[int, int], list[BaseGeometry]] = defaultdict(list)
    margin = 2 * _LEAST_RADIUS + 4
    for area in areas:
        left, bottom, right, top = area.bounds
        spans = (
            range(_square_at(low - margin), _square_at(high + margin) + 1)
            for low, high in ((left, right), (bottom, top))
        )
        for column, row in product(*spans):
            near[column, row].append(area)
    squares = (_square(*at, frozenset(near[at]), landscape) for at in sorted(near))
    return [square for square in squares if square]


def _square_at(coordinate: float) -> int:
    return math.floor((coordinate - _SHIFT) / _SQUARE)


@lru_cache(maxsize=2048)
def _square(
    column: int, row: int, areas: frozenset[BaseGeometry], landscape: Landscape
) -> VergeSquare | None:
    left, bottom = column * _SQUARE + _SHIFT, row * _SQUARE + _SHIFT
    box = shapely.box(left, bottom, left + _SQUARE, bottom + _SQUARE)
    whole = shapely.union_all(sorted(areas, key=lambda area: area.bounds))
    whole = whole.buffer(_LEAST_RADIUS).buffer(-_LEAST_RADIUS).simplify(0.06)
    share = whole.intersection(box.buffer(_OVERLAP, join_style="mitre"))
    if share.is_empty:
        return None
    colours = SURFACES[landscape]
    ground, rails = Sketcher(PALETTES[landscape]), Sketcher(PALETTES[landscape])
    ground.region(share, colours.verge)
    for line in lines_in(shapely.line_merge(whole.boundary.intersection(box))):
        paint_rail(rails, points_in(line), landscape)
    footprint = share.buffer(2, quad_segs=2).simplify(0.3)
    return VergeSquare(Placed(ground.figure()), Placed(rails.figure()), footprint)


def paint_rail(sketch: Sketcher, points: ComplexPoints, landscape: Landscape) -> None:
    (_paint_wall if SURFACES[landscape].paved else _paint_steel)(sketch, points)


def _paint_steel(sketch: Sketcher, points: ComplexPoints) -> None:
    sketch.line(points + sketch.throw(1.4), SHADOW, 1.5)
    sketch.line(points, toned(SLATE, -0.2), 2.3, (0.9, 8.1))
    sketch.line(points, SLATE, 1.4)
    sketch.line(points + 0.15 * sketch.light, toned(STEEL, 0.6), 0.8)


def _paint_wall(sketch: Sketcher, points: ComplexPoints) -> None:
    """Paints concrete blocks with a fence on top, whose mesh shows in its shadow."""
    sketch.line(points + sketch.throw(3.6), SHADOW, 2.2, (0.35, 0.65))
    sketch.line(points + sketch.throw(1.6), SHADOW, 2.4)
    sketch.line(points, toned(CONCRETE, -0.4), 2.7)
    sketch.line(points + 0.15 * sketch.light, WHITE, 2.1, (13.6, 0.4))
    sketch.line(points, SLATE, 0.35)
    sketch.line(points, SLATE, 1.1, (0.9, 6.1))


def verge_texture(road: PlacedRoad, landscape: Landscape) -> Placed:
    """Draws the mower's stripes, or a pavement's slabs, which run on from road to road."""
    return placed_at(_texture(road.ribbon, landscape), road.entry)


@lru_cache(maxsize=256)
def _texture(ribbon: Ribbon, landscape: Landscape) -> Figure:
    colours, even = SURFACES[landscape], Ribbon.even(ribbon.turn, 0, ribbon.swing)
    count = round(ribbon.length / _MOWN_WIDTH / 2)
    # Each stripe lies in the middle of its span, so the pattern is the same from either end.
    share, tone = (0.485, -0.1) if colours.paved else (0.25, 0.1)
    count *= 3 if colours.paved else 1
    stripes = (
        (start + share * (end - start), end - share * (end - start))
        for start, end in pairwise(evenly_spaced(0, 1, count))
    )
    reach, colour = RAIL_OFFSET - 0.5, toned(colours.verge, tone)
    return Figure(tuple(Polygon(roadside(even, *s, 1, -reach, reach), colour) for s in stripes))
