"""A rules card's diagram: a piece of a real board, with cars, arrows, dice and badges on it.

Lengths are millimetres at the default edge length.
"""

import math
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise
from string import ascii_uppercase

import shapely
from shapely.ops import substring

from trackforge.drawing.board import draw_roads
from trackforge.drawing.builder import LayerName
from trackforge.drawing.cars import CAR_COLOURS, car, text_colour_on
from trackforge.drawing.dice import die
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.primitives import points_of, rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Placed, Polygon, Rect, Shape, Text, Transform
from trackforge.drawing.theme import Theme, blend
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.ribbon import evenly_spaced

CLEAR_OF_CAR, CLEAR_OF_SIGN = 14.0, 8.5
"""How far from the middle of a place an arrow stops."""
_BADGE_HEIGHT = 15.0
_LAYERS = LayerName.VERGES, LayerName.RUNOFFS, LayerName.ROAD, LayerName.MARKS
_CAR_SCALE = 0.85
_SHAFT, _HEAD_LENGTH, _HEAD_WIDTH = 2.6, 6.0, 7.6
_DIE_PITCH = 18.5
_MARGIN = 4.5


class BadgeStyle(Enum):
    """The look of a badge. The shapes differ as well as the colours, for black and white."""

    PLAIN = auto()
    BOXED = auto()
    DARK = auto()
    BURST = auto()


class Diagram:
    """A picture while it is being drawn. Its marks stay upright however the board is turned."""

    def __init__(self, analysis: TrackAnalysis, theme: Theme, heading: float) -> None:
        """Turns the board so that a car whose heading is `heading` drives to the right."""
        self._theme = theme
        self._turn = Transform(angle=-heading)
        board = draw_roads(analysis, theme, neutral=True)
        self._road = self._turn.map_items(
            item for layer in board.layers if layer.name in _LAYERS for item in layer.items
        )
        self._marks: list[Placed] = []
        self._shown: list[XY] = []
        self._cars: list[XY] = []

    @property
    def focus(self) -> Rect:
        """The area that must be in the picture."""
        return Rect.around(self._shown).grown(_MARGIN)

    def items(self, area: Rect) -> list[Placed]:
        """Returns all that shows in an area, from the bottom up."""
        window = shapely.box(*area)
        road = (
            item
            for item in self._road
            if window.intersects(shapely.Polygon(item.map(item.figure.bounds.corners)))
        )
        return [*map(self._with_legible_text, road), *self._marks]

    def show(self, places: Iterable[BoardPlace]) -> None:
        """Keeps these places in the picture."""
        self._shown += self._turn.map(point for place in places for point in place.outline)

    def car(self, place: BoardPlace, number: int = 1, *, gone: bool = False) -> None:
        """Adds a car with its letter, or only its pale shape where it stood before."""
        theme, colour = self._theme, CAR_COLOURS[number - 1]
        at, angle = self._point(place.at), place.degrees + self._turn.angle
        self.show([place])
        self._cars.append(at)
        self._marks.append(Placed(_body(colour, theme, number, gone), at, angle, _CAR_SCALE))
        if not gone:
            fill = theme.paper if theme.monochrome else colour
            letter = Text((0, 0), car_letter(number), 8, text_colour_on(fill), bold=True)
            self._marks.append(
                Placed(Figure((Circle((0, 0), 5.2, fill, theme.ink, 0.6), letter)), at)
            )

    def arrow(self, start: XY, end: XY, clear: tuple[float, float], bow: float = 0) -> None:
        """Adds an arrow that keeps `clear` of its two points, and bulges `bow` to its right."""
        length = math.dist(start, end)
        curve = shapely.LineString(
            (length * t, -4 * bow * t * (1 - t)) for t in evenly_spaced(0, 1, 24)
        )
        tip = max(curve.length - clear[1], (curve.length + _HEAD_LENGTH) / 2 + 1)
        neck = tip - _HEAD_LENGTH
        shaft = substring(curve, min(clear[0], neck - 1), neck + 1)
        base = substring(curve, neck, neck + 0.01).buffer(_HEAD_WIDTH / 2, cap_style="flat")
        head = base.union(curve.interpolate(tip)).convex_hull
        outline = points_of(head.union(shaft.buffer(_SHAFT / 2, cap_style="flat")))
        theme = self._theme
        fill, edge = (theme.ink, theme.paper) if theme.outlined else (theme.yellow, theme.ink)
        (x, y), (to_x, to_y) = self._point(start), self._point(end)
        angle = math.degrees(math.atan2(to_y - y, to_x - x))
        self._marks.append(Placed(Figure((Polygon(outline, fill, edge, 0.6),)), (x, y), angle))

    def steps(self, places: Sequence[BoardPlace], *, to_car: bool = True) -> None:
        """Adds an arrow from each place to the next. A car stands on the first."""
        self.show(places)
        for start, end in pairwise(places):
            tail = CLEAR_OF_CAR if start is places[0] else CLEAR_OF_SIGN
            tip = CLEAR_OF_CAR if to_car and end is places[-1] else CLEAR_OF_SIGN
            self.arrow(start.at, end.at, (tail, tip))

    def highlight(self, place: BoardPlace) -> None:
        """Outlines a place where the car may go. It lies below the cars and arrows."""
        self.show([place])
        theme = self._theme
        inside = shapely.Polygon(place.outline).buffer(-1.2, join_style="mitre")
        rim = Polygon(points_of(inside), None, theme.ink if theme.outlined else theme.yellow, 1.2)
        self._marks.insert(0, Placed(Figure((rim,)), angle=self._turn.angle))

    def badge(self, at: XY, text: str, style: BadgeStyle = BadgeStyle.PLAIN) -> None:
        self._add(badge(text, style, self._theme), self._point(at))

    def dice(self, at: XY, faces: Sequence[int]) -> None:
        x, y = self._point(at)
        for index, face in enumerate(faces):
            self._add(die(face, self._theme), (x + (index - (len(faces) - 1) / 2) * _DIE_PITCH, y))

    def cross(self, at: XY) -> None:
        """Marks a place where the car may not go."""
        strokes = shapely.MultiLineString([[(-4, -4), (4, 4)], [(-4, 4), (4, -4)]])
        outline = points_of(strokes.buffer(1.7, quad_segs=3))
        theme = self._theme
        self._add(Figure((Polygon(outline, theme.ink, theme.paper, 1),)), self._point(at))

    def _with_legible_text(self, item: Placed) -> Placed:
        """Sets the road's numbers upright, and leaves out any that a car stands on."""
        shapes: list[Shape] = []
        for shape in item.figure.shapes:
            if not isinstance(shape, Text):
                shapes.append(shape)
            elif all(
                math.dist(next(item.map([shape.at])), at) > CLEAR_OF_SIGN for at in self._cars
            ):
                shapes.append(shape._replace(angle=-item.angle))
        return item._replace(figure=Figure(tuple(shapes)))

    def _add(self, figure: Figure, at: XY) -> None:
        self._marks.append(Placed(figure, at))
        self._shown += Placed(Figure(figure.shapes[:1]), at).bounds.corners

    def _point(self, at: XY) -> XY:
        return next(self._turn.map([at]))


