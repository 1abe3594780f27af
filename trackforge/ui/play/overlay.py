"""What play mode paints over the board: lit places, the chosen route, the cars and their tags."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath

from trackforge.drawing.cars import (
    CAR_LENGTH,
    CAR_WIDTH,
    DISC_DIAMETER,
    car,
    number_disc,
    text_colour_on,
)
from trackforge.drawing.places import BoardPlace
from trackforge.drawing.primitives import readable_angle, rectangle, rounded_rect
from trackforge.drawing.shapes import Figure, Placed, Polygon, Rect, Text
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.pose import Pose
from trackforge.track.ribbon import DECK_HALF_WIDTH, to_board
from trackforge.ui.board.highlights import cosmetic_pen, dot
from trackforge.ui.board.painter import paint_items, polygon_of
from trackforge.ui.board.view import InputHandler
from trackforge.ui.play.keys import is_digit_in_disguise
from trackforge.ui.play.prompt import CHOSEN, MarkStyle, PlaceMark, Prompt
from trackforge.ui.play.scene import PlacedCar

_MIN_DISC_PIXELS = 12
"""Pixels across a car's own disc. Below this its number moves out to a tag."""
_TAG = 21
_MAX_TRIES = 300
_MIN_CAR_PIXELS = 19
_DOT = 9.0
"""A dot's radius in millimetres."""
_REACH = 12
"""A click this many pixels from a lit place still picks it."""
_BACKING = Figure((Polygon(rounded_rect(CAR_LENGTH + 3, CAR_WIDTH + 3, 6), "#ffffff"),))
"""Beneath a small car, whose tyres would be lost on asphalt."""


