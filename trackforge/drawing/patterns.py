"""Patterns that tell areas apart where colour cannot. They are coarse enough to photocopy."""

import math
from collections.abc import Callable, Iterator
from itertools import product

import shapely

from trackforge.drawing.primitives import moved, points_of, rectangle
from trackforge.drawing.shapes import Polygon, Rect
from trackforge.geometry.point import XY


def hatching(
    area: tuple[XY, ...], colour: str, degrees: float = 45, pitch: float = 2.4, width: float = 0.3
) -> list[Polygon]:
    """Fills an area with parallel lines."""
    box = Rect.around(moved(area, (0, 0), -degrees))
    bars = (
        moved(rectangle(box.left, y - width / 2, box.right, y + width / 2), (0, 0), degrees)
        for y in _steps(box.bottom, box.top, pitch)
    )
    return _clipped([shapely.Polygon(bar) for bar in bars], area, colour)


def livery(area: tuple[XY, ...], index: int, colour: str, pitch: float = 2.4) -> list[Polygon]:
    """Fills an area with the pattern of one car or stable, counted from 0."""

    def stripes(*angles: float, width: float) -> list[Polygon]:
        return [
            bar for angle in angles for bar in hatching(area, colour, angle, pitch, width * pitch)
        ]

    liveries: tuple[Callable[[], list[Polygon]], ...] = (
        list,
        lambda: [Polygon(area, colour)],
        lambda: stripes(0, width=0.45),
        lambda: _dots(area, colour, 0.75 * pitch),
        lambda: _checks(area, colour, pitch),
        lambda: stripes(45, -45, width=0.14),
        lambda: stripes(90, width=0.45),
        lambda: stripes(45, width=0.4),
    )
    return liveries[index % len(liveries)]()


def _dots(area: tuple[XY, ...], colour: str, pitch: float) -> list[Polygon]:
    spots = [shapely.Point(at).buffer(0.45 * pitch, quad_segs=4) for at in _lattice(area, pitch)]
    return _clipped(spots, area, colour)


def _checks(area: tuple[XY, ...], colour: str, side: float) -> list[Polygon]:
    squares = [shapely.box(x, y, x + side, y + side) for x, y in _lattice(area, side)]
    return _clipped(squares, area, colour)


def _lattice(area: tuple[XY, ...], pitch: float) -> Iterator[XY]:
    """Yields every other point of a square grid."""
    box = Rect.around(area)
    grid = product(_steps(box.left, box.right, pitch), _steps(box.bottom, box.top, pitch))
    return ((x, y) for x, y in grid if round((x + y) / pitch) % 2 == 0)


def _steps(low: float, high: float, pitch: float) -> list[float]:
    """Counts from the origin, so that a pattern runs on from one area into the next."""
    return [step * pitch for step in range(math.floor(low / pitch), math.ceil(high / pitch) + 1)]


def _clipped(tiles: list[shapely.Polygon], area: tuple[XY, ...], colour: str) -> list[Polygon]:
    inside = shapely.make_valid(shapely.Polygon(area))
    return [
        Polygon(points_of(part), colour)
        for part in shapely.get_parts(shapely.intersection(tiles, inside))
        if part.area
    ]
