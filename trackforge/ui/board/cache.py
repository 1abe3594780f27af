"""The cache of the painted board, which lets an edit repaint only what it changed."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion, QTransform

from trackforge.drawing.shapes import Drawing, Placed
from trackforge.track.underlay import NO_UNDERLAY, Underlay
from trackforge.ui.board.backdrop import paint_underlay
from trackforge.ui.board.painter import paint_items, rect_of

_MAX_PATCHES = 60  # past this, clipping costs more than it saves


class BoardCache:
    """A pixmap of the board as last painted, with the region of it that is out of date."""

    def __init__(self) -> None:
        self._rects: dict[Placed, QRectF] = {}
        self._pixmap = QPixmap()
        self._transform = QTransform()
        """From the board to the pixmap's pixels."""
        self._background = QColor()
        self._underlay = NO_UNDERLAY
        self._stale = QRegion()

    def set_drawing(self, drawing: Drawing) -> None:
        old = self._rects
        items = (item for layer in drawing.layers for item in layer.items)
        self._rects = {item: old[item] if item in old else rect_of(item.bounds) for item in items}
        changed = old.keys() ^ self._rects.keys()
        if len(changed) > _MAX_PATCHES:
            self._stale = QRegion(self._pixmap.rect())
            return
        for item in changed:
            rect = self._transform.mapRect(old[item] if item in old else self._rects[item])
            self._stale += rect.toAlignedRect().adjusted(-1, -1, 1, 1) & self._pixmap.rect()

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
        to_pixels = self._transform.mapRect

        def shows(rect: QRectF) -> QRect:
            return to_pixels(rect).toAlignedRect().adjusted(-1, -1, 1, 1)

        area = self._transform.inverted()[0].mapRect(
            QRectF(self._stale.boundingRect().adjusted(-1, -1, 1, 1))
        )
        items = (
            item
            for item, rect in self._rects.items()
            if area.intersects(rect) and self._stale.intersects(shows(rect))
        )
        with QPainter(self._pixmap) as painter:
            painter.setClipRegion(self._stale)
            painter.fillRect(self._pixmap.rect(), self._background)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._transform)
            paint_underlay(painter, self._underlay)
            paint_items(painter, items)
        self._stale = QRegion()
