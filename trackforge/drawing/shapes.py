"""The few shapes that the screen, PDF and SVG painters all understand.

Lengths are millimetres, y points up, and angles are degrees anticlockwise. Colours are `#rrggbb`,
or `#rrggbbaa` with an opacity.
"""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from trackforge.base.wording import one_line
from trackforge.geometry.point import XY

if TYPE_CHECKING:
    import shapely

Typeface = Literal["plain", "display"]
"""The plain typeface is for reading. The display one is heavy, slanted and kerned."""

FONT_FAMILY = "DejaVu Sans"
FONT_FILES = {False: "DejaVuSans.ttf", True: "DejaVuSans-Bold.ttf"}
"""The font's files in `resources/fonts/`, by boldness."""
DISPLAY_FONT_FILE = "Exo2-ExtraBoldItalic.ttf"
CAP_HEIGHT = 0.729
"""The height of capitals and digits in either face, as a share of the text's size."""


class Rect(NamedTuple):
    """A rectangle whose sides run along the axes."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[XY]) -> "Rect":
        numbers = list(chain.from_iterable(points)) or [0.0, 0.0]
        xs, ys = numbers[::2], numbers[1::2]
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


class Area(NamedTuple):
    """Many closed rings that are painted at once, with a fill, a stroke or both.

    Anticlockwise rings add to the area and clockwise ones are holes. Where rings overlap, a
    translucent fill is no darker than elsewhere.
    """

    rings: tuple[tuple[XY, ...], ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0


def area_of(
    geometry: "shapely.Geometry | Iterable[shapely.Geometry]",
    fill: str | None = None,
    stroke: str | None = None,
    width: float = 0.0,
) -> Area:
    """Makes one shape of the polygons in some geometry, and leaves out its lines and points."""
    import shapely  # slow to load, and the window imports this module as it starts

    whole = [geometry] if isinstance(geometry, shapely.Geometry) else list(geometry)
    parts = shapely.get_parts(shapely.get_parts(whole or [shapely.Polygon()]))
    rings = shapely.get_rings(shapely.orient_polygons(parts))
    points = list(zip(*shapely.get_coordinates(rings).T.tolist(), strict=True))
    ends = pairwise([0, *shapely.get_num_coordinates(rings).cumsum().tolist()])
    return Area(tuple(tuple(points[start : end - 1]) for start, end in ends), fill, stroke, width)


class Line(NamedTuple):
    """An open line through some points. Lines and outlines have round joins."""

    points: tuple[XY, ...]
    stroke: str
    width: float
    dash: tuple[float, ...] = ()
    round_caps: bool = False
    """Whether its ends, and those of its dashes, are round instead of flat."""


class Circle(NamedTuple):
    """A circle with a fill, a stroke or both."""

    centre: XY
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0


class Picture(NamedTuple):
    """An image that is stretched to fill a rectangle."""

    image: bytes
    """A PNG or JPEG file whose pixels are stored upright."""
    rect: Rect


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
    face: Typeface = "plain"
    """A text with a letter that the display face lacks is set whole in the plain one."""

    @property
    def printable(self) -> str:
        """What painters draw: one line of visible characters, with accents composed."""
        return unicodedata.normalize("NFC", one_line(self.text))


Shape = Polygon | Area | Line | Circle | Picture | Text


@dataclass(frozen=True, eq=False)
class Figure:
    """A group of shapes in their own coordinates.

    Figures compare by identity, so painters can cache them.
    """

    shapes: tuple[Shape, ...]

    @cached_property
    def bounds(self) -> Rect:
        """A box that is sure to hold all the ink."""
        inked = (shape for shape in self.shapes if not isinstance(shape, Area) or shape.rings)
        lefts, bottoms, rights, tops = zip(
            *(list(map(_bounds_of, inked)) or [Rect(0, 0, 0, 0)]), strict=True
        )
        return Rect(min(lefts), min(bottoms), max(rights), max(tops))


class Placed(NamedTuple):
    """A figure scaled, then turned, then moved to `at`."""

    figure: Figure
    at: XY = (0.0, 0.0)
    angle: float = 0.0
    scale: float = 1.0
    clip: "Clip | None" = None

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
        clips = {clip: clip and clip.moved(self) for clip in {item.clip for item in items}}
        return tuple(
            Placed(figure, at, angle + self.angle, scale * self.scale, clips[clip])
            for (figure, _at, angle, scale, clip), at in zip(
                items, self.map(item.at for item in items), strict=True
            )
        )


@dataclass(frozen=True, eq=False)
class Clip:
    """An outline with holes, beyond which a placed figure does not show.

    It lies in the coordinates that the figure is placed in. Clips compare by identity, and painters
    set one just once for a run of figures that share it.
    """

    rings: tuple[tuple[XY, ...], ...]
    """The rings, as an `Area` has them."""

    def moved(self, transform: Transform) -> "Clip":
        return Clip(tuple(tuple(transform.map(ring)) for ring in self.rings))


class Layer(NamedTuple):
    """A named group of placed figures, from the bottom up."""

    name: str
    """A fixed identifier, such as `road`."""
    items: tuple[Placed, ...]

    def clipped(self, clip: Clip | None) -> "Layer":
        """Gives each figure the clip, which then goes with it onto any page or cut-out."""
        return Layer(self.name, tuple(Placed(*item[:4], clip) for item in self.items))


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
        moved = iter(transform.map_items(item for layer in self.layers for item in layer.items))
        layers = (Layer(name, tuple(islice(moved, len(items)))) for name, items in self.layers)
        cover = (tuple(transform.map(polygon)) for polygon in self.cover)
        return Drawing(self.title, tuple(layers), tuple(cover))


def _bounds_of(shape: Shape) -> Rect:
    match shape:
        case Polygon() | Line():
            return Rect.around(shape.points).grown(shape.width / 2)
        case Area():
            return Rect.around(chain.from_iterable(shape.rings)).grown(shape.width / 2)
        case Picture():
            return shape.rect
        case Circle():
            return Rect.around([shape.centre]).grown(shape.radius + shape.width / 2)
        case Text():
            # No glyph is much wider than the font's size.
            width = min(shape.fit or math.inf, 1.1 * shape.size * len(shape.text))
            left = {"start": 0.0, "middle": -width / 2, "end": -width}[shape.anchor]
            upright = Rect(left, -shape.size, left + width, shape.size)
            return Rect.around(Transform(shape.at, shape.angle).map(upright.corners))
