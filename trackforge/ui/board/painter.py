"""The Qt painter of a drawing's shapes."""

import math
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from trackforge.drawing.shapes import (
    CAP_HEIGHT,
    FONT_FAMILY,
    Circle,
    Drawing,
    Figure,
    Line,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
)
from trackforge.geometry.point import XY
from trackforge.ui.widgets.basic import load_fonts

_EM = 100
_MIN_DETAIL = 0.8  # pixels: pips and lettering smaller than this cost time and show nothing

_PreparedShape = tuple[float, QPen, QBrush, QPainterPath]
"""The size of a shape's detail in millimetres, and the pen, brush and path that paint it."""


class _PreparedShapes(threading.local):
    """Qt writes to a path as it paints it, so threads must not share one."""

    def __init__(self) -> None:
        self.strokes: WeakKeyDictionary[Figure, list[_PreparedShape]] = WeakKeyDictionary()


_prepared = _PreparedShapes()


def paint_items(painter: QPainter, items: Iterable[Placed]) -> None:
    """The painter must map millimetres, y up, to its device."""
    painter.save()
    base, strokes = painter.transform(), _prepared.strokes
    smallest = _MIN_DETAIL / math.hypot(base.m11(), base.m12())
    for figure, at, angle, scale in items:
        painter.setTransform(QTransform(base).translate(*at).rotate(angle).scale(scale, scale))
        if figure not in strokes:
            strokes[figure] = [_prepare(shape) for shape in figure.shapes]
        for detail, pen, brush, path in strokes[figure]:
            if detail * scale >= smallest:
                painter.setPen(pen)
                painter.setBrush(brush)
                painter.drawPath(path)
    painter.restore()


def render_image(
    drawing: Drawing, size: QSize, pixel_ratio: float, box: Rect | None = None
) -> QImage:
    """Paint the drawing, or this part of it, as large as fits, on a clear background."""
    image = QImage(size * pixel_ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(fit_transform(box or drawing.bounds, QRectF(QPointF(), size)))
        paint_items(painter, (item for layer in drawing.layers for item in layer.items))
    return image


def render_pixmap(
    drawing: Drawing, size: QSize, pixel_ratio: float, box: Rect | None = None
) -> QPixmap:
    """Paint as `render_image` does, into a pixmap, which only the window's thread may make."""
    return QPixmap.fromImage(render_image(drawing, size, pixel_ratio, box))


def fit_transform(box: Rect, frame: QRectF) -> QTransform:
    """Centre the box in the frame, as large as fits."""
    scale = min(frame.width() / max(box.width, 1), frame.height() / max(box.height, 1))
    centred = QTransform.fromTranslate(frame.center().x(), frame.center().y()).scale(scale, -scale)
    return centred.translate(-(box.left + box.right) / 2, -(box.bottom + box.top) / 2)


def rect_of(box: Rect) -> QRectF:
    return QRectF(box.left, box.bottom, box.width, box.height)


def polygon_of(points: Iterable[XY]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def _prepare(shape: Shape) -> _PreparedShape:
    path = QPainterPath()
    match shape:
        case Polygon():
            path.addPolygon(polygon_of(shape.points))
            path.closeSubpath()
            return math.inf, _pen(shape.stroke, shape.width), _brush(shape.fill), path
        case Line():
            path.addPolygon(polygon_of(shape.points))
            return math.inf, _pen(shape.stroke, shape.width, shape.dash), _brush(None), path
        case Circle():
            path.addEllipse(QPointF(*shape.centre), shape.radius, shape.radius)
            return 2 * shape.radius, _pen(shape.stroke, shape.width), _brush(shape.fill), path
        case Text():
            return shape.size / 2, _pen(None, 0), _brush(shape.fill), _text_path(shape)


def _text_path(text: Text) -> QPainterPath:
    """Return the text as outlines, which scale exactly as the printed text does."""
    glyphs, width = _glyphs(text.printable, text.bold)
    scale = min(text.size / _EM, (text.fit or math.inf) / max(width, 1))
    left = {"start": 0, "middle": -width / 2, "end": -width}[text.anchor]
    transform = QTransform.fromTranslate(*text.at).rotate(text.angle).scale(scale, -scale)
    return transform.translate(left, CAP_HEIGHT * _EM / 2).map(glyphs)


@lru_cache(maxsize=16384)
def _glyphs(text: str, bold: bool) -> tuple[QPainterPath, float]:
    load_fonts()
    font = QFont(FONT_FAMILY)
    font.setPixelSize(_EM)
    font.setBold(bold)
    font.setKerning(False)  # as in the PDF
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font, text)
    return path, QFontMetricsF(font).horizontalAdvance(text)


@cache
def _pen(colour: str | None, width: float, dash: tuple[float, ...] = ()) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dash:
        pen.setDashPattern([length / width for length in dash])
    return pen


@cache
def _brush(colour: str | None) -> QBrush:
    return QBrush() if colour is None else QBrush(QColor(colour))
