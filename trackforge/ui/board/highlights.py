"""Highlights and captions painted over a board, the same size at any zoom."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from trackforge.geometry.point import XY
from trackforge.ui.board.painter import polygon_of
from trackforge.ui.board.rulers import THICKNESS


def cosmetic_pen(colour: str, pixels: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    pen = QPen(QColor(colour), pixels, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen


def highlight(
    painter: QPainter, outlines: Iterable[Iterable[XY]], colour: str, opacity: float = 0.2
) -> None:
    fill = QColor(colour)
    fill.setAlphaF(opacity)
    polygons = [polygon_of(outline) for outline in outlines]
    # Wide antialiased pens are slow, and many outlines mean that each is small.
    painter.setPen(cosmetic_pen(colour, 2.5 if len(polygons) < 40 else 1))
    painter.setBrush(fill)
    for polygon in polygons:
        painter.drawPolygon(polygon)


def dot(painter: QPainter, at: XY, colour: str, pixels: float = 7) -> None:
    radius = pixels / painter.transform().m11()
    painter.setPen(cosmetic_pen("white", 2))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(QPointF(*at), radius, radius)


def padlock(painter: QPainter, at: XY, pixels: float) -> None:
    """Paint a white padlock on a dark disc, whose radius is so many pixels."""
    centre = painter.transform().map(QPointF(*at))
    painter.save()
    painter.resetTransform()
    painter.translate(centre)
    painter.scale(pixels / 10, pixels / 10)
    painter.setPen(QPen(QColor("white"), 1.4))
    painter.setBrush(QColor("#30343a"))
    painter.drawEllipse(QPointF(), 10, 10)
    painter.drawRoundedRect(QRectF(-2.6, -5.6, 5.2, 9), 2.6, 2.6)
    painter.fillRect(QRectF(-4.6, -1.4, 9.2, 6.6), QColor("white"))
    painter.restore()


def crosshair(painter: QPainter, at: XY) -> None:
    """Paint a crosshair in black on white, which shows on any lane."""
    radius = 9 / painter.transform().m11()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, pixels in ("white", 5), ("black", 2):
        painter.setPen(cosmetic_pen(colour, pixels))
        painter.drawEllipse(QPointF(*at), radius, radius)
        for x, y in (radius, 0), (-radius, 0), (0, radius), (0, -radius):
            painter.drawLine(QLineF(x, y, 1.6 * x, 1.6 * y).translated(*at))


def caption(painter: QPainter, at: XY, text: str, colour: str, above: float = 0) -> None:
    """Paint white text on a coloured pill, `above` pixels over or else under the point."""
    centre = painter.transform().map(QPointF(*at)) - QPointF(0, above)
    # Resetting the transform makes the window that of the whole top-level widget.
    clear = QRectF(painter.window()).adjusted(THICKNESS, THICKNESS, 0, 0)
    painter.save()
    painter.resetTransform()
    metrics = painter.fontMetrics()
    pill = QRectF(0, 0, metrics.horizontalAdvance(text) + 16, metrics.height() + 6)
    pill.moveCenter(centre)
    if clear.contains(centre + QPointF(0, above)):  # Neither a ruler nor an edge may hide it.
        if pill.top() < clear.top():
            pill.moveTop(max(pill.top() + 2 * above, clear.top()))
        pill.moveBottom(min(pill.bottom(), clear.bottom()))
        pill.moveLeft(max(min(pill.left(), clear.right() - pill.width()), clear.left()))
    painter.setPen(QPen(QColor("white"), 1.5))
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
