"""What the editor paints over the board: offenders, the selection and the open ends."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from trackforge.base.i18n import _
from trackforge.drawing.strokes import moved, patch
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.pose import Pose
from trackforge.track.checks import Finding, check
from trackforge.track.marks import Field
from trackforge.track.ribbon import to_board
from trackforge.track.survey import Survey
from trackforge.ui.board.marks import caption, dot, hairline, highlight
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.editor.assistant.means import paint_table_size
from trackforge.ui.editor.document import Document
from trackforge.ui.widgets import ACCENT, BAD, DOUBTFUL

_ARROW = (0, 6), (16, 6), (16, 14), (34, 0), (16, -14), (16, -6), (0, -6)


def paint_overlay(painter: QPainter, document: Document) -> None:
    seen, corner = document.shown, document.state.corner
    paint_table_size(painter, seen.track)
    for finding in reversed(check(seen)):
        _paint_finding(painter, seen, finding)
    highlight(painter, (seen.track.by_id[at].outline_mm for at in document.selection), ACCENT)
    if corner is not None:
        fields = seen.track.corners[corner].fields
        highlight(painter, surface(seen, fields), ACCENT, 0)
        if runoff := seen.runoffs.get(corner):
            highlight(painter, [runoff.outline], ACCENT, 0)
    for end in seen.network.open_ends:
        dot(painter, end.point.mm, DOUBTFUL)
    if document.end:
        _paint_active_end(painter, document.end)


def surface(seen: Survey, fields: Sequence[Field]) -> Iterator[list[XY]]:
    for sweep in seen.sweeps(fields):
        yield [to_board(sweep.entry, at) for at in patch(sweep.ribbon, sweep.start, sweep.end)]


def _paint_finding(painter: QPainter, seen: Survey, finding: Finding) -> None:
    track, legs = seen.track, seen.lap.legs
    if finding.gap_mm is None:
        colour, wash = (BAD, 0.22) if finding.is_error else (DOUBTFUL, 0)
        highlight(painter, (track.by_id[at].outline_mm for at in finding.segments), colour, wash)
    elif len(legs) > 2:
        ends = track.exit(legs[-1]).point.mm, track.entry(legs[0]).point.mm
        painter.setPen(hairline(DOUBTFUL, 1.5, Qt.PenStyle.DashLine))
        painter.drawPolyline(polygon_of(ends))
        if finding.gap_mm < EDGE_MM * track.scale / 3:  # it may well look closed
            caption(painter, ends[0], _("Gap: {gap:.1f} mm").format(gap=finding.gap_mm), BAD, 44)


def _paint_active_end(painter: QPainter, end: Pose) -> None:
    zoom = painter.transform().m11()
    arrow = moved(((x / zoom, y / zoom) for x, y in _ARROW), end.point.mm, end.degrees)
    painter.setPen(hairline("white", 2))
    painter.setBrush(QColor(ACCENT))
    painter.drawPolygon(polygon_of(arrow))
    dot(painter, end.point.mm, ACCENT, 8)
