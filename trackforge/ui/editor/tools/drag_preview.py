"""The see-through picture of segments that are being dragged."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from trackforge.base.i18n import _
from trackforge.drawing.shapes import Drawing
from trackforge.geometry.pose import Pose
from trackforge.track.segment import Segment
from trackforge.ui.board.highlights import caption, highlight
from trackforge.ui.board.painter import fit_transform, render_pixmap
from trackforge.ui.board.view import BoardView
from trackforge.ui.widgets.theme import ACCENT, BAD

_MAX_SIDE = 2000  # pixels a side


class DragPreview:
    """A picture that is painted once, so that dragging many segments costs no more than one."""

    def __init__(self, drawing: Drawing, view: BoardView) -> None:
        self._cover, box = drawing.cover, drawing.bounds
        zoom = min(view.zoom, _MAX_SIDE / max(box.width, box.height))
        size = QSize(round(box.width * zoom) + 1, round(box.height * zoom) + 1)
        self._picture = render_pixmap(drawing, size, view.devicePixelRatioF())
        self._to_board = fit_transform(box, QRectF(0, 0, size.width(), size.height())).inverted()[0]

    def paint(self, painter: QPainter, motion: Pose, covered: Iterable[Segment]) -> None:
        clashes = list(covered)
        painter.save()
        painter.translate(*motion.point.mm)
        painter.rotate(motion.degrees)
        painter.save()
        painter.setTransform(self._to_board, combine=True)
        painter.setOpacity(0.8)
        painter.drawPixmap(0, 0, self._picture)
        painter.restore()
        highlight(painter, self._cover, BAD if clashes else ACCENT, 0.3 if clashes else 0)
        painter.restore()
        if clashes:
            highlight(painter, (segment.outline_mm for segment in clashes), BAD)
            caption(painter, clashes[0].centre.mm, _("Overlaps"), BAD)
