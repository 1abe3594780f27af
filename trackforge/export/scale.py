"""The edge length that suits a player's cars or table."""

import math
from bisect import bisect_left
from dataclasses import replace

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.units import Size, format_exact_size, format_length
from trackforge.drawing.board import draw_roads, draw_unscaled_board, with_tray
from trackforge.drawing.shapes import Drawing
from trackforge.export.one_sheet import has_tray, room_on, sheet_rim, turn_above_tray, turn_to_fit
from trackforge.export.options import ExportOptions, Layout
from trackforge.geometry.point import EDGE_MM
from trackforge.track.games import analyse
from trackforge.track.model import MAX_EDGE_MM, MIN_EDGE_MM, Track

CAR_MM = (20.0, 10.0)
"""The length and width of the car that the default edge suits."""


def sized_for_car(track: Track, length: float) -> Track:
    edges_per_car = EDGE_MM / CAR_MM[0]
    least, most = MIN_EDGE_MM / edges_per_car, MAX_EDGE_MM / edges_per_car
    require_between(_("A car's length in mm"), length, math.ceil(least), math.floor(most))
    return replace(track, edge_mm=round(length * edges_per_car, 1))


def sized_for_table(track: Track, table: Size, options: ExportOptions) -> Track:
    """Gives the track the longest edge, in whole mm, at which the board fits at some angle.

    On one sheet the whole sheet must fit, with its margin and any overlays, so the track gets a
    table that is smaller by the rim of paper.
    """
    on_table = replace(track, table_mm=table)
    if not track.segments:
        raise InputError(_("The track has no segments yet, so it cannot be fitted to a table."))
    one_sheet = options.layout is Layout.SHEET
    analysis, theme = analyse(track), options.theme
    tiles = draw_unscaled_board(analysis, theme, neutral=options.neutral, tray=False)
    roads = draw_roads(analysis, theme, neutral=options.neutral)
    board = Drawing("", (), tuple(dict.fromkeys(tiles.cover + roads.cover)))
    width, height = room_on(table, sheet_rim(options)) if one_sheet else table

    def overhangs(edge: int) -> bool:
        room = width * EDGE_MM / edge, height * EDGE_MM / edge
        if one_sheet and has_tray(options):
            return (
                turn_above_tray(board, lambda each: with_tray(each, analysis, theme)[0], room)
                is None
            )
        return turn_to_fit(board, room) is None

    edges = range(MIN_EDGE_MM, MAX_EDGE_MM + 1)
    fitting = edges[: bisect_left(edges, True, key=overhangs)]
    if not fitting:
        raise InputError(
            _(
                "The board does not fit a table of {size}, even with the shortest edge, {edge} mm. "
                "A size with no unit is in millimetres."
            ).format(size=format_exact_size(*table), edge=edges[0])
        )
    return replace(on_table, edge_mm=float(fitting[-1]), table_mm=(width, height))


def describe_scale(track: Track) -> str:
    length, width = (round(side * track.scale) for side in CAR_MM)
    return _("A segment's edge is {edge}, which suits cars of up to {length} × {width} mm.").format(
        edge=format_length(track.edge_mm), length=length, width=width
    )
