"""The frame round the selected objects, whose handles turn and scale them."""

import math
from typing import NamedTuple

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from trackforge.drawing.primitives import moved, points_of
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.ui.board.highlights import cosmetic_pen, dot
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.editor.decorating.selection import ArtworkSelection, outlines_of
from trackforge.ui.widgets.theme import ACCENT

_MIN_HALF_SIDE = 14
"""This is in pixels, like the lengths below. It leaves room to grab a small object itself."""
_STALK = 24
_HANDLE = 4


class SelectionFrame(NamedTuple):
    """A box that is turned as its one object is, or upright round several."""

    pivot: XY
    degrees: float
    box: Rect
    """It is measured from the pivot, before turning."""

    @classmethod
    def round(cls, selection: ArtworkSelection, analysis: TrackAnalysis) -> "SelectionFrame":
        outlines = list(outlines_of(analysis, selection.objects))
        points = points_of(shapely.GeometryCollection(outlines))
        poses = [(each.at, each.degrees) for each in selection.decorations(analysis.track)]
        poses += [(each.at, each.degrees) for each in selection.places(analysis)]
        (x, y), degrees = poses[0] if len(poses) == 1 else (Rect.around(points).centre, 0)
        upright = moved(((px - x, py - y) for px, py in points), (0, 0), -degrees)
        return cls((x, y), degrees, Rect.around(upright))

    def corners(self, zoom: float) -> tuple[XY, ...]:
        return moved(self._shown_box(zoom).corners, self.pivot, self.degrees)

    def stalk(self, zoom: float) -> tuple[XY, ...]:
        """Return the line from the frame's top to the handle that turns it."""
        box = self._shown_box(zoom)
        ends = (box.centre[0], box.top), (box.centre[0], box.top + _STALK / zoom)
        return moved(ends, self.pivot, self.degrees)

    def paint(self, painter: QPainter) -> None:
        zoom = painter.transform().m11()
        corners, stalk = self.corners(zoom), self.stalk(zoom)
        for colour, pixels in ("white", 3.5), (ACCENT, 1.5):
            painter.setPen(cosmetic_pen(colour, pixels))
            painter.drawPolyline(polygon_of((*corners, corners[0])))
            painter.drawPolyline(polygon_of(stalk))
        painter.setBrush(QColor("white"))
        half = QPointF(_HANDLE, _HANDLE) / zoom
        for corner in corners:
            painter.drawRect(QRectF(QPointF(*corner) - half, QPointF(*corner) + half))
        dot(painter, stalk[-1], ACCENT, 6)

    def _shown_box(self, zoom: float) -> Rect:
        least = Rect.around([self.box.centre]).grown(_MIN_HALF_SIDE / zoom)
        return Rect.holding([self.box, least])


def is_near(point: XY, handles: tuple[XY, ...], zoom: float) -> bool:
    return any(math.dist(point, handle) * zoom <= 2 * _HANDLE + 1 for handle in handles)
