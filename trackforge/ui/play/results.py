"""The panel that ends a race."""

from collections.abc import Iterable, Iterator, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHeaderView,
    QPushButton,
    QTabWidget,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import excerpt
from trackforge.engine.history import RaceHistory, history_of, outcome_text
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.names import fitted_car_name
from trackforge.ui.play.pictures import car_picture
from trackforge.ui.play.position_chart import PositionChart
from trackforge.ui.play.session import RaceSession
from trackforge.ui.widgets.basic import heading, label, named, push_button
from trackforge.ui.widgets.theme import ACCENT

_ROW = 26
_MARGIN = 20
_COLUMN_GAP = 10
_WIDTH = 780
_FOLDED_WIDTH = 330
_CAR_HEIGHT = 48
_BUTTON_COLUMNS = 3
_MAX_LISTED_LAPS = 6
_MAX_STABLE = 18
_MAX_DRIVER = 24
_STABLE, _LAPS, _RESULT = 2, 3, 4
_FASTEST = "★"


class ResultsPanel(QFrame):
    """A panel over the board that names the winner, with a table and a chart of the race.

    It folds down to the winner's name, which uncovers the board.
    """

    def __init__(self, main: QAction, actions: Iterable[QAction]) -> None:
        super().__init__()
        self.setObjectName("results")
        self.setStyleSheet(
            f"#results {{ background: palette(window); border: 2px solid {ACCENT};"
            "border-radius: 10px; margin: 4px }"
        )
        self._moment: object = None
        self._car, self._facts = label(), named("race-facts", label(wrap=True))
        self._winner = named("winner", heading("", 1.7))
        self._winner.setWordWrap(True)
        self._table = named("results-table", _ResultsTable())
        self._chart = named("position-chart", PositionChart())
        self._tabs = named("results-tabs", QTabWidget())
        self._tabs.addTab(self._table, _("Results"))
        self._tabs.addTab(self._chart, _("Positions round by round"))
        self._ties = named("results-ties", label(wrap=True))
        self._ties.setText(
            _("Cars that finish in the same round are placed as they crossed the line.")
        )
        self._ties.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._body = QWidget()
        self._fold = named("fold-results", QToolButton(autoRaise=True))
        self._fold.setText("✕")
        self._fold.setToolTip(_("Hide the results, and show the board"))
        self._fold.setAccessibleName(self._fold.toolTip())
        self._fold.clicked.connect(lambda: self._set_folded(True))
        self._unfold = push_button(
            "unfold-results", _("Show the results"), lambda: self._set_folded(False)
        )
        for button in self._fold, self._unfold:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._lay_out(main, actions)
        self._set_folded(False)

    def _lay_out(self, main: QAction, actions: Iterable[QAction]) -> None:
        top = QGridLayout()
        top.setVerticalSpacing(0)
        top.addWidget(self._car, 0, 0, 2, 1)
        top.addWidget(self._winner, 0, 1)
        top.addWidget(self._facts, 1, 1)
        top.addWidget(self._fold, 0, 2, Qt.AlignmentFlag.AlignTop)
        top.setColumnStretch(1, 1)
        buttons = QGridLayout()
        buttons.addWidget(_button(main), 0, 0, 1, _BUTTON_COLUMNS)
        for index, action in enumerate(actions, _BUTTON_COLUMNS):
            buttons.addWidget(_button(action), *divmod(index, _BUTTON_COLUMNS))
        column = QVBoxLayout(self)
        column.setContentsMargins(_MARGIN, 12, _MARGIN, 12)
        column.addLayout(top)
        column.addWidget(self._body, 1)
        column.addWidget(self._unfold)
        body = QVBoxLayout(self._body)
        body.setContentsMargins(0, 0, 0, 0)
        body.addWidget(self._tabs, 1)
        body.addWidget(self._ties)
        body.addLayout(buttons)

    def _set_folded(self, folded: bool) -> None:
        had_focus = self._fold.hasFocus() or self._unfold.hasFocus()
        for part in self._body, self._car, self._facts, self._fold:
            part.setVisible(not folded)
        self._unfold.setVisible(folded)
        self.setMaximumWidth(_FOLDED_WIDTH if folded else _WIDTH)
        if had_focus:
            (self._unfold if folded else self._fold).setFocus()

    def sizeHint(self) -> QSize:
        return QSize(self.maximumWidth(), super().sizeHint().height())

    def show_race(self, session: RaceSession, *, with_stables: bool) -> None:
        if self._moment == (moment := (session.moment, session.track.name)):
            return  # the history takes a replay of the whole race
        self._moment = moment
        self._set_folded(False)
        race, drivers = session.race, session.drivers
        history = history_of(race)
        best = history.cars[0].result
        self._car.clear()
        if best.place:
            self._car.setPixmap(car_picture(drivers[best.car], _CAR_HEIGHT))
        metrics, room = self._winner.fontMetrics(), _WIDTH - 2 * (_MARGIN + _CAR_HEIGHT) - 48
        won = _("{car} wins!").format(car=fitted_car_name(best.car, race.setup, metrics, room))
        self._winner.setText(won if best.place else _("Every car is out, so nobody wins."))
        self._facts.setText(
            " · ".join(filter(None, [session.track.name, *_facts(history, drivers)]))
        )
        finishes = [(car.result.laps, car.last_round) for car in history.cars if not car.is_out]
        self._ties.setVisible(len(set(finishes)) < len(finishes))
        self._table.show_history(history, drivers, with_stables=with_stables)
        self._chart.show_history(history, drivers)
        self._tabs.updateGeometry()


