"""The painting of a track's underlay, which only the screen ever shows."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF, QTransform

from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.track.underlay import MapPicture, Underlay
from trackforge.ui.board.highlights import cosmetic_pen
from trackforge.ui.board.painter import polygon_of

INK = "#c2188f"
"""The colour of drawn lines, which neither roads nor most maps use."""


def paint_underlay(painter: QPainter, underlay: Underlay) -> None:
    if underlay.hidden:
        return
    if picture := underlay.picture:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(picture.opacity / 100)
        painter.setTransform(_pixels_to_board(picture), combine=True)
        painter.drawImage(0, 0, _decoded(picture.jpeg))
        painter.restore()
    paint_line(painter, underlay.outline + underlay.outline[:1], 2)


def paint_line(painter: QPainter, points: Sequence[XY], pixels: float, colour: str = INK) -> None:
    """Paint a line with a white rim, so that it shows on any map or road."""
    line = polygon_of(points)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in cosmetic_pen("#c0ffffff", pixels + 2), cosmetic_pen(colour, pixels):
        painter.setPen(pen)
        painter.drawPolyline(line)


def picture_corners(picture: MapPicture) -> list[XY]:
    frame = QPolygonF(QRectF(_decoded(picture.jpeg).rect()))
    return [(at.x(), at.y()) for at in _pixels_to_board(picture).map(frame).toList()[:4]]


def underlay_bounds(underlay: Underlay) -> Rect:
    corners = picture_corners(underlay.picture) if underlay.picture else ()
    return Rect.around([*underlay.outline, *corners])


def _pixels_to_board(picture: MapPicture) -> QTransform:
    image = _decoded(picture.jpeg)
    scale = picture.width / image.width()
    placed = QTransform.fromTranslate(*picture.centre).rotate(picture.degrees)
    upright = placed.scale(-scale if picture.mirrored else scale, -scale)
    return upright.translate(-image.width() / 2, -image.height() / 2)


@lru_cache(maxsize=2)
def _decoded(jpeg: bytes) -> QImage:
    return QImage.fromData(jpeg)
