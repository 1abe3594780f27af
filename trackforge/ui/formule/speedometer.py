"""Formule's dial: each speed with its cost in tyres, coloured by its risk."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from trackforge.base.i18n import _
from trackforge.drawing.cars import text_colour_on
from trackforge.ui.play.game import PromptWidget
from trackforge.ui.play.prompt import CHOSEN, Prompt

_RIM, _BAND, _COSTS, _HUB = 128, 88, 75, 62
"""Radii in pixels: the speeds lie between the first two."""
_FOOT = 12


class DialSpeed(NamedTuple):
    """One speed on the speedometer."""

    speed: int
    cost: int
    colour: str | None
    """By the risk of its safest path; None if it cannot be chosen."""
    tip: str


class SpeedDial(NamedTuple):
    """What the speedometer shows, and what it calls when a speed is clicked."""

    speeds: tuple[DialSpeed, ...]
    chosen: int
    choose: Callable[[int], object]


@dataclass(frozen=True)
class SpeedPrompt(Prompt):
    """A prompt that asks for a speed on the dial."""

    dial: SpeedDial = field(kw_only=True)


class Speedometer(PromptWidget):
    """A half-round dial on which the player chooses a speed."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("speedometer")
        self._dial = SpeedDial((), 0, lambda speed: None)
        self.setFixedHeight(_RIM + _FOOT + 4)
        self.setMouseTracking(True)
        self.setAccessibleName(_("Speedometer"))

    def show_prompt(self, prompt: Prompt) -> None:
        self.setVisible(isinstance(prompt, SpeedPrompt))
        if isinstance(prompt, SpeedPrompt):
            self._dial = prompt.dial
            self.update()

    def point(self, index: int, radius: float = (_RIM + _BAND) / 2) -> QPointF:
        """Return a point in the middle of a speed's sector."""
        angle = math.pi * (1 - (index + 0.5) / len(self._dial.speeds))
        return self._centre + QPointF(math.cos(angle), -math.sin(angle)) * radius

    @property
    def _centre(self) -> QPointF:
        return QPointF(self.width() / 2, self.height() - _FOOT)

    def _speed_at(self, position: QPointF) -> DialSpeed | None:
        offset = position - self._centre
        if not _HUB <= math.hypot(offset.x(), offset.y()) <= _RIM or offset.y() >= 0:
            return None
        share = 1 - math.atan2(-offset.y(), offset.x()) / math.pi
        return self._dial.speeds[int(share * len(self._dial.speeds))]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (dial_speed := self._speed_at(event.position())) and dial_speed.colour:
            self._dial.choose(dial_speed.speed)
        elif dial_speed:
            QToolTip.showText(event.globalPosition().toPoint(), dial_speed.tip, self)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        dial_speed, shape = self._speed_at(event.position()), Qt.CursorShape
        self.setToolTip(dial_speed.tip if dial_speed else "")
        self.setCursor(
            shape.PointingHandCursor if dial_speed and dial_speed.colour else shape.ArrowCursor
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, speeds = self.palette(), self._dial.speeds
        ink, faded = palette.windowText().color(), palette.placeholderText().color()
        size = 14 if len(speeds) < 11 else 11
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (speed, cost, colour, _tip) in enumerate(speeds):
                painter.setPen(QPen(palette.window().color(), 2))
                painter.setBrush(QColor(colour or "#30808080"))
                painter.drawPath(self._sector(index, _BAND))
                on_band = QColor(text_colour_on(colour)) if colour else faded
                _write(painter, self.point(index), str(speed), size, on_band)
                text = f"−{cost}" if cost else "0"
                _write(painter, self.point(index, _COSTS), text, size - 2, ink if colour else faded)
            for side in -1, 1:
                _write(
                    painter, self._centre + QPointF(side * _COSTS, _FOOT / 2), _("tyres"), 10, faded
                )
            chosen = [dial_speed.speed for dial_speed in speeds].index(self._dial.chosen)
            painter.setPen(QPen(QColor(CHOSEN), 3.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(self._sector(chosen, _HUB))
            _write(painter, self._centre - QPointF(0, 31), str(self._dial.chosen), 26, ink)
            _write(painter, self._centre - QPointF(0, 8), _("km/h"), 11, faded)

    def _sector(self, index: int, inner: float) -> QPainterPath:
        sweep = 180 / len(self._dial.speeds)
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
