"""Formule's dial: each speed with its cost in tyres, coloured by its risk."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from trackforge.base.i18n import _
from trackforge.drawing.cars import ink_on
from trackforge.ui.play.prompt import CHOSEN, Dial, Notch

_RIM, _BAND, _COSTS, _HUB = 128, 88, 75, 62
"""Radii in pixels: the speeds lie between the first two."""
_FOOT = 12


class Speedometer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._dial = Dial((), 0, lambda speed: None)
        self.setFixedHeight(_RIM + _FOOT + 4)
        self.setMouseTracking(True)
        self.setAccessibleName(_("Speedometer"))

    def set_dial(self, dial: Dial) -> None:
        self._dial = dial
        self.update()

    def point(self, index: int, radius: float = (_RIM + _BAND) / 2) -> QPointF:
        """In the middle of a notch's sector."""
        angle = math.pi * (1 - (index + 0.5) / len(self._dial.notches))
        return self._centre + QPointF(math.cos(angle), -math.sin(angle)) * radius

    @property
    def _centre(self) -> QPointF:
        return QPointF(self.width() / 2, self.height() - _FOOT)

    def _notch_at(self, position: QPointF) -> Notch | None:
        offset = position - self._centre
        if not _HUB <= math.hypot(offset.x(), offset.y()) <= _RIM or offset.y() >= 0:
            return None
        share = 1 - math.atan2(-offset.y(), offset.x()) / math.pi
        return self._dial.notches[int(share * len(self._dial.notches))]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (notch := self._notch_at(event.position())) and notch.colour:
            self._dial.choose(notch.speed)
        elif notch:
            QToolTip.showText(event.globalPosition().toPoint(), notch.tip, self)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        notch, shape = self._notch_at(event.position()), Qt.CursorShape
        self.setToolTip(notch.tip if notch else "")
        self.setCursor(shape.PointingHandCursor if notch and notch.colour else shape.ArrowCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, notches = self.palette(), self._dial.notches
        ink, faded = palette.windowText().color(), palette.placeholderText().color()
        size = 14 if len(notches) < 11 else 11
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (speed, cost, colour, _tip) in enumerate(notches):
                painter.setPen(QPen(palette.window().color(), 2))
                painter.setBrush(QColor(colour or "#30808080"))
                painter.drawPath(self._sector(index, _BAND))
                on_band = QColor(ink_on(colour)) if colour else faded
                _write(painter, self.point(index), str(speed), size, on_band)
                text = f"−{cost}" if cost else "0"
                _write(painter, self.point(index, _COSTS), text, size - 2, ink if colour else faded)
            for side in -1, 1:
                _write(
                    painter, self._centre + QPointF(side * _COSTS, _FOOT / 2), _("tyres"), 10, faded
                )
            chosen = [notch.speed for notch in notches].index(self._dial.chosen)
            painter.setPen(QPen(QColor(CHOSEN), 3.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(self._sector(chosen, _HUB))
            _write(painter, self._centre - QPointF(0, 31), str(self._dial.chosen), 26, ink)
            _write(painter, self._centre - QPointF(0, 8), _("km/h"), 11, faded)

    def _sector(self, index: int, inner: float) -> QPainterPath:
        sweep = 180 / len(self._dial.notches)
        start = 180 - index * sweep
        rim, hub = (QRectF(-r, -r, 2 * r, 2 * r).translated(self._centre) for r in (_RIM, inner))
        path = QPainterPath()
        path.arcMoveTo(rim, start)
        path.arcTo(rim, start, -sweep)
        path.arcTo(hub, start - sweep, sweep)
        path.closeSubpath()
        return path


def _write(painter: QPainter, at: QPointF, text: str, pixels: int, colour: QColor) -> None:
    font = painter.font()
    font.setPixelSize(pixels)
    font.setBold(pixels > 11)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(QRectF(-80, -20, 160, 40).translated(at), Qt.AlignmentFlag.AlignCenter, text)
