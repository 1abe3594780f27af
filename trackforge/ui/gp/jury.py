"""The menu of the calls that GP's jury may make at this moment."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from trackforge.base.i18n import _
from trackforge.engine import GpRace
from trackforge.engine.gp.actions import DieFell, Exclude, JuryCall, OutOfTurn, Skip
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.game import RaceSubmenu
from trackforge.ui.play.names import fitted_car_name
from trackforge.ui.widgets.basic import escape_ampersands
from trackforge.ui.widgets.theme import set_icon

_NAME_ROOM = 320


class JuryMenu(RaceSubmenu):
    """The jury's calls, which are offered in a GP race with real dice."""

    _controller: RaceController

    def __init__(self, parent: QWidget) -> None:
        super().__init__(_("&Jury"), parent)
        self.setObjectName("jury")
        set_icon(self.menuAction(), "jury")
        self.menuAction().setToolTip(_("Record a fallen die, a throw out of turn or an exclusion."))
        self.aboutToShow.connect(self._list_calls)

    def show_race(self, controller: RaceController) -> None:
        self._controller, session = controller, controller.session
        self.menuAction().setVisible(isinstance(session.race, GpRace) and session.real_dice)
        self.menuAction().setEnabled(controller.awaits_player)

    def _list_calls(self) -> None:
        """List every call, and grey those that the rules do not allow now."""
        controller = self._controller
        race = controller.session.race
        if not isinstance(race, GpRace):
            return
        allowed = race.jury_calls()

        def add(parent: QMenu, text: str, call: JuryCall) -> None:
            action = parent.addAction(text)
            action.setEnabled(call in allowed)
            action.triggered.connect(lambda: controller.act(call))

        def for_each_car(title: str, call_on: Callable[[int], JuryCall]) -> None:
            cars = QMenu(title, self)
            for car in sorted(car for car in race.cars if call_on(car) in allowed):
                name = fitted_car_name(car, race.setup, cars.fontMetrics(), _NAME_ROOM)
                add(cars, escape_ampersands(name), call_on(car))
            self.addMenu(cars).setEnabled(not cars.isEmpty())

        self.clear()
        for old in self.findChildren(QMenu):
            old.deleteLater()
        add(self, _("A die &fell off the table"), DieFell())
        for_each_car(_("A throw &out of turn"), OutOfTurn)
        add(self, _("&Skip this driver's throw"), Skip())
        self.addSeparator()
        for_each_car(_("Exclude a &driver"), lambda car: Exclude(car, stable=False))
        for_each_car(_("Exclude a driver and the s&table"), Exclude)
