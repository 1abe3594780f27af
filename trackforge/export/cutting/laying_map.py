"""The map of how to lay loose pieces: each with its number, and the way that its arrow points."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from trackforge.base.i18n import _
from trackforge.drawing.cutout import Cutout, corners_of
from trackforge.drawing.loose.track_pieces import LooseTrack, TrackPiece
from trackforge.drawing.shapes import XY, Box, Polygon, Shape, Text
from trackforge.drawing.strokes import moved
from trackforge.export.blocks import BLACK, WHITE
from trackforge.export.cutting.leaflet import Leaflet
from trackforge.export.page import BoxIndex, Panel, View
from trackforge.geometry.point import EDGE_MM
from trackforge.track.ribbon import Sweep, spread
from trackforge.track.survey import Survey

_SMALLEST = 15 / EDGE_MM
"""With a shorter edge on the map, the numbers of neighbouring triangles would collide."""
_LARGEST = 45 / EDGE_MM
_RIM = 15.0


class _Pin(NamedTuple):
    """A piece in its place on the board, at the default edge length."""

    number: int
    cutout: Cutout
    at: XY
    heading: float

    def turned(self, angle: float) -> "_Pin":
        (at,) = moved([self.at], (0, 0), angle)
        return _Pin(self.number, self.cutout.placed((0, 0), angle), at, self.heading + angle)


def draw_map(leaflet: Leaflet, survey: Survey, loose: LooseTrack, spare: float) -> None:
    """In the room that is left, less `spare` mm if it can. A large board gets further pages."""
    room = leaflet.room
    pins = [_pin(survey, piece) for piece in loose.pieces]
    strips = [strip.scaled(1 / survey.track.scale) for strip in loose.strips]
    board = _around(pins, strips)
    angle = 90 if board.width > board.height and _fitted(board, room).scale < _SMALLEST else 0
    pins = [pin.turned(angle) for pin in pins]
    strips = [strip.placed((0, 0), angle) for strip in strips]
    board = _around(pins, strips)
    view = _fitted(board, room._replace(bottom=room.bottom + min(spare, room.height / 2)))
    if view.scale < 1.3 * _SMALLEST:
        view = _fitted(board, room)
    if view.scale >= _SMALLEST:
        leaflet.show(_detail(view, pins, strips), view.frame.height)
        return
    window = leaflet.area._replace(top=leaflet.area.top - 12)
    parts = _parts(board, window, pins)
    leaflet.show([_overview(view, pins, parts)], view.frame.height)
    index = BoxIndex((Box.around(pin.cutout.outline), pin) for pin in pins)
    for number, part in enumerate(parts, 1):
        heading = _("Map, part {number} of {count}").format(number=number, count=len(parts))
        leaflet.turn_page(heading)
        leaflet.heading(heading)
        view = _fitted(part.grown(EDGE_MM / 2), leaflet.room)
        leaflet.show(_detail(view, index.touching(view.area), strips), view.frame.height)


def _pin(survey: Survey, piece: TrackPiece) -> _Pin:
    leg, track = piece.leg, survey.track
    ends = (0, 1) if leg.forward else (1, 0)
    sweep = Sweep(track.road(leg).entry, survey.ribbon(leg), *ends)
    entry = track.by_id[leg.segment].roads[0].entry
    cutout = piece.cutout.placed(entry.point.mm, entry.degrees, 1 / track.scale)
    return _Pin(piece.number, cutout, sweep.point(0.5), sweep.degrees(0.5))


def _around(pins: Sequence[_Pin], strips: Sequence[Cutout]) -> Box:
    cutouts = *(pin.cutout for pin in pins), *strips
    return Box.around(point for cutout in cutouts for point in cutout.outline).grown(_RIM)


def _fitted(area: Box, room: Box) -> View:
    return View.fitted(area, room, _LARGEST)


def _parts(board: Box, window: Box, pins: Sequence[_Pin]) -> list[Box]:
    """The cells of a grid that hold a piece, in the order that the pieces come to them."""
    width, height = (
        whole / math.ceil(whole / (side / _SMALLEST - EDGE_MM))
        for whole, side in ((board.width, window.width), (board.height, window.height))
    )
    cells = dict.fromkeys(
        ((pin.at[0] - board.left) // width, (pin.at[1] - board.bottom) // height) for pin in pins
    )
    corners = ((board.left + x * width, board.bottom + y * height) for x, y in cells)
    return [Box(left, bottom, left + width, bottom + height) for left, bottom in corners]


def _overview(view: View, pins: Sequence[_Pin], parts: list[Box]) -> Panel:
    shapes: list[Shape] = [
        Polygon(tuple(map(view.point, p.cutout.outline)), "#b0b0b0") for p in pins
    ]
    for number, part in enumerate(map(view.box, parts), 1):
        size = min(7, part.height / 2, part.width / 2)
        shapes.append(Polygon(part.corners, None, BLACK, 0.25))
        shapes.append(Text(part.centre, str(number), size, BLACK, bold=True, fit=part.width - 1))
    return Panel.of(shapes)


def _detail(view: View, pins: Sequence[_Pin], strips: Sequence[Cutout]) -> Iterator[Panel]:
    """Each piece's own artwork, so that the map looks like what lies on the table."""
    borders = []
    for cutout in *(pin.cutout for pin in pins), *strips:
        small = cutout.placed(view.point((0, 0)), 0, view.scale)
        shown = shapely.clip_by_rect(shapely.Polygon(small.outline), *view.frame)
        for part in shapely.get_parts(shown):
            yield Panel(small.items, corners_of(part))
            borders.append(Polygon(corners_of(part), None, BLACK, 0.3))
    radius = min(4.0, 30 * view.scale)
    flags = (shape for pin in pins for shape in _flag(pin, view.point(pin.at), radius))
    yield Panel.of([*borders, *flags])._replace(clip=view.frame.grown(0.2).corners)


def _flag(pin: _Pin, at: XY, radius: float) -> Iterator[Shape]:
    """A number in a drop, which points the way."""
    rim = (
        (radius * math.cos(angle), radius * math.sin(angle))
        for angle in spread(math.radians(55), math.radians(305), 20)
    )
    yield Polygon(moved([(1.75 * radius, 0), *rim], at, pin.heading), WHITE, BLACK, 0.25)
    yield Text(at, str(pin.number), 1.15 * radius, BLACK, bold=True, fit=1.75 * radius)