class RaceOverlay(InputHandler):
    """The layer over one view of the board that paints the race and takes its clicks."""

    def __init__(self, hovered: Callable[[bool], object]) -> None:
        self.prompt = Prompt()
        self.placed_cars: dict[int, PlacedCar] = {}
        self.moving: PlacedCar | None = None
        self.turn: int | None = None
        self.decks: Sequence[Pose] = ()
        """Where each bridge begins."""
        self.wants_digits = False
        self.wants_numpad = False
        self._hovered = hovered
        self._under: PlaceMark | None = None
        self._zoom = 1.0

    def press(self, point: XY, modifiers: Qt.KeyboardModifier) -> None:
        if (mark := self._mark_at(point)) and mark.pick:
            mark.pick()

    def move(self, point: XY) -> None:
        if (under := self._mark_at(point)) is not self._under:
            self._under = under
            self._hovered(under is not None)

    def leave(self) -> None:
        self._under = None
        self._hovered(False)

    def wants_key(self, event: QKeyEvent) -> bool:
        """A Czech keyboard has + where 1 is. While a digit is wanted, it must not zoom."""
        return self.wants_digits and is_digit_in_disguise(event, with_numpad=self.wants_numpad)

    def _mark_at(self, point: XY) -> PlaceMark | None:
        marks = [mark for mark in self.prompt.marks if mark.pick]
        for mark in marks:
            outline = polygon_of(mark.place.outline)
            if outline.containsPoint(QPointF(*point), Qt.FillRule.OddEvenFill):
                return mark
        near = [mark for mark in marks if math.dist(mark.place.at, point) * self._zoom < _REACH]
        return min(near, key=lambda mark: math.dist(mark.place.at, point), default=None)

    def paint(self, painter: QPainter) -> None:
        zoom = self._zoom = painter.transform().m11()
        marks = sorted(self.prompt.marks, key=lambda mark: mark.style is not MarkStyle.FAINT)
        for mark in marks:
            if mark.style is not MarkStyle.DOT or mark is self._under:
                _paint_mark(painter, mark, mark is self._under)
        _paint_route(painter, self.prompt.route)
        for mark in marks:
            if mark.style is MarkStyle.DOT:
                dot(painter, mark.place.at, mark.colour, max(_DOT * zoom, 4))
        self._paint_words(painter, [mark for mark in marks if mark.text and zoom > 0.55])

        placed_cars = [*self.placed_cars.values(), *([self.moving] if self.moving else [])]
        if DISC_DIAMETER * zoom >= _MIN_DISC_PIXELS:
            self._paint_close(painter, placed_cars)
        else:
            self._paint_far(painter, placed_cars)

    def _paint_words(self, painter: QPainter, worded: list[PlaceMark]) -> None:
        """A cell has no room for both, so its sign gives way to its text only under the mouse."""
        signs = dict(self.prompt.signs)
        if self._under and self._under in worded:
            signs.pop(self._under.place, None)
        paint_items(painter, (_label(mark) for mark in worded if mark.place not in signs))
        paint_items(painter, (Placed(sign, place.at) for place, sign in signs.items()))

    def _paint_close(self, painter: QPainter, placed_cars: list[PlacedCar]) -> None:
        for placed_car in placed_cars:
            (driver, place), body = placed_car, _car(placed_car, self._zoom)
            if driver.number == self.turn:
                _paint_halo(painter, place.at, CAR_LENGTH * 0.62)
            size = min(1, max(0.72 * body.scale, 18 / DISC_DIAMETER / self._zoom))
            disc = Placed(number_disc(driver.number, driver.colour), place.at, 0, size)
            self._paint_car(painter, place, [body, disc])

    def _paint_car(self, painter: QPainter, place: BoardPlace, items: list[Placed]) -> None:
        """A car that heads across a bridge is under it."""
        painter.save()
        for deck in self.decks:
            across = abs(math.sin(math.radians(place.degrees - deck.degrees))) > 0.7
            if across and math.dist(place.at, deck.point.mm) < EDGE_MM * 1.5:
                painter.setClipPath(_around(deck), Qt.ClipOperation.IntersectClip)
        paint_items(painter, items)
        painter.restore()

    def _paint_far(self, painter: QPainter, placed_cars: list[PlacedCar]) -> None:
        """Each number is on a tag beside its car; a player's tag has a broad rim."""
        zoom, lit = self._zoom, tuple(mark.place.at for mark in self.prompt.marks)
        seen = painter.transform().inverted()[0].mapRect(QRectF(painter.window()))
        frame = Rect(seen.left(), seen.top(), seen.right(), seen.bottom())
        spots = _tag_spots(tuple(self.placed_cars.values()), lit, zoom, frame)
        if self.moving:
            spots = [*spots, *_tag_spots((self.moving,), (), zoom, frame)]
        painter.setPen(cosmetic_pen("#23272e", 1))
        for placed_car, spot in zip(placed_cars, spots, strict=True):
            painter.drawLine(QPointF(*placed_car.place.at), QPointF(*spot))
        for placed_car in placed_cars:
            self._paint_car(
                painter, placed_car.place, [_car(placed_car, zoom)._replace(figure=_BACKING)]
            )
        for placed_car in placed_cars:
            self._paint_car(painter, placed_car.place, [_car(placed_car, zoom)])
        for (driver, _place), spot in zip(placed_cars, spots, strict=True):
            dot(painter, spot, "white", _TAG / 2 + (0 if driver.computer else 2))
            if driver.number == self.turn:
                _paint_halo(painter, spot, (_TAG / 2 + 3.5) / zoom)
            disc = number_disc(driver.number, driver.colour)
            paint_items(painter, [Placed(disc, spot, 0, _TAG / DISC_DIAMETER / zoom)])


def place_along(way: Sequence[BoardPlace], share: float) -> BoardPlace:
    """Return where a car is after this share of its way, starting and stopping gently."""
    steps = share * share * (3 - 2 * share) * (len(way) - 1)
    index = min(int(steps), len(way) - 1)
    near, far, part = way[index], way[min(index + 1, len(way) - 1)], steps - index
    (x, y), (far_x, far_y) = near.at, far.at
    turn = (far.degrees - near.degrees + 180) % 360 - 180
    at = x + (far_x - x) * part, y + (far_y - y) * part
    return BoardPlace(at, near.degrees + turn * part, way[-1].length, ())


def _around(deck: Pose) -> QPainterPath:
    """Return a clip path of everything near a bridge but its deck."""
    path, far = QPainterPath(), 10 * EDGE_MM
    for corners in (
        rectangle(-far, -far, far, far),
        rectangle(0, -DECK_HALF_WIDTH, EDGE_MM, DECK_HALF_WIDTH),
    ):
        path.addPolygon(polygon_of(to_board(deck, corner) for corner in corners))
        path.closeSubpath()
    return path


