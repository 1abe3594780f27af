"""The map of how to lay loose pieces: each with its number, and the way that its arrow points."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from trackforge.base.i18n import _
from trackforge.drawing.cutout import Cutout, vertices_of
from trackforge.drawing.loose.track_pieces import LooseTrack, TrackPiece
from trackforge.drawing.primitives import moved
from trackforge.drawing.shapes import Polygon, Rect, Shape, Text
from trackforge.export.blocks import BLACK, WHITE
from trackforge.export.page import FigureGroup, RectIndex, Viewport
from trackforge.export.page_flow import PageFlow
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.ribbon import RoadSection, evenly_spaced

_MIN_SCALE = 15 / EDGE_MM
"""With a shorter edge on the map, the numbers of neighbouring triangles would collide."""
_MAX_SCALE = 45 / EDGE_MM
_RIM = 15.0


class _MapPiece(NamedTuple):
    """A piece in its place on the board, at the default edge length."""

    number: int
    cutout: Cutout
    at: XY
    heading: float

    def turned(self, angle: float) -> "_MapPiece":
        (at,) = moved([self.at], (0, 0), angle)
        return _MapPiece(self.number, self.cutout.placed((0, 0), angle), at, self.heading + angle)


def add_segment_map(
    flow: PageFlow, analysis: TrackAnalysis, loose: LooseTrack, spare: float
) -> None:
    """Fills the page with the map, less `spare` mm if it can. A large board gets more pages."""
    room = flow.room
    pieces = [_map_piece(analysis, piece) for piece in loose.pieces]
    strips = [strip.scaled(1 / analysis.track.scale) for strip in loose.strips]
    board = _around(pieces, strips)
    angle = 90 if board.width > board.height and _fitted(board, room).scale < _MIN_SCALE else 0
    pieces = [piece.turned(angle) for piece in pieces]
    strips = [strip.placed((0, 0), angle) for strip in strips]
    board = _around(pieces, strips)
    view = _fitted(board, room._replace(bottom=room.bottom + min(spare, room.height / 2)))
    if view.scale < 1.3 * _MIN_SCALE:
        view = _fitted(board, room)
    if view.scale >= _MIN_SCALE:
        flow.show(_detail(view, pieces, strips), view.frame.height)
        return
    page_area = flow.area._replace(top=flow.area.top - 12)
    parts = _parts(board, page_area, pieces)
    flow.show([_overview(view, pieces, parts)], view.frame.height)
    index = RectIndex((Rect.around(piece.cutout.outline), piece) for piece in pieces)
    for number, part in enumerate(parts, 1):
        heading = _("Map, part {number} of {count}").format(number=number, count=len(parts))
        flow.new_page(heading)
        flow.heading(heading)
        view = _fitted(part.grown(EDGE_MM / 2), flow.room)
        flow.show(_detail(view, index.touching(view.area), strips), view.frame.height)


def _map_piece(analysis: TrackAnalysis, piece: TrackPiece) -> _MapPiece:
    leg, track = piece.leg, analysis.track
    ends = (0, 1) if leg.forward else (1, 0)
    section = RoadSection(track.road(leg).entry, analysis.ribbon(leg), *ends)
    entry = track.by_id[leg.segment].roads[0].entry
    cutout = piece.cutout.placed(entry.point.mm, entry.degrees, 1 / track.scale)
    return _MapPiece(piece.number, cutout, section.point(0.5), section.degrees(0.5))


def _around(pieces: Sequence[_MapPiece], strips: Sequence[Cutout]) -> Rect:
    cutouts = *(piece.cutout for piece in pieces), *strips
    return Rect.around(point for cutout in cutouts for point in cutout.outline).grown(_RIM)


def _fitted(area: Rect, room: Rect) -> Viewport:
    return Viewport.fitted(area, room, _MAX_SCALE)


def _parts(board: Rect, page_area: Rect, pieces: Sequence[_MapPiece]) -> list[Rect]:
    """Returns the cells of a grid that hold a piece, in the order that the pieces come to them."""
    width, height = (
        whole / math.ceil(whole / (side / _MIN_SCALE - EDGE_MM))
        for whole, side in ((board.width, page_area.width), (board.height, page_area.height))
    )
    cells = dict.fromkeys(
        ((piece.at[0] - board.left) // width, (piece.at[1] - board.bottom) // height)
        for piece in pieces
    )
    corners = ((board.left + x * width, board.bottom + y * height) for x, y in cells)
    return [Rect(left, bottom, left + width, bottom + height) for left, bottom in corners]


def _overview(view: Viewport, pieces: Sequence[_MapPiece], parts: list[Rect]) -> FigureGroup:
    shapes: list[Shape] = [
        Polygon(tuple(map(view.point, p.cutout.outline)), "#b0b0b0") for p in pieces
    ]
    for number, part in enumerate(map(view.box, parts), 1):
        size = min(7, part.height / 2, part.width / 2)
        shapes.append(Polygon(part.corners, None, BLACK, 0.25))
        shapes.append(Text(part.centre, str(number), size, BLACK, bold=True, fit=part.width - 1))
    return FigureGroup.of(shapes)


def _detail(
    view: Viewport, pieces: Sequence[_MapPiece], strips: Sequence[Cutout]
) -> Iterator[FigureGroup]:
    """Shows each piece's own artwork, so that the map looks like what lies on the table."""
    borders = []
    for cutout in *(piece.cutout for piece in pieces), *strips:
        small = cutout.placed(view.point((0, 0)), 0, view.scale)
        shown = shapely.clip_by_rect(shapely.Polygon(small.outline), *view.frame)
        for part in shapely.get_parts(shown):
            yield FigureGroup(small.items, vertices_of(part))
            borders.append(Polygon(vertices_of(part), None, BLACK, 0.3))
    radius = min(4.0, 30 * view.scale)
    flags = (
        shape for piece in pieces for shape in _number_marker(piece, view.point(piece.at), radius)
    )
    yield FigureGroup.of([*borders, *flags])._replace(clip=view.frame.grown(0.2).corners)


def _number_marker(piece: _MapPiece, at: XY, radius: float) -> Iterator[Shape]:
    """Draws a piece's number in a drop that points the way."""
    rim = (
        (radius * math.cos(angle), radius * math.sin(angle))
        for angle in evenly_spaced(math.radians(55), math.radians(305), 20)
    )
    yield Polygon(moved([(1.75 * radius, 0), *rim], at, piece.heading), WHITE, BLACK, 0.25)
    yield Text(at, str(piece.number), 1.15 * radius, BLACK, bold=True, fit=1.75 * radius)
