"""The few shapes that the screen, PDF and SVG painters all understand.

Lengths are millimetres, y points up, and angles are degrees anticlockwise. Colours are `#rrggbb`.
"""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from trackforge.base.wording import one_line
from trackforge.geometry.point import XY

FONT_FAMILY = "DejaVu Sans"
FONT_FILES = {False: "DejaVuSans.ttf", True: "DejaVuSans-Bold.ttf"}
"""The font's files in `resources/fonts/`, by boldness."""
CAP_HEIGHT = 0.729
"""The height of the font's capitals and digits, as a share of its size."""


class Rect(NamedTuple):
    """A rectangle whose sides run along the axes."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[XY]) -> "Rect":
        xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def holding(cls, boxes: Iterable["Rect"]) -> "Rect":
        return cls.around(corner for box in boxes for corner in box.corners)

    @property
    def centre(self) -> XY:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def corners(self) -> tuple[XY, ...]:
        left, bottom, right, top = self
        return (left, bottom), (right, bottom), (right, top), (left, top)

    def grown(self, margin: float) -> "Rect":
        return Rect(
            self.left - margin, self.bottom - margin, self.right + margin, self.top + margin
        )


class Polygon(NamedTuple):
    """A closed outline with a fill, a stroke or both.

    Curves are polygons too, with corners so close that no printer shows them.
    """

    points: tuple[XY, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0


class Line(NamedTuple):
    """An open line through some points. Lines and outlines have round joins and flat ends."""

    points: tuple[XY, ...]
    stroke: str
    width: float
    dash: tuple[float, ...] = ()


class Circle(NamedTuple):
    """A circle with a fill, a stroke or both."""

    centre: XY
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0


class NameArea(NamedTuple):
    """A user's whole text and the room that it has, so that a printout can set it again."""

    text: str
    at: XY
    """Where the text would be anchored if it took one line."""
    height: float


class Text(NamedTuple):
    """One line of text. `at` is level with the middle of its capitals."""

    at: XY
    text: str
    size: float
    fill: str
    angle: float = 0.0
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    fit: float | None = None
    """Painters shrink the text until it is no wider than this."""
    area: NameArea | None = None
    """What each unturned line of a user's text belongs to. The area is as wide as `fit`."""

    @property
    def printable(self) -> str:
        """What painters draw: one line of visible characters, with accents composed."""
        return unicodedata.normalize("NFC", one_line(self.text))


Shape = Polygon | Line | Circle | Text


@dataclass(frozen=True, eq=False)
class Figure:
    """A group of shapes in their own coordinates.

    Figures compare by identity, so painters can cache them.
    """

    shapes: tuple[Shape, ...]

    @cached_property
    def bounds(self) -> Rect:
        """A box that is sure to hold all the ink."""
        return Rect.holding(map(_bounds_of, self.shapes))


class Placed(NamedTuple):
    """A figure scaled, then turned, then moved to `at`."""

    figure: Figure
    at: XY = (0.0, 0.0)
    angle: float = 0.0
    scale: float = 1.0

    def map(self, points: Iterable[XY]) -> Iterator[XY]:
        return Transform(self.at, self.angle, self.scale).map(points)

    @property
    def bounds(self) -> Rect:
        return Rect.around(self.map(self.figure.bounds.corners))


class Transform(NamedTuple):
    """A scaling about the origin, then a turn about it, then a move of the origin to `offset`."""

    offset: XY = (0.0, 0.0)
    angle: float = 0.0
    scale: float = 1.0

    def map(self, points: Iterable[XY]) -> Iterator[XY]:
        cos = self.scale * math.cos(math.radians(self.angle))
        sin = self.scale * math.sin(math.radians(self.angle))
        return (
            (self.offset[0] + x * cos - y * sin, self.offset[1] + x * sin + y * cos)
            for x, y in points
        )

    def map_items(self, items: Iterable[Placed]) -> tuple[Placed, ...]:
        items = tuple(items)
        return tuple(
            Placed(item.figure, at, item.angle + self.angle, item.scale * self.scale)
            for item, at in zip(items, self.map(item.at for item in items), strict=True)
        )


class Layer(NamedTuple):
    """A named group of placed figures, from the bottom up."""

    name: str
    """A fixed identifier, such as `road`."""
    items: tuple[Placed, ...]


@dataclass(frozen=True)
class Drawing:
    """A whole picture, such as a board: its layers and the area that they cover."""

    title: str
    layers: tuple[Layer, ...]
    """The layers, from the bottom up."""
    cover: tuple[tuple[XY, ...], ...]
    """Polygons that together hold everything drawn; paper outside them stays blank."""

    @cached_property
    def bounds(self) -> Rect:
        return Rect.around(point for polygon in self.cover for point in polygon)

    def scaled(self, factor: float) -> "Drawing":
        return self.moved(Transform(scale=factor))

    def moved(self, transform: Transform) -> "Drawing":
        layers = (Layer(name, transform.map_items(items)) for name, items in self.layers)
        cover = (tuple(transform.map(polygon)) for polygon in self.cover)
        return Drawing(self.title, tuple(layers), tuple(cover))


def _bounds_of(shape: Shape) -> Rect:
    match shape:
        case Polygon() | Line():
            return Rect.around(shape.points).grown(shape.width / 2)
        case Circle():
            return Rect.around([shape.centre]).grown(shape.radius + shape.width / 2)
        case Text():
            # No glyph is much wider than the font's size.
            width = min(shape.fit or math.inf, 1.1 * shape.size * len(shape.text))
            left = {"start": 0.0, "middle": -width / 2, "end": -width}[shape.anchor]
            upright = Rect(left, -shape.size, left + width, shape.size)
            return Rect.around(Transform(shape.at, shape.angle).map(upright.corners))