def car_letter(number: int) -> str:
    """Names a car by a letter, because the numbers in a diagram count fields and speeds."""
    return ascii_uppercase[number - 1]


def badge(text: str, style: BadgeStyle, theme: Theme) -> Figure:
    """Draws a number, or a range of them, about the origin. Its first shape is its plate."""
    width = max(_BADGE_HEIGHT, 3 + 5.6 * len(text))
    fill, ink = theme.paper, theme.ink
    outline = rounded_rect(width, _BADGE_HEIGHT, _BADGE_HEIGHT / 2)
    if style is BadgeStyle.BOXED:
        fill, outline = theme.yellow, rounded_rect(width, _BADGE_HEIGHT, 1)
    elif style is BadgeStyle.DARK:
        fill, ink = theme.ink, theme.paper
    elif style is BadgeStyle.BURST:
        fill, ink = theme.area(theme.red)
        outline = _burst(width)
    plate = Polygon(outline, fill, theme.ink, 0.7)
    return Figure((plate, Text((0, 0), text, 8.4, ink, bold=True)))


def _burst(width: float) -> tuple[XY, ...]:
    corners = 28
    return tuple(
        (
            (width / 2 + reach) * math.cos(math.tau * index / corners),
            (_BADGE_HEIGHT / 2 + reach) * math.sin(math.tau * index / corners),
        )
        for index, reach in enumerate((4.0, 0.2) * (corners // 2))
    )


def _body(colour: str, theme: Theme, number: int, gone: bool) -> Figure:
    if not gone:
        return car(colour, theme, number - 1)
    parts = (shape for shape in car(colour).shapes if isinstance(shape, Polygon))
    whole = shapely.union_all([shapely.Polygon(part.points) for part in parts]).buffer(0.5)
    fill = theme.paper if theme.monochrome else blend(colour, theme.paper, 0.7)
    shapes: list[Shape] = [
        Polygon(points_of(part.exterior), fill, theme.ink, 0.5) for part in shapely.get_parts(whole)
    ]
    return Figure(tuple(shapes))