class _ResultsTable(QTreeWidget):
    """The table of every car's place, lap times, and gap or reason for going out."""

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlternatingRowColors(True)
        self.setIconSize(QSize(44, 22))
        self.setHeaderLabels(
            [_("Place"), _("Driver"), _("Stable"), _("Turns for each lap"), _("Result")]
        )
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Results"))
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def sizeHintForColumn(self, column: int) -> int:
        """The result takes what the others leave, so that no reason for going out cuts a name."""
        return 0 if column == _RESULT else super().sizeHintForColumn(column) + _COLUMN_GAP

    def show_history(
        self, history: RaceHistory, drivers: Mapping[int, RaceDriver], *, with_stables: bool
    ) -> None:
        self.clear()
        self.setColumnHidden(_STABLE, not with_stables)
        record = history.lap_record
        for car in history.cars:
            driver = drivers[car.result.car]
            laps = [
                f"{turns}{_FASTEST if (car, lap) == record else ''}"
                for lap, turns in enumerate(car.lap_turns)
            ]
            listed = laps if len(laps) <= _MAX_LISTED_LAPS else [*laps[: _MAX_LISTED_LAPS - 1], "…"]
            result = history.gap_text(car) or outcome_text(car)
            names = excerpt(driver.label, _MAX_DRIVER), excerpt(driver.team, _MAX_STABLE)
            item = QTreeWidgetItem(
                self, [str(car.result.place or "–"), *names, " · ".join(listed), result]
            )
            item.setToolTip(_LAPS, " · ".join(laps))
            item.setToolTip(_RESULT, result)
            item.setIcon(1, car_picture(driver, 22))
            item.setSizeHint(0, QSize(40, _ROW))
            font = self.font()
            font.setBold(not driver.computer)
            item.setFont(1, font)


def _facts(history: RaceHistory, drivers: Mapping[int, RaceDriver]) -> Iterator[str]:
    """Yield the winner's time and the fastest lap, both in turns."""
    winner = history.cars[0]
    if not winner.is_out and (turns := winner.last_round):
        yield ngettext("Won in {count} turn", "Won in {count} turns", turns).format(count=turns)
    if history.lap_record:
        car, lap = history.lap_record
        turns = car.lap_turns[lap]
        fastest = ngettext("fastest lap: {count} turn", "fastest lap: {count} turns", turns)
        driver = excerpt(drivers[car.result.car].label, _MAX_DRIVER)
        yield f"{_FASTEST} {fastest.format(count=turns)} ({driver})"


def _button(action: QAction) -> QPushButton:
    button = named(f"results-{action.objectName()}", QPushButton(action.iconText()))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAutoDefault(True)
    button.clicked.connect(action.trigger)
    action.visibleChanged.connect(lambda: button.setVisible(action.isVisible()))
    return button
