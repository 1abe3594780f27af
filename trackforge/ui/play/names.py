"""A car's name where there is room for only so much of it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from trackforge.engine import words
from trackforge.engine.race import Setup


def fitted_car_name(number: int, setup: Setup, metrics: QFontMetrics, room: int) -> str:
    """The driver's name is shortened to fit `room` pixels, and the car's number never is.

    The middle goes, because the end often tells two of one family apart.
    """

    def shorten(name: str) -> str:
        rest = metrics.horizontalAdvance(words.car_name(number, setup, lambda _name: ""))
        return metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room - rest)

    return words.car_name(number, setup, shorten)
