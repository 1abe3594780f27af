"""Cars, numbers and dice as small pictures for the panels."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPixmap

from trackforge.drawing.cars import car, number_disc
from trackforge.drawing.dice import die
from trackforge.drawing.shapes import Drawing, Figure, Layer, Placed
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.play.lineup import RaceDriver


def disc_picture(driver: RaceDriver, side: int = 20) -> QPixmap:
    return _picture(QSize(side, side), number_disc(driver.number, driver.colour))


def car_picture(driver: RaceDriver, height: int) -> QPixmap:
    figures = car(driver.colour), number_disc(driver.number, driver.colour)
    return _picture(QSize(2 * height, height), *figures)


def die_picture(face: int | None, side: int) -> QPixmap:
    return _picture(QSize(side, side), die(face))


@lru_cache(maxsize=32)
def swatch_picture(colours: tuple[str, ...]) -> QPixmap:
    """Paint a square of these colours side by side."""
    side = 28
    picture = QPixmap(side, side)
    picture.fill(QColor("#606060"))
    width = (side - 4) / len(colours)
    with QPainter(picture) as painter:
        for index, colour in enumerate(colours):
            painter.fillRect(QRectF(2 + index * width, 2, width, side - 4), QColor(colour))
    picture.setDevicePixelRatio(2)
    return picture


@lru_cache(maxsize=512)
def _picture(size: QSize, *figures: Figure) -> QPixmap:
    """Paint the figures, framed on the first of them."""
    drawing = Drawing("", (Layer("", tuple(map(Placed, figures))),), ())
    ratio = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    return render_pixmap(drawing, size, ratio, figures[0].bounds.grown(0.2))
