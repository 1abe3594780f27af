"""The second window, which shows the room the board, whose turn it is and the standings."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from trackforge.base.i18n import _
from trackforge.engine import words
from trackforge.ui.board.view import BoardView
from trackforge.ui.play.context import RaceContext
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.pictures import die_picture, disc_picture
from trackforge.ui.play.prompt import CHOSEN, DANGEROUS, Prompt
from trackforge.ui.play.scene import DiceFaces, StandingsRow
from trackforge.ui.play.views import RaceViews
from trackforge.ui.widgets.basic import fit_screen, label, named

_BACKGROUND, _TEXT, _FAINT = "#15171b", "#ffffff", "#aab1bd"
_FEWEST_ROWS = 14
"""A short list is set no larger than one of so many rows."""


class Projector(QObject):
    """The owner of the projector's window, which exists only while it is open."""

    closed = Signal()

    def __init__(self, page: QWidget, views: RaceViews) -> None:
        super().__init__(page)
        self._page, self._views = page, views
        self._window: ProjectorWindow | None = None

    @property
    def is_open(self) -> bool:
        return self._window is not None

    def toggle(self) -> None:
        if self._window:
            self._window.close()
            return
        self._window = window = ProjectorWindow(self._page)
        window.closed.connect(self._forget)
        self._views.add_onlooker(window.board)
        own = self._page.screen()
        if other := next((each for each in QGuiApplication.screens() if each is not own), None):
            window.setScreen(other)
            window.setGeometry(other.geometry())
            window.showFullScreen()
        else:
            fit_screen(window, 960, 540)
            window.show()

    def uncover_page(self) -> None:
        """Leave full screen, if that hides the referee's own window."""
        if self._window and self._window.screen() is self._page.screen():
            self._window.setWindowState(Qt.WindowState.WindowNoState)

    def show_race(self, context: RaceContext, prompt: Prompt) -> None:
        if self._window:
            self._window.show_race(context, prompt)

    def _forget(self) -> None:
        if self._window:
            self._views.remove_onlooker(self._window.board)
            self._window.deleteLater()
        self._window = None
        self.closed.emit()


class ProjectorWindow(QWidget):
    """A window in large type that never takes the keyboard. A double click fills its screen."""

    closed = Signal()

    def __init__(self, page: QWidget) -> None:
        super().__init__(page, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._page = page
        self.setObjectName("projector")
        self.setWindowTitle(_("Projector: double-click for full screen"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.board, self.banner, self.standings = BoardView(), TurnBanner(), LargeStandings()
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._question = named("projector-question", label(wrap=True))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self.banner, 0, 0)
        grid.addWidget(self.board, 1, 0)
        grid.addWidget(self._question, 1, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.standings, 0, 1, 2, 1)
        for index, (row, column) in enumerate([(1, 3), (6, 2)]):
            grid.setRowStretch(index, row)
            grid.setColumnStretch(index, column)

    def show_race(self, context: RaceContext, prompt: Prompt) -> None:
        session, scene, turn = context.session, context.scene, context.turn
        race, table = session.shown, scene.table(session.shown)
        driver = session.drivers[turn] if turn else None
        # A throw that waits to be taken back stays on show until its new dice are begun.
        dice = scene.dice(race, None) if prompt.is_public and not context.typed else context.dice()
        name = driver.label if driver else context.heading
        self.banner.show_turn(driver, name, words.round_title(race.round), dice)
        self._question.setText(prompt.text)
        self._question.setVisible(prompt.is_public)
        landmarks = {row.car: scene.landmark(race, row.car) for row in table.rows}
        self.standings.show_rows(table.rows, session.drivers, landmarks, turn)

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = max(self.height() // 30, 12)
        self._question.setStyleSheet(
            f"background: {DANGEROUS}; color: {_TEXT}; font-size: {size}px; padding: {size // 3}px"
        )

    def event(self, event: QEvent) -> bool:
        # Not every window manager honours the wish to go without the keyboard.
        if event.type() == QEvent.Type.WindowActivate:
            self._page.activateWindow()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._page.isVisible():
            QApplication.sendEvent(self._page, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class TurnBanner(QWidget):
    """A strip with the car whose turn it is and its dice."""

    def __init__(self) -> None:
        super().__init__()
        self.driver: RaceDriver | None = None
        self._name = self._title = ""
        self.dice: DiceFaces = ()

    def show_turn(self, driver: RaceDriver | None, name: str, title: str, dice: DiceFaces) -> None:
        self.driver, self._name, self._title, self.dice = driver, name, title, dice[-4:]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, driver = max(self.height() // 10, 1), self.driver
        dice_left = self.width() - unit * (1 + 6 * len(self.dice))
        left = 10 * unit if driver else 2 * unit
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_BACKGROUND))
            if driver:
                painter.drawPixmap(unit, unit, disc_picture(driver, 8 * unit))
            top_line = QRect(left, 0, dice_left - left, 7 * unit)
            _write(painter, top_line, self._name, _TEXT, bold=True)
            under = " · ".join(filter(None, [driver.team if driver else "", self._title]))
            _write(painter, QRect(left, 6 * unit, dice_left - left, 7 * unit // 2), under, _FAINT)
            for index, face in enumerate(self.dice):
                picture = die_picture(face, 5 * unit)
                painter.drawPixmap(dice_left + unit * (1 + 6 * index), 5 * unit // 2, picture)


class LargeStandings(QWidget):
    """The standings, in type as large as lets every car fit."""

    def __init__(self) -> None:
        super().__init__()
        self.show_rows([], {}, {}, None)

    def show_rows(
        self,
        rows: list[StandingsRow],
        drivers: Mapping[int, RaceDriver],
        landmarks: Mapping[int, str],
        turn: int | None,
    ) -> None:
        self.rows = [row for row in rows if row.gauges]  # Cars that did not start have none.
        self._drivers, self._landmarks, self._turn = drivers, landmarks, turn
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = max(self.height() // max(len(self.rows), _FEWEST_ROWS), 4)
        width, left, right = self.width(), 3 * step, self.width() - 2 * step
        where = (right - left) * 2 // 5 if any(self._landmarks.values()) else 0
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_BACKGROUND))
            for index, row in enumerate(self.rows):
                driver, top = self._drivers[row.car], index * step
                if row.car == self._turn:
                    painter.fillRect(0, top, width, step, QColor(CHOSEN).darker(150))
                ink = _FAINT if row.out else _TEXT
                _write(
                    painter, QRect(step // 3, top, step * 4 // 3, step), f"{row.place or '–'}", ink
                )
                painter.drawPixmap(step * 7 // 4, top + 1, disc_picture(driver, step - 2))
                name = QRect(left, top, right - left - where - step // 3, step)
                _write(painter, name, driver.label, ink, bold=True)
                landmark = self._landmarks[row.car]
                _write(
                    painter, QRect(right - where, top, where - step // 4, step), landmark, _FAINT
                )
                _write(painter, QRect(right, top, 2 * step, step), row.gauges[0], ink)


def _write(painter: QPainter, box: QRect, text: str, colour: str, *, bold: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(max(round(box.height() * 0.68), 1))
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, fitted)
