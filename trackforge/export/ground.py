"""The shapes that a whole board is cut to, and the board drawn on one. Lengths are true mm."""

from collections.abc import Iterable
from dataclasses import replace

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.board import draw_board, draw_roads, with_tray
from trackforge.drawing.cutout import Cutout, vertices_of
from trackforge.drawing.scenery.outline import Ground, as_cover, ground_outline
from trackforge.drawing.shapes import Drawing, Figure, Layer, Placed, Polygon, Rect, Transform
from trackforge.export.blocks import BLACK
from trackforge.export.one_sheet import room_on, turn_above_tray
from trackforge.export.options import ExportOptions, GroundShape
from trackforge.geometry.point import XY
from trackforge.track.games import analyse
from trackforge.track.model import Track

_TRAY_GAP = 8.0
"""The ground ends this far below the roads, at the default edge length, where a tray follows."""
_CRACK = 1e-6
_CUT_PEN = 0.2


class GroundPlan:
    """A track's roads with no scenery, from which the shape of its ground is chosen.

    Sheets are counted and tables are fitted by the roads alone, and the ground gives way to both.
    """

    def __init__(self, track: Track, options: ExportOptions, *, tray: bool = False) -> None:
        self._track, self._options = track, options
        analysis, scale = analyse(track), track.scale
        roads = draw_roads(analysis, options.theme, neutral=options.neutral)
        self.roads = roads.scaled(scale)
        self._has_tray = tray
        self.tiles = _joined(map(shapely.Polygon, self.roads.cover))
        """The segments, and whatever overhangs them."""
        self.outline = filled(self.tiles)
        """The trimmed board, with its infield."""
        if not options.theme.outlined:
            smooth = ground_outline(analysis, roads.cover, Ground.OUTLINE)
            self.outline = scaled(smooth, scale)

    def on_table(self, shape: GroundShape, rim: float) -> tuple[BaseGeometry, float]:
        """Returns the ground, and the turn after which it lies on the track's table.

        If the roads allow it, there is room on the table for a rim of paper too.
        """
        turn, room = self._place_on_table(rim)
        ground = turned(self.outline, turn)
        if shape is GroundShape.RECTANGLE:
            # It is as large as the segments would lie, with the circuit in its middle.
            box = Rect(*shapely.union(ground, turned(self.tiles, turn)).bounds)
            x, y = Rect(*ground.bounds).centre
            if room:
                across, up = max(room.width - box.width, 0), max(room.height - box.height, 0)
                leeway = _centred(room.centre, across, up)
                x, y = (
                    min(max(x, leeway.left), leeway.right),
                    min(max(y, leeway.bottom), leeway.top),
                )
            ground = shapely.box(*_centred((x, y), box.width, box.height))
        if room:
            ground = ground.intersection(shapely.box(*room))
        roads = self.roads.moved(Transform(angle=turn))
        if self.with_tray(roads)[1]:
            end = roads.bounds.bottom - _TRAY_GAP * self._track.scale
            above = Rect(*ground.bounds).grown(1)._replace(bottom=end)
            ground = ground.intersection(shapely.box(*above))
        return turned(ground, -turn), turn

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
            inked = ground.buffer(bleed, join_style="mitre")
            board = replace(board, cover=(*board.cover, *as_cover(inked)))
        if cut_line:
            lines = (Polygon(points, None, BLACK, _CUT_PEN) for points in outer_edges(ground))
            line = Layer("cut-line", (Placed(Figure(tuple(lines))),))
            board = replace(board, layers=(*board.layers, line))
        return board

    def _place_on_table(self, rim: float) -> tuple[float, Rect | None]:
        """Finds the turn that fits the roads to the table, and the room round the turned roads."""
        table, roads = self._track.table_mm, replace(self.roads, layers=())
        for room in (room_on(table, rim), table) if table else ():
            turn = turn_above_tray(roads, lambda each: self.with_tray(each)[0], room)
            if turn is not None:
                box = self.with_tray(roads.moved(Transform(angle=turn)))[0].bounds
                width, height = sorted(room, reverse=box.width > box.height)
                return turn, _centred(box.centre, width, height)
        return 0, None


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
