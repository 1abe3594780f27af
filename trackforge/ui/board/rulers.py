"""Rulers in centimetres along the top and left of the board view."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPalette

from trackforge.base.i18n import _

THICKNESS = 18
_STEPS_CM = 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 100_000


def paint_rulers(
    painter: QPainter, size: QSize, zero: QPointF, cm: float, palette: QPalette
) -> None:
    """`zero` is the board's top left corner, and `cm` the pixels to a printed centimetre."""
    step = next((step for step in _STEPS_CM if step * cm >= 60), _STEPS_CM[-1])
    font = painter.font()
    font.setPixelSize(10)
    painter.save()
    painter.setFont(font)
    painter.setPen(palette.windowText().color())
    _ruler(painter, size.width(), zero.x(), step, cm, palette)
    painter.save()
    painter.rotate(-90)
    painter.scale(-1, 1)
    _ruler(painter, size.height(), zero.y(), step, cm, palette, mirrored=True)
    painter.restore()
    painter.fillRect(0, 0, THICKNESS, THICKNESS, palette.window())
    painter.drawText(1, 12, _("cm"))
    painter.restore()


def _ruler(
    painter: QPainter,
    length: int,
    zero: float,
    step: int,
    cm: float,
    palette: QPalette,
    mirrored: bool = False,
) -> None:
    painter.fillRect(QRectF(0, 0, length, THICKNESS), palette.window())
    tick = step * cm / 5
    ticks = range(math.floor(-zero / tick), math.ceil((length - zero) / tick))
    painter.drawLines(
        [QLineF(zero + n * tick, 14 if n % 5 else 4, zero + n * tick, THICKNESS - 1) for n in ticks]
    )
    for n in ticks[-ticks.start % 5 :: 5]:
        at, text = zero + n * tick, str(n // 5 * step)
        width = painter.fontMetrics().horizontalAdvance(text) + 3
        if at < THICKNESS or at + width > length:
            continue
        painter.save()
        painter.translate(at, 0)
        if mirrored:
            painter.scale(-1, 1)
        painter.drawText(-width if mirrored else 3, 11, text)
        painter.restore()
