"""The editor's overlays: the table, findings, locks, the selection and the open ends."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from trackforge.base.i18n import _
from trackforge.base.units import format_exact_size
from trackforge.drawing.extent import board_table
from trackforge.drawing.primitives import moved, road_patch
from trackforge.drawing.shapes import Figure, Layer, Placed, Polygon
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.pose import Pose
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import check
from trackforge.track.findings import Finding
from trackforge.track.marks import Field
from trackforge.track.model import Track
from trackforge.track.ribbon import to_board
from trackforge.track.table import TableFit
from trackforge.ui.board.highlights import caption, cosmetic_pen, dot, highlight, padlock
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.widgets.theme import ACCENT, BAD, DOUBTFUL

_TABLE_COLOUR = "#9a6a3a"
_EDGE_COLOUR = "#10201830"
_ARROW = (0, 6), (16, 6), (16, 14), (34, 0), (16, -14), (16, -6), (0, -6)


def paint_overlay(painter: QPainter, document: TrackDocument) -> None:
    analysis = document.shown
    paint_table_size(painter, analysis)
    for finding in reversed(check(analysis)):
        _paint_finding(painter, analysis, finding)
    document.shown_selection.paint(painter, analysis)
    _paint_locks(painter, analysis.track)
    for end in analysis.network.open_ends:
        dot(painter, end.point.mm, DOUBTFUL)
    if active := document.insertion_point or document.end:
        _paint_active_end(painter, active)


def paint_handles(painter: QPainter, document: TrackDocument) -> None:
    for at in document.selection.handles(document.shown):
        dot(painter, at, ACCENT)


def field_outlines(analysis: TrackAnalysis, fields: Sequence[Field]) -> Iterator[list[XY]]:
    for section in analysis.sections(fields):
        yield [
            to_board(section.entry, at)
            for at in road_patch(section.ribbon, section.start, section.end)
        ]


def _paint_finding(painter: QPainter, analysis: TrackAnalysis, finding: Finding) -> None:
    track, legs = analysis.track, analysis.lap.legs
    if finding.gap_mm is None:
        colour, fill = (BAD, 0.22) if finding.is_error else (DOUBTFUL, 0)
        highlight(painter, (track.by_id[at].outline_mm for at in finding.segments), colour, fill)
    elif len(legs) > 2:
        ends = track.exit(legs[-1]).point.mm, track.entry(legs[0]).point.mm
        painter.setPen(cosmetic_pen(DOUBTFUL, 1.5, Qt.PenStyle.DashLine))
        painter.drawPolyline(polygon_of(ends))
        if finding.gap_mm < EDGE_MM * track.scale / 3:  # it may well look closed
            caption(painter, ends[0], _("Gap: {gap:.1f} mm").format(gap=finding.gap_mm), BAD, 44)


def _paint_locks(painter: QPainter, track: Track) -> None:
    pixels = min(EDGE_MM * painter.transform().m11() / 4, 11)
    for at in track.locked:
        padlock(painter, track.by_id[at].centre.mm, pixels)


def _paint_active_end(painter: QPainter, end: Pose) -> None:
    paint_arrow(painter, end)
    dot(painter, end.point.mm, ACCENT, 8)


def paint_arrow(painter: QPainter, start: Pose, size: float = 1) -> None:
    """Paint an arrow that is the same size at any zoom."""
    zoom = painter.transform().m11() / size
    arrow = moved(((x / zoom, y / zoom) for x, y in _ARROW), start.point.mm, start.degrees)
    painter.setPen(cosmetic_pen("white", 2))
    painter.setBrush(QColor(ACCENT))
    painter.drawPolygon(polygon_of(arrow))


def edges_layer(track: Track) -> Layer:
    """Return the faint edges of the segments, which help in building and are never printed."""
    return Layer("edges", tuple(_segment_edge(segment.outline_mm) for segment in track.segments))


@lru_cache(maxsize=4096)
def _segment_edge(outline: tuple[XY, ...]) -> Placed:
    return Placed(Figure((Polygon(outline, None, _EDGE_COLOUR, 1.5),)))


def table_layers(fit: TableFit | None) -> list[Layer]:
    """Return the layer of the table's edge, which lies under the board."""
    return [Layer("table", (Placed(_table_edge(tuple(fit.corners), fit.fits)),))] if fit else []


@lru_cache(maxsize=8)
def _table_edge(corners: tuple[XY, ...], fits: bool) -> Figure:
    width = math.dist(corners[0], corners[2]) / 220
    return Figure((Polygon(corners, None, stroke=_TABLE_COLOUR if fits else BAD, width=width),))


def paint_table_size(painter: QPainter, analysis: TrackAnalysis) -> None:
    track = analysis.track
    if track.table_mm and (fit := board_table(analysis)):
        (x, y), (next_x, next_y) = sorted(fit.corners, key=lambda corner: corner[1])[:2]
        text = _("Table, {size}").format(size=format_exact_size(*track.table_mm))
        caption(
            painter,
            ((x + next_x) / 2, (y + next_y) / 2),
            text,
            _TABLE_COLOUR if fit.fits else BAD,
            -6,
        )
