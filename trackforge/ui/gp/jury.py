"""The menu of the calls that GP's jury may make at this moment."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu

from trackforge.base.i18n import _
from trackforge.engine import GpRace
from trackforge.engine.gp.actions import DieFell, Exclude, JuryCall, OutOfTurn, Skip
from trackforge.ui.play.names import fitted_car_name
from trackforge.ui.widgets.basic import escape_ampersands

_NAME_ROOM = 320


def list_calls(menu: QMenu, race: GpRace, make: Callable[[JuryCall], object]) -> None:
    """Calls that the rules do not allow now stay in the menu, greyed."""
    allowed = race.jury_calls()

    def add(parent: QMenu, text: str, call: JuryCall) -> None:
        action = parent.addAction(text)
        action.setEnabled(call in allowed)
        action.triggered.connect(lambda: make(call))

    def for_each_car(title: str, call_on: Callable[[int], JuryCall]) -> None:
        cars = QMenu(title, menu)
        for car in sorted(car for car in race.cars if call_on(car) in allowed):
            name = fitted_car_name(car, race.setup, cars.fontMetrics(), _NAME_ROOM)
            add(cars, escape_ampersands(name), call_on(car))
        menu.addMenu(cars).setEnabled(not cars.isEmpty())

    menu.clear()
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    add(menu, _("A die &fell off the table"), DieFell())
    for_each_car(_("A throw &out of turn"), OutOfTurn)
    add(menu, _("&Skip this driver's throw"), Skip())
    menu.addSeparator()
    for_each_car(_("Exclude a &driver"), lambda car: Exclude(car, stable=False))
    for_each_car(_("Exclude a driver and the s&table"), Exclude)