def _car(placed_car: PlacedCar, zoom: float) -> Placed:
    place = placed_car.place
    scale = max(min(place.length / CAR_LENGTH, 1), 0.75, _MIN_CAR_PIXELS / CAR_LENGTH / zoom)
    return Placed(car(placed_car.driver.colour), place.at, place.degrees, scale)


@lru_cache(maxsize=8)
def _tag_spots(
    placed_cars: tuple[PlacedCar, ...], lit: tuple[XY, ...], zoom: float, frame: Rect
) -> list[XY]:
    """Place each tag as near its car as it can be without hiding a car, a mark or a tag."""
    taken = [
        (at, 0.8 * _TAG / zoom)
        for at in (*(placed_car.place.at for placed_car in placed_cars), *lit)
    ]
    spots, inside = [], frame.grown(-(_TAG / 2 + 3) / zoom)
    for _driver, place in placed_cars:
        around = _points_around(place, zoom)
        if _within(frame, place.at):  # A car in view keeps its tag in view, if there is room.
            seen = (spot for spot in islice(around, _MAX_TRIES) if _within(inside, spot))
            around = chain(seen, _points_around(place, zoom))
        spot = next(
            spot for spot in around if all(math.dist(spot, at) >= room for at, room in taken)
        )
        spots.append(spot)
        taken.append((spot, (_TAG + 2) / zoom))
    return spots


def _within(box: Rect, point: XY) -> bool:
    return box.left <= point[0] <= box.right and box.bottom <= point[1] <= box.top


def _points_around(place: BoardPlace, zoom: float) -> Iterator[XY]:
    """Yield points about a car, ever further out, those abreast of it first."""
    (x, y), reach = place.at, _TAG
    while True:
        for degrees in 90, -90, 65, -65, 115, -115, 40, -40, 140, -140:
            angle = math.radians(place.degrees + degrees)
            yield x + reach / zoom * math.cos(angle), y + reach / zoom * math.sin(angle)
        reach += 7


def _paint_mark(painter: QPainter, mark: PlaceMark, hovered: bool) -> None:
    faint = mark.style is MarkStyle.FAINT and not hovered
    fill = QColor(mark.colour)
    fill.setAlphaF(0.3 if faint else 0.92 if mark.text else 0.7)
    painter.setBrush(fill)
    if faint:
        painter.setPen(cosmetic_pen(mark.colour, 1))
    else:
        painter.setPen(cosmetic_pen("white", 3 if hovered else 1.5))
    painter.drawPolygon(polygon_of(mark.place.outline))


def _label(mark: PlaceMark) -> Placed:
    place = mark.place
    room = 2 * _DOT if mark.style is MarkStyle.DOT else place.length
    angle = readable_angle(place.degrees) if len(mark.text) > 2 else 0
    return Placed(_label_figure(mark.text, text_colour_on(mark.colour), room), place.at, angle)


@lru_cache(maxsize=256)
def _label_figure(text: str, colour: str, room: float) -> Figure:
    return Figure((Text((0, 0), text, 11.5, colour, bold=True, fit=room - 3),))


def _paint_route(painter: QPainter, route: Sequence[BoardPlace]) -> None:
    if len(route) < 2:
        return
    # The line stops at the edge of the last place, whose wording it would hide.
    (x, y), (end_x, end_y) = route[-2].at, route[-1].at
    line = polygon_of([*(place.at for place in route[:-1]), ((x + end_x) / 2, (y + end_y) / 2)])
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, pixels in ("white", 5), (CHOSEN, 3):
        painter.setPen(cosmetic_pen(colour, pixels))
        painter.drawPolyline(line)
        painter.drawPolygon(polygon_of(route[-1].outline))


def _paint_halo(painter: QPainter, at: XY, radius: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, pixels in ("white", 5), (CHOSEN, 3):
        painter.setPen(cosmetic_pen(colour, pixels))
        painter.drawEllipse(QPointF(*at), radius, radius)
