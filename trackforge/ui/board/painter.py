"""The Qt painter of a drawing's shapes."""

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from types import SimpleNamespace
from weakref import WeakKeyDictionary

import uharfbuzz as hb
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import (
    Area,
    Circle,
    Clip,
    Drawing,
    Figure,
    Line,
    Picture,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
)
from trackforge.drawing.shaping import set_line
from trackforge.geometry.point import XY

_MIN_DETAIL = 0.8  # pixels: pips and lettering smaller than this cost time and show nothing

_PreparedShape = tuple[float, QPen, QBrush, QPainterPath]
"""The size of a shape's detail in millimetres, and the pen, brush and path that paint it."""


class _PreparedShapes(threading.local):
    """Qt writes to a path as it paints it, so threads must not share one."""

    def __init__(self) -> None:
        self.strokes: WeakKeyDictionary[Figure, list[_PreparedShape | Picture]] = (
            WeakKeyDictionary()
        )
        self.clips: WeakKeyDictionary[Clip, QPainterPath] = WeakKeyDictionary()


_prepared = _PreparedShapes()


def paint_items(painter: QPainter, items: Iterable[Placed]) -> None:
    """The painter must map millimetres, y up, to its device."""
    for clip, run in groupby(items, attrgetter("clip")):
        painter.save()
        try:  # a cancelled job raises while its items are being read
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if clip:
                painter.setClipPath(clip_path(clip), Qt.ClipOperation.IntersectClip)
            _paint_run(painter, run)
        finally:
            painter.restore()


def _paint_run(painter: QPainter, items: Iterable[Placed]) -> None:
    base, strokes = painter.transform(), _prepared.strokes
    smallest = _MIN_DETAIL / math.hypot(base.m11(), base.m12())
    for figure, at, angle, scale, _clip in items:
        painter.setTransform(QTransform(base).translate(*at).rotate(angle).scale(scale, scale))
        if figure not in strokes:
            strokes[figure] = [_prepare(shape) for shape in figure.shapes]
        for shape in strokes[figure]:
            if isinstance(shape, Picture):
                _paint_picture(painter, shape)
            elif shape[0] * scale >= smallest:
                painter.setPen(shape[1])
                painter.setBrush(shape[2])
                painter.drawPath(shape[3])


def reporting(items: Sequence[Placed], progress: Progress) -> Iterator[Placed]:
    for done, item in enumerate(items):
        progress(done, len(items))
        yield item


def clip_path(clip: Clip) -> QPainterPath:
    if clip not in _prepared.clips:
        _prepared.clips[clip] = _path_of(clip.rings)
    return _prepared.clips[clip]


def render_image(
    drawing: Drawing,
    size: QSize,
    pixel_ratio: float,
    box: Rect | None = None,
    progress: Progress = ignore_progress,
) -> QImage:
    """Paint the drawing, or this part of it, as large as fits, on a clear background."""
    image = QImage(size * pixel_ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(fit_transform(box or drawing.bounds, QRectF(QPointF(), size)))
        items = [item for layer in drawing.layers for item in layer.items]
        paint_items(painter, reporting(items, progress))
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


def box_of(rect: QRectF) -> Rect:
    return Rect(rect.left(), rect.top(), rect.right(), rect.bottom())


def polygon_of(points: Iterable[XY]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def _prepare(shape: Shape) -> _PreparedShape | Picture:
    match shape:
        case Polygon() | Area():
            path = _path_of(shape.rings if isinstance(shape, Area) else [shape.points])
            return math.inf, _pen(shape.stroke, shape.width), _brush(shape.fill), path
        case Line():
            path = QPainterPath()
            path.addPolygon(polygon_of(shape.points))
            pen = _pen(shape.stroke, shape.width, shape.dash, shape.round_caps)
            return math.inf, pen, _brush(None), path
        case Circle():
            path = QPainterPath()
            path.addEllipse(QPointF(*shape.centre), shape.radius, shape.radius)
            return 2 * shape.radius, _pen(shape.stroke, shape.width), _brush(shape.fill), path
        case Picture():
            return shape
        case Text():
            return shape.size / 2, _pen(None, 0), _brush(shape.fill), _text_path(shape)


def _path_of(rings: Iterable[Iterable[XY]]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for ring in rings:
        path.addPolygon(polygon_of(ring))
        path.closeSubpath()
    return path


def _paint_picture(painter: QPainter, picture: Picture) -> None:
    rect, transform = picture.rect, painter.transform()
    image, halvings = _decoded(picture.image, 0), 0
    # Qt blends only four pixels as it paints, so a much finer image would sparkle.
    pixels = math.hypot(transform.m11(), transform.m12())
    while (
        min(image.width() / 2 - pixels * rect.width, image.height() / 2 - pixels * rect.height) > 1
    ):
        halvings += 1
        image = _decoded(picture.image, halvings)
    painter.scale(1, -1)
    painter.drawImage(QRectF(rect.left, -rect.top, rect.width, rect.height), image)
    painter.setTransform(transform)


@lru_cache(maxsize=128)
def _decoded(file: bytes, halvings: int) -> QImage:
    if not halvings:
        return QImage.fromData(file).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    finer = _decoded(file, halvings - 1)
    return finer.scaled(finer.size() / 2, mode=Qt.TransformationMode.SmoothTransformation)


def _text_path(text: Text) -> QPainterPath:
    """Return the text as the outlines that are printed."""
    line, size, left, baseline = set_line(text)
    path = _path_of(())
    for font, number, x, y, unit in line.glyphs:
        path.addPath(QTransform(unit, 0, 0, unit, x, y).map(_glyph(font, number)))
    place = QTransform.fromTranslate(*text.at).rotate(text.angle).translate(left, baseline)
    return place.scale(size, size).map(path)


@lru_cache(maxsize=4096)
def _glyph(font: hb.Font, number: int) -> QPainterPath:
    path = QPainterPath()
    pen = SimpleNamespace(
        moveTo=lambda point: path.moveTo(*point),
        lineTo=lambda point: path.lineTo(*point),
        qCurveTo=lambda control, end: path.quadTo(*control, *end),
        curveTo=lambda first, second, end: path.cubicTo(*first, *second, *end),
        closePath=path.closeSubpath,
    )
    font.draw_glyph_with_pen(number, pen)
    return path


@lru_cache(maxsize=4096)
def _pen(
    colour: str | None, width: float, dash: tuple[float, ...] = (), round_caps: bool = False
) -> QPen:
    if colour is None or not width:  # Qt would draw no width as a hairline
        return QPen(Qt.PenStyle.NoPen)
    cap = Qt.PenCapStyle.RoundCap if round_caps else Qt.PenCapStyle.FlatCap
    pen = QPen(_colour(colour), width, c=cap, j=Qt.PenJoinStyle.RoundJoin)
    if dash:
        pen.setDashPattern([length / width for length in dash])
    return pen


@lru_cache(maxsize=4096)
def _brush(colour: str | None) -> QBrush:
    return QBrush() if colour is None else QBrush(_colour(colour))


def _colour(colour: str) -> QColor:
    """Qt puts the opacity first."""
    return QColor(f"#{colour[7:]}{colour[1:7]}")
