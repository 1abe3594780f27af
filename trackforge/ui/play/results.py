"""The panel that ends a race."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHeaderView,
    QPushButton,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import excerpt
from trackforge.engine.history import RaceHistory, history_of, outcome_text
from trackforge.ui.play.lineup import RaceDriver
from trackforge.ui.play.names import fitted_car_name
from trackforge.ui.play.pictures import car_picture
from trackforge.ui.play.position_chart import PositionChart
from trackforge.ui.play.session import RaceSession
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.theme import ACCENT

_ROW = 26
_MARGIN = 20
_COLUMN_GAP = 10
_WIDTH = 740
_CAR_HEIGHT = 48
_BUTTON_COLUMNS = 3
_MAX_LISTED_LAPS = 6
_MAX_STABLE = 18
_FASTEST = "★"


class ResultsPanel(QFrame):
    """A panel over the board that names the winner, with a table and a chart of the race."""

    def __init__(self, main: QAction, actions: Iterable[QAction]) -> None:
        super().__init__()
        self.setObjectName("results")
        self.setStyleSheet(
            f"#results {{ background: palette(window); border: 2px solid {ACCENT};"
            "border-radius: 10px }"
        )
        self.setMaximumWidth(_WIDTH)
        self._moment: object = None
        self._car, self._facts = label(), named("race-facts", label(wrap=True))
        self._winner = named("winner", heading("", 1.7))
        self._winner.setWordWrap(True)
        self._table = named("results-table", _ResultsTable())
        self._chart = named("position-chart", PositionChart())
        self._tabs = named("results-tabs", QTabWidget())
        self._tabs.addTab(self._table, _("Results"))
        self._tabs.addTab(self._chart, _("Positions round by round"))
        top = QGridLayout()
        top.setVerticalSpacing(0)
        top.addWidget(self._car, 0, 0, 2, 1)
        top.addWidget(self._winner, 0, 1)
        top.addWidget(self._facts, 1, 1)
        top.setColumnStretch(1, 1)
        buttons = QGridLayout()
        buttons.addWidget(_button(main), 0, 0, 1, _BUTTON_COLUMNS)
        for index, action in enumerate(actions, _BUTTON_COLUMNS):
            buttons.addWidget(_button(action), *divmod(index, _BUTTON_COLUMNS))
        column = QVBoxLayout(self)
        column.setContentsMargins(_MARGIN, 12, _MARGIN, 12)
        column.addLayout(top)
        column.addWidget(self._tabs, 1)
        column.addLayout(buttons)

    def sizeHint(self) -> QSize:
        return QSize(self.maximumWidth(), super().sizeHint().height())

    def show_race(self, session: RaceSession, *, with_stables: bool) -> None:
        if self._moment == (moment := (session.moment, session.track.name)):
            return  # the history takes a replay of the whole race
        self._moment = moment
        race, drivers = session.race, session.drivers
        history = history_of(race)
        best = history.cars[0].result
        self._car.setPixmap(car_picture(drivers[best.car], _CAR_HEIGHT))
        self._car.setVisible(best.place is not None)
        metrics, room = self._winner.fontMetrics(), _WIDTH - 2 * (_MARGIN + _CAR_HEIGHT) - 16
        won = _("{car} wins!").format(car=fitted_car_name(best.car, race.setup, metrics, room))
        self._winner.setText(won if best.place else _("Every car is out, so nobody wins."))
        rounds = ngettext("{count} round", "{count} rounds", race.round).format(count=race.round)
        facts = [session.track.name, rounds]
        if turns := history.fastest_lap:
            fastest = ngettext("fastest lap: {count} turn", "fastest lap: {count} turns", turns)
            facts.append(f"{_FASTEST} {fastest.format(count=turns)}")
        self._facts.setText(" · ".join(filter(None, facts)))
        self._table.show_history(history, drivers, with_stables=with_stables)
        self._chart.show_history(history, drivers)
        self._tabs.updateGeometry()


class _ResultsTable(QTreeWidget):
    """The table of every car's place, gap, lap times and result."""

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlternatingRowColors(True)
        self.setIconSize(QSize(44, 22))
        self.setHeaderLabels(
            [_("Place"), _("Driver"), _("Stable"), _("Gap"), _("Turns for each lap"), _("Result")]
        )
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Results"))
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)

    def sizeHintForColumn(self, column: int) -> int:
        return super().sizeHintForColumn(column) + _COLUMN_GAP

    def show_history(
        self, history: RaceHistory, drivers: Mapping[int, RaceDriver], *, with_stables: bool
    ) -> None:
        self.clear()
        self.setColumnHidden(2, not with_stables)
        fastest = history.fastest_lap
        for car in history.cars:
            driver = drivers[car.result.car]
            laps = [f"{turns}{_FASTEST if turns == fastest else ''}" for turns in car.lap_turns]
            listed = laps if len(laps) <= _MAX_LISTED_LAPS else [*laps[: _MAX_LISTED_LAPS - 1], "…"]
            texts = (
                *(str(car.result.place or "–"), driver.label, excerpt(driver.team, _MAX_STABLE)),
                *(history.gap_text(car), " · ".join(listed), outcome_text(car)),
            )
            item = QTreeWidgetItem(self, texts)
            item.setToolTip(4, " · ".join(laps))
            item.setIcon(1, car_picture(driver, 22))
            item.setSizeHint(0, QSize(40, _ROW))
            font = self.font()
            font.setBold(not driver.computer)
            item.setFont(1, font)


def _button(action: QAction) -> QPushButton:
    button = named(f"results-{action.objectName()}", QPushButton(action.iconText()))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAutoDefault(True)
    button.clicked.connect(action.trigger)
    action.visibleChanged.connect(lambda: button.setVisible(action.isVisible()))
    return button
