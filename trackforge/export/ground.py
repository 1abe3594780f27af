"""The shapes that a whole board is cut to, and the board drawn on one. Lengths are true mm."""

from collections.abc import Iterable
from dataclasses import replace

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.board import draw_board, draw_roads, with_tray
from trackforge.drawing.builder import LayerName
from trackforge.drawing.cutout import Cutout, vertices_of
from trackforge.drawing.scenery.outline import (
    Ground,
    as_cover,
    ground_outline,
    table_under,
    upright_turn,
)
from trackforge.drawing.shapes import (
    Clip,
    Drawing,
    Figure,
    Layer,
    Placed,
    Polygon,
    Rect,
    Transform,
    area_of,
)
from trackforge.export.blocks import BLACK
from trackforge.export.one_sheet import turn_above_tray
from trackforge.export.options import ExportOptions, GroundShape
from trackforge.geometry.point import XY
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.table import table_top

_TRAY_GAP = 8.0
"""The ground ends this far below the roads, at the default edge length, where a tray follows."""
_CRACK = 1e-6
_TABLE_TOLERANCE = 0.01
_CUT_PEN = 0.2


class GroundPlan:
    """A track's roads with no scenery, from which the shape of its ground is chosen.

    Sheets are counted by the roads alone, and the ground gives way. Nothing reaches beyond a table
    that the roads fit.
    """

    def __init__(self, track: Track, options: ExportOptions, *, tray: bool = False) -> None:
        self._track, self._options, self._has_tray = track, options, tray
        analysis, scale = analyse(track), track.scale
        roads = draw_roads(analysis, options.theme, neutral=options.neutral)
        table = table_under(analysis, roads.cover)
        self._turn = upright_turn(table)
        self._table = scaled(top, scale) if (top := table_top(table)) else None
        whole = roads.scaled(scale)
        self.roads = replace(whole, cover=self.within_table(whole.cover))
        self._overhangs = self.roads.cover != whole.cover
        self.tiles = _joined(map(shapely.Polygon, self.roads.cover))
        """The segments, and whatever overhangs them."""
        self.outline = filled(self.tiles)
        """The trimmed board, with its infield."""
        self._rectangle = turned(turned(self.tiles, self._turn).envelope, -self._turn)
        if not options.theme.outlined:
            self.outline = scaled(ground_outline(analysis, roads.cover, Ground.OUTLINE), scale)
            self._rectangle = scaled(ground_outline(analysis, roads.cover, Ground.RECTANGLE), scale)

    def within_table(self, cover: Iterable[tuple[XY, ...]]) -> tuple[tuple[XY, ...], ...]:
        """Cuts off what lies beyond the table. A polygon that lies on it stays just as it is."""
        if self._table is None:
            return tuple(cover)
        room = self._table.buffer(_TABLE_TOLERANCE, join_style="mitre")
        kept: list[tuple[XY, ...]] = []
        for points in cover:
            area = shapely.Polygon(points)
            kept += [points] if room.covers(area) else as_cover(area.intersection(self._table))
        return tuple(kept)

    def on_table(self, shape: GroundShape) -> tuple[BaseGeometry, float]:
        """Returns the ground, and the turn after which it lies along the track's table."""
        is_rectangle = shape is GroundShape.RECTANGLE
        ground, turn = self._rectangle if is_rectangle else self.outline, self._turn
        if not self.with_tray(self.roads)[1]:
            return ground, turn
        if place := self._place_above_tray():
            turn, room = place
            ground = turned(self.outline, turn)
            if is_rectangle:
                ground = shapely.union(ground, turned(self.tiles, turn)).envelope
            ground = ground.intersection(shapely.box(*room))
        else:
            ground = turned(ground, turn)
        end = self.roads.moved(Transform(angle=turn)).bounds.bottom - _TRAY_GAP * self._track.scale
        above = Rect(*ground.bounds).grown(1)._replace(bottom=end)
        return turned(ground.intersection(shapely.box(*above)), -turn), turn

    def with_tray(self, roads: Drawing) -> tuple[Drawing, list[Cutout]]:
        """Returns only the tray below these roads, if there is to be one, and its pieces.

        The drawing's cover holds the roads too.
        """
        bare, scale = replace(roads, layers=()), self._track.scale
        if not self._has_tray:
            return bare, []
        whole, pieces = with_tray(bare.scaled(1 / scale), analyse(self._track), self._options.theme)
        return whole.scaled(scale), [piece.scaled(scale) for piece in pieces]

    def draw(self, ground: BaseGeometry, bleed: float = 0, *, cut_line: bool = False) -> Drawing:
        """Draws the whole board. Its cover holds the ground, even where that is blank paper."""
        theme, neutral = self._options.theme, self._options.neutral
        board = draw_board(
            analyse(self._track), theme, neutral=neutral, tray=False, ground=ground, bleed=bleed
        )
        if theme.outlined:
            inked = as_cover(ground.buffer(bleed, join_style="mitre"))
            board = replace(board, cover=(*self.within_table(board.cover), *inked))
        if self._overhangs:
            board = _cut_to(board, ground.buffer(bleed, join_style="mitre"))
        if cut_line:
            lines = (Polygon(points, None, BLACK, _CUT_PEN) for points in outer_edges(ground))
            line = Layer("cut-line", (Placed(Figure(tuple(lines))),))
            board = replace(board, layers=(*board.layers, line))
        return board

    def _place_above_tray(self) -> tuple[float, Rect] | None:
        """Finds the turn that fits the roads and the tray to the table, and the room round both."""
        table, roads = self._track.table_mm, replace(self.roads, layers=())
        if table is None:
            return None
        turn = turn_above_tray(roads, lambda each: self.with_tray(each)[0], table)
        if turn is None:
            return None
        box = self.with_tray(roads.moved(Transform(angle=turn)))[0].bounds
        width, height = sorted(table, reverse=box.width > box.height)
        return turn, _centred(box.centre, width, height)


def _cut_to(board: Drawing, inked: BaseGeometry) -> Drawing:
    """Clips the objects and the panels, which alone can lie beyond the ground."""
    clip, layers = Clip(area_of(inked).rings), []
    for layer in board.layers:
        if layer.name in (LayerName.DECORATIONS, LayerName.LABELS):
            shown = (item for item in layer.items if inked.intersects(shapely.box(*item.bounds)))
            layers.append(Layer(layer.name, tuple(shown)).clipped(clip))
        else:
            layers.append(layer)
    return replace(board, layers=tuple(layers))


def _centred(centre: XY, width: float, height: float) -> Rect:
    x, y = centre
    return Rect(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def turned(shape: BaseGeometry, degrees: float) -> BaseGeometry:
    return affinity.rotate(shape, degrees, origin=(0, 0))


def scaled(shape: BaseGeometry, factor: float) -> BaseGeometry:
    return affinity.scale(shape, factor, factor, origin=(0, 0))


def outer_edges(shape: BaseGeometry) -> list[tuple[XY, ...]]:
    return [vertices_of(part) for part in shapely.get_parts(filled(shape))]


def filled(shape: BaseGeometry) -> BaseGeometry:
    """Returns the shape without its holes."""
    return _joined(shapely.Polygon(part.exterior) for part in shapely.get_parts(shape) if part.area)


def _joined(areas: Iterable[BaseGeometry]) -> BaseGeometry:
    """Unites areas, without the cracks that rounding leaves between those that share an edge."""
    grown = shapely.buffer(list(areas), _CRACK, join_style="mitre")
    return shapely.union_all(grown).simplify(10 * _CRACK)
