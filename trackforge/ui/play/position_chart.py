"""The chart of every car's place, round by round."""

from collections.abc import Mapping

import shapely
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.engine.history import CarHistory, RaceHistory, outcome_text
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.pictures import disc_picture

_ROW, _MIN_ROW = 26, 8
_LEFT, _NAMES, _TOP = 52, 150, 4
_MAX_DISC = 20
_MAX_TICKS = 12
_REACH = 12
"""The pointer picks a line that is within so many pixels."""
_FADED = 0.18
_FAINT = 50
"""A line whose lightness is so near the background's gets an edge."""
_DASHES = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_Align = Qt.AlignmentFlag


class PositionChart(QWidget):
    """A line for each car, with its number at both ends. The pointer or the arrows pick one out."""

    def __init__(self) -> None:
        super().__init__()
        self._history = RaceHistory(0, ())
        self._drivers: Mapping[int, RaceDriver] = {}
        self.picked: CarHistory | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Positions round by round"))

    def show_history(self, history: RaceHistory, drivers: Mapping[int, RaceDriver]) -> None:
        self._history, self._drivers = history, drivers
        self._pick(None)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, self._margins + _ROW * max(len(self._history.cars), 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(2 * _NAMES, self._margins + _MIN_ROW * len(self._history.cars))

    @property
    def _margins(self) -> int:
        """The height of all but the rows: the rounds' numbers and the caption lie under them."""
        return _TOP + 2 * self.fontMetrics().height() + 4

    @property
    def _row_height(self) -> float:
        return (self.height() - self._margins) / max(len(self._history.cars), 1)

    def point(self, round_: float, place: int) -> QPointF:
        """Return where a place after a round is drawn. Round 0 is the grid."""
        width = self.width() - _LEFT - _NAMES
        x = _LEFT + width * round_ / max(self._history.rounds, 1)
        return QPointF(x, _TOP + (place - 0.5) * self._row_height)

    def _line(self, car: CarHistory) -> list[QPointF]:
        points = [self.point(*each) for each in enumerate(car.places)]
        if car.is_out:  # half a round on, so that its cross is clear of the car that moves up
            points.append(self.point(len(car.places) - 0.5, car.places[-1]))
        return points

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pick(self._car_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._pick(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cars = self._history.cars
        if step := _STEPS.get(Qt.Key(event.key())):
            row = cars.index(self.picked) + step if self.picked else min(step, 0)
            self._pick(cars[row % len(cars)])
        else:
            super().keyPressEvent(event)

    def _car_at(self, at: QPointF) -> CarHistory | None:
        cars, row = self._history.cars, int((at.y() - _TOP) // self._row_height)
        if not 0 <= row < len(cars):
            return None
        if at.x() > self.width() - _NAMES:
            return cars[row]
        pointer = shapely.Point(max(at.x(), _LEFT), at.y())

        def distance(car: CarHistory) -> float:
            return pointer.distance(shapely.LineString([(p.x(), p.y()) for p in self._line(car)]))

        nearest = min(cars, key=distance)
        return nearest if distance(nearest) <= _REACH else None

    def _pick(self, car: CarHistory | None) -> None:
        self.picked = car
        self.setAccessibleDescription(self._caption())
        self.update()

    def _caption(self) -> str:
        if (car := self.picked) is None:
            return _("Point at a line or a name to follow one car. A cross marks a car going out.")
        text = _("{driver}: grid place {start}, best place {best}, {outcome}")
        finish = _("finished in place {place}")
        return text.format(
            driver=self._drivers[car.result.car].label,
            start=car.places[0],
            best=min(car.places),
            outcome=outcome_text(car) if car.is_out else finish.format(place=car.result.place),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillRect(self.rect(), self.palette().base())
            self._paint_rounds(painter)
            font = self.font()
            font.setPixelSize(max(min(self.fontInfo().pixelSize(), int(self._row_height) - 2), 1))
            painter.setFont(font)
            for place in range(1, len(self._history.cars) + 1):
                box = self._row_box(place, 0, _LEFT - _MAX_DISC - 8)
                painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, f"{place}.")
            rows = sorted(
                enumerate(self._history.cars, 1), key=lambda r: (r[1] is self.picked, -r[0])
            )
            for labels in False, True:  # no line may hide a cross
                for row, car in rows:
                    painter.setOpacity(_FADED if self.picked and car is not self.picked else 1)
                    if labels:
                        self._paint_labels(painter, car, row)
                    else:
                        self._paint_line(painter, car)

    def _row_box(self, place: int, left: float, right: float) -> QRectF:
        return QRectF(left, _TOP + (place - 1) * self._row_height, right - left, self._row_height)

    def _paint_rounds(self, painter: QPainter) -> None:
        rounds, metrics = self._history.rounds, self.fontMetrics()
        ink, bottom = self.palette().text().color(), self.height() - self._margins + _TOP
        faint = QColor(ink)
        faint.setAlphaF(0.12)
        step = next((n for n in (1, 2, 5, 10, 20, 50) if rounds <= n * _MAX_TICKS), rounds // 5)
        for number in range(0, rounds + 1, step):
            x = self.point(number, 1).x()
            painter.setPen(faint)
            painter.drawLine(QLineF(x, _TOP, x, bottom))
            painter.setPen(ink)
            box = QRectF(x - 40, bottom, 80, metrics.height())
            painter.drawText(box, _Align.AlignCenter, str(number) if number else _("Grid"))
        box = QRectF(self.width() - _NAMES + _MAX_DISC, bottom, _NAMES, metrics.height())
        painter.drawText(box, _Align.AlignVCenter, _("Rounds"))
        box = QRectF(0, bottom + metrics.height() + 2, self.width(), metrics.height())
        caption = metrics.elidedText(self._caption(), Qt.TextElideMode.ElideMiddle, self.width())
        painter.drawText(box, _Align.AlignCenter, caption)

    def _paint_line(self, painter: QPainter, car: CarHistory) -> None:
        driver, points = self._drivers[car.result.car], self._line(car)
        alike = [other for other in self._drivers.values() if other.colour == driver.colour]
        is_picked, edge = car is self.picked, self.palette().text().color()
        style = _DASHES[0 if is_picked else alike.index(driver) % len(_DASHES)]
        width, colour = 4 if is_picked else 1.8, QColor(driver.colour)
        pens = [QPen(colour, width, style)]
        if (
            is_picked
            or abs(colour.lightness() - self.palette().base().color().lightness()) < _FAINT
        ):
            edge.setAlphaF(0.9 if is_picked else 0.45)
            pens.insert(0, QPen(edge, width + 1.5))
        for pen in pens:
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.drawPolyline(QPolygonF(points))

    def _paint_cross(self, painter: QPainter, at: QPointF) -> None:
        for pen in QPen(self.palette().base(), 5), QPen(self.palette().text(), 2):
            painter.setPen(pen)
            for x, y in (4, 4), (4, -4):
                painter.drawLine(QLineF(-x, -y, x, y).translated(at))

    def _paint_labels(self, painter: QPainter, car: CarHistory, row: int) -> None:
        driver, side = self._drivers[car.result.car], min(self._row_height, _MAX_DISC)
        end = self.point(self._history.rounds, row) + QPointF(side / 2, 0)
        picture = disc_picture(driver, 2 * _MAX_DISC)
        for centre in self.point(0, car.places[0]) - QPointF(side / 2, 0), end:
            disc = QRectF(0, 0, side, side)
            disc.moveCenter(centre)
            painter.drawPixmap(disc, picture, QRectF(picture.rect()))
        box = self._row_box(row, end.x() + side / 2 + 4, self.width() - 2)
        if car.is_out:
            self._paint_cross(painter, self._line(car)[-1])
            self._paint_cross(painter, QPointF(box.left() + 6, end.y()))
            box.adjust(16, 0, 0, 0)
        font = painter.font()
        font.setBold(car is self.picked or not driver.computer)
        painter.setFont(font)
        painter.setPen(self.palette().text().color())
        name = painter.fontMetrics().elidedText(
            driver.label, Qt.TextElideMode.ElideMiddle, int(box.width())
        )
        painter.drawText(box, _Align.AlignVCenter, name)
