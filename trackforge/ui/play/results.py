"""The panel that ends a race."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHeaderView,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from trackforge.base.i18n import _, ngettext
from trackforge.engine import words
from trackforge.ui.play.names import fitted_car_name
from trackforge.ui.play.pictures import car_picture
from trackforge.ui.play.session import RaceSession
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.theme import ACCENT

_ROW = 26
_MARGIN = 20


class ResultsPanel(QFrame):
    """A panel over the board that names the winner and lists every car's result."""

    def __init__(self, main: QAction, actions: Iterable[QAction]) -> None:
        super().__init__()
        self.setObjectName("results")
        self.setStyleSheet(
            f"#results {{ background: palette(window); border: 2px solid {ACCENT};"
            "border-radius: 10px }"
        )
        self.setMaximumWidth(540)
        self._car, self._facts = label(), label(wrap=True)
        self._winner = named("winner", heading("", 1.7))
        self._winner.setWordWrap(True)
        self._table = QTreeWidget()
        self._table.setRootIsDecorated(False)
        self._table.setSizeAdjustPolicy(QTreeWidget.SizeAdjustPolicy.AdjustToContents)
        self._table.setIconSize(QSize(44, 22))
        self._table.setHeaderLabels([_("Place"), _("Driver"), _("Stable"), _("Laps"), _("Result")])
        self._table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self._table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._table.setAccessibleName(_("Results"))
        header = self._table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        buttons = QGridLayout()
        buttons.addWidget(_button(main), 0, 0, 1, 2)
        for index, action in enumerate(actions, 2):
            buttons.addWidget(_button(action), *divmod(index, 2))
        column = QVBoxLayout(self)
        column.setContentsMargins(_MARGIN, 16, _MARGIN, 16)
        for line in self._car, self._winner, self._facts:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(line)
        column.addWidget(self._table)
        column.addLayout(buttons)

    def sizeHint(self) -> QSize:
        return QSize(self.maximumWidth(), super().sizeHint().height())

    def show_race(self, session: RaceSession, *, with_stables: bool) -> None:
        race, drivers = session.race, session.drivers
        results = race.standings()
        best = results[0]
        self._car.setPixmap(car_picture(drivers[best.car], 48))
        self._car.setVisible(best.place is not None)
        metrics, room = self._winner.fontMetrics(), self.maximumWidth() - 2 * _MARGIN - 4
        won = _("{car} wins!").format(car=fitted_car_name(best.car, race.setup, metrics, room))
        self._winner.setText(won if best.place else _("Every car is out, so nobody wins."))
        rounds = ngettext("{count} round", "{count} rounds", race.round).format(count=race.round)
        self._facts.setText(" · ".join(filter(None, [session.track.name, rounds])))
        self._table.clear()
        self._table.setColumnHidden(2, not with_stables)
        for result in results:
            driver, status = drivers[result.car], words.status_name(result.status)
            texts = str(result.place or "–"), driver.label, driver.team, str(result.laps), status
            item = QTreeWidgetItem(self._table, texts)
            item.setIcon(1, car_picture(driver, 22))
            item.setSizeHint(0, QSize(40, _ROW))
            font = self.font()
            font.setBold(not driver.computer)
            item.setFont(1, font)
        heading_height = self._table.header().sizeHint().height()
        self._table.setMaximumHeight(heading_height + _ROW * min(len(results), 9) + 6)


def _button(action: QAction) -> QPushButton:
    button = named(f"results-{action.objectName()}", QPushButton(action.iconText()))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAutoDefault(True)
    button.clicked.connect(action.trigger)
    action.visibleChanged.connect(lambda: button.setVisible(action.isVisible()))
    return button
