"""The cache of the painted board, which lets an edit repaint only what it changed."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion, QTransform

from trackforge.drawing.shapes import Drawing, Placed
from trackforge.track.underlay import NO_UNDERLAY, Underlay
from trackforge.ui.board.backdrop import paint_underlay
from trackforge.ui.board.painter import box_of, paint_items, rect_of
from trackforge.ui.board.tiles import SceneryTiles

_MAX_PATCHES = 60  # past this, clipping costs more than it saves


class BoardCache:
    """A pixmap of the board as last painted, with the region of it that is out of date.

    From the bottom up, it holds plain ground, the scenery, the underlay and the drawing.
    """

    def __init__(self, scenery: SceneryTiles) -> None:
        self._scenery = scenery
        self._ground: dict[Placed, QRectF] = {}
        self._rects: dict[Placed, QRectF] = {}
        self._pixmap = QPixmap()
        self._transform = QTransform()
        """From the board to the pixmap's pixels."""
        self._background = QColor()
        self._underlay = NO_UNDERLAY
        self._stale = QRegion()

    def set_drawing(self, drawing: Drawing) -> None:
        items = (item for layer in drawing.layers for item in layer.items)
        self._rects = self._replaced(self._rects, items)

    def set_ground(self, items: Iterable[Placed]) -> None:
        self._ground = self._replaced(self._ground, items)

    def invalidate(self, area: QRectF | None = None) -> None:
        """Have this part of the board, or all of it, painted again."""
        whole = self._pixmap.rect()
        self._stale += whole if area is None else self._pixels_of(area) & whole

    def _replaced(self, old: dict[Placed, QRectF], items: Iterable[Placed]) -> dict[Placed, QRectF]:
        new = {item: old[item] if item in old else rect_of(item.bounds) for item in items}
        changed = old.keys() ^ new.keys()
        if len(changed) > _MAX_PATCHES:
            self.invalidate()
        else:
            for item in changed:
                self.invalidate(old[item] if item in old else new[item])
        return new

    def _pixels_of(self, area: QRectF) -> QRect:
        return self._transform.mapRect(area).toAlignedRect().adjusted(-1, -1, 1, 1)

    def set_underlay(self, underlay: Underlay) -> None:
        if underlay != self._underlay:
            self._underlay, self._stale = underlay, QRegion(self._pixmap.rect())

    def paint(
        self, painter: QPainter, size: QSize, transform: QTransform, background: QColor
    ) -> None:
        ratio = painter.device().devicePixelRatioF()
        wanted = transform * QTransform.fromScale(ratio, ratio)
        if self._pixmap.size() != size * ratio or background != self._background:
            self._pixmap, self._background = QPixmap(size * ratio), background
            self._stale = QRegion(self._pixmap.rect())
        elif wanted != self._transform:
            self._follow(wanted)
        self._transform = wanted
        if not self._stale.isEmpty():
            self._repaint()
        self.paint_stretched(painter, transform)

    def paint_stretched(self, painter: QPainter, transform: QTransform) -> None:
        """Paint the last picture rescaled, which is blurred but quick enough to follow a zoom."""
        painter.save()
        painter.setTransform(self._transform.inverted()[0] * transform)
        painter.drawPixmap(0, 0, self._pixmap)
        painter.restore()

    def _follow(self, wanted: QTransform) -> None:
        """A pan by whole pixels keeps what is still in view."""
        dx, dy = wanted.dx() - self._transform.dx(), wanted.dy() - self._transform.dy()
        shift, whole = QPoint(round(dx), round(dy)), self._pixmap.rect()
        kept = QRegion()
        if (
            wanted.m11() == self._transform.m11()
            and abs(dx - shift.x()) + abs(dy - shift.y()) < 0.01
        ):
            self._pixmap.scroll(shift.x(), shift.y(), whole)
            kept = (QRegion(whole) - self._stale).translated(shift)
        self._stale = QRegion(whole) - kept

    def _repaint(self) -> None:
        area = self._transform.inverted()[0].mapRect(
            QRectF(self._stale.boundingRect().adjusted(-1, -1, 1, 1))
        )

        def stale(rects: dict[Placed, QRectF]) -> Iterator[Placed]:
            for item, rect in rects.items():
                if area.intersects(rect) and self._stale.intersects(self._pixels_of(rect)):
                    yield item

        with QPainter(self._pixmap) as painter:
            painter.setClipRegion(self._stale)
            painter.fillRect(self._pixmap.rect(), self._background)
            painter.setTransform(self._transform)
            paint_items(painter, stale(self._ground))  # antialiased, its parts would show seams
            self._scenery.paint(painter, box_of(area))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_underlay(painter, self._underlay)
            paint_items(painter, stale(self._rects))
        self._stale = QRegion()
