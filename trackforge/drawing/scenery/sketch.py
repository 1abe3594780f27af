"""A list of shapes that are being drawn under the board's light. A point is x + iy, in mm."""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.light import SHADOW, SHADOW_LENGTH, TOWARDS_LIGHT, face_tone
from trackforge.drawing.scenery.palette import Palette
from trackforge.drawing.shapes import Area, Circle, Figure, Line, Polygon, Shape
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import ComplexPoints, Floats

Points = Sequence[complex] | ComplexPoints


class Sketcher:
    """Shapes in the order in which they are painted, and the frame that new ones are given in."""

    def __init__(self, palette: Palette, light: complex = TOWARDS_LIGHT) -> None:
        self.palette = palette
        self.light = light
        """The direction of the light, in this sketch's own frame."""
        self.shapes: list[Shape] = []
        self._origin, self._turn = 0j, 1 + 0j

    def moved(self, at: complex, degrees: float = 0) -> "Sketcher":
        """Returns a sketch that adds to the same shapes, about another origin."""
        turn = heading(degrees)
        part = Sketcher(self.palette, self.light / turn)
        part.shapes = self.shapes
        part._origin, part._turn = self._origin + at * self._turn, self._turn * turn
        return part

    def figure(self) -> Figure:
        return Figure(tuple(self.shapes))

    def polygon(
        self, points: Points, fill: str | None, stroke: str | None = None, width: float = 0
    ) -> None:
        self.shapes.append(Polygon(self._placed(points), fill, stroke, width))

    def box(self, at: complex, length: float, width: float, fill: str, radius: float = 0) -> None:
        self.polygon(oblong(at, length, width, radius), fill)

    def disc(
        self,
        at: complex,
        radius: float,
        fill: str | None,
        stroke: str | None = None,
        width: float = 0,
    ) -> None:
        self.shapes.append(Circle(self._placed([at])[0], round(radius, 2), fill, stroke, width))

    def line(
        self,
        points: Points,
        stroke: str,
        width: float,
        dash: tuple[float, ...] = (),
        round_caps: bool = False,
    ) -> None:
        self.shapes.append(Line(self._placed(points), stroke, width, dash, round_caps))

    def patches(
        self, rings: Iterable[Points], fill: str | None, stroke: str | None = None, width: float = 0
    ) -> None:
        """Paints many outlines as one shape. One that runs the other way round is a hole."""
        if outlines := list(rings):
            points = self._placed(np.concatenate(outlines))  # far quicker than ring by ring
            ends = pairwise(accumulate(map(len, outlines), initial=0))
            placed = tuple(points[start:end] for start, end in ends)
            self.shapes.append(Area(placed, fill, stroke, width))

    def region(
        self, area: BaseGeometry, fill: str | None, stroke: str | None = None, width: float = 0
    ) -> None:
        self.patches(rings_of(area), fill, stroke, width)

    def strokes(self, ends: Iterable[Points], colour: str, width: float) -> None:
        """Paints many straight lines, each given by its two ends, as one shape."""
        pairs = np.array(list(ends), complex).reshape(-1, 2)
        side = np.exp(1j * np.angle(pairs[:, 1:] - pairs[:, :1])) * 0.5j * width
        self.patches(np.hstack([pairs - side, pairs[:, ::-1] + side]), colour)

    def throw(self, height: float) -> complex:
        """Returns how far from a point at this height its shadow falls."""
        return -self.light * SHADOW_LENGTH * height

    def shadow(self, outline: Points, height: float) -> None:
        """Paints the shadow of an upright convex body."""
        self.shadows([(outline, height)])

    def shadows(self, bodies: Iterable[tuple[Points, float]]) -> None:
        """Paints the shadows of several bodies, no darker where they overlap."""
        swept = (np.append(foot, np.add(foot, self.throw(height))) for foot, height in bodies)
        self.patches(map(convex_hull, swept), SHADOW)

    def tone(self, colour: str, facing: complex) -> str:
        """Returns the colour of a slope that falls away in the direction `facing`."""
        return face_tone(colour, facing, self.light)

    def _placed(self, points: Points) -> tuple[XY, ...]:
        moved = np.asarray(points, complex) * self._turn + self._origin
        numbers = iter((np.rint(moved.view(float) * 100) / 100).tolist())
        return tuple(zip(numbers, numbers, strict=True))


def heading(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def degrees_of(direction: complex) -> float:
    return math.degrees(cmath.phase(direction))


@cache
def circle(count: int) -> ComplexPoints:
    """Returns so many points round the unit circle, anticlockwise."""
    points = np.exp(2j * np.pi * np.arange(count) / count)
    points.flags.writeable = False
    return points


_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
_QUARTERS = np.exp(0.5j * np.pi * (np.arange(4)[:, None] + np.linspace(0, 1, 4)))


def oblong(at: complex, length: float, width: float, radius: float = 0) -> ComplexPoints:
    """Returns a rectangle along the x axis, anticlockwise, with square or round corners."""
    corners = at + _CORNERS.real * (length / 2 - radius) + 1j * _CORNERS.imag * (width / 2 - radius)
    return np.asarray((corners[:, None] + radius * _QUARTERS).ravel() if radius else corners)


def mirrored(half: Points) -> ComplexPoints:
    """Completes an outline that is the same on both sides of the x axis."""
    return np.append(half, np.conj(half)[::-1])


def convex_hull(points: ComplexPoints) -> ComplexPoints:
    return points_in(line_of(points).convex_hull)[:0:-1]


def points_in(geometry: BaseGeometry) -> ComplexPoints:
    return shapely.get_coordinates(geometry).view(complex).ravel()


def polygon_of(points: Points) -> shapely.Polygon:
    return cast(shapely.Polygon, shapely.polygons(_pairs(points)))


def line_of(points: Points) -> shapely.LineString:
    return cast(shapely.LineString, shapely.linestrings(_pairs(points)))


def _pairs(points: Points) -> Floats:
    return np.array(points, complex).view(float).reshape(-1, 2)


def polygons_in(area: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def lines_in(geometry: BaseGeometry) -> list[shapely.LineString]:
    parts = shapely.get_parts(geometry)
    return [part for part in parts if isinstance(part, shapely.LineString) and not part.is_empty]


def rings_of(area: BaseGeometry) -> list[ComplexPoints]:
    """Returns the outlines of an area anticlockwise, and those of its holes clockwise."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return [points_in(ring)[:-1] for ring in rings]
