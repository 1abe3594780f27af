"""The menu of the calls that GP's jury may make at this moment."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.base.i18n import _
from trackforge.engine.gp.actions import DieFell, Exclude, JuryCall, OutOfTurn, Skip
from trackforge.ui.gp import jury_desk
from trackforge.ui.gp.fix_dialog import CarFixDialog
from trackforge.ui.gp.referee import RefereePresenter
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.game import RaceSubmenu
from trackforge.ui.play.names import fitted_car_name
from trackforge.ui.play.prompt import TurnPresenter
from trackforge.ui.widgets.basic import escape_ampersands
from trackforge.ui.widgets.theme import set_icon

_NAME_ROOM = 320


class JuryMenu(RaceSubmenu):
    """The jury's calls, which are offered in a GP race with real dice."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(_("&Jury"), parent)
        self._page = parent
        self._desk: jury_desk.JuryDesk | None = None
        self.setObjectName("jury")
        set_icon(self.menuAction(), "jury")
        self.menuAction().setToolTip(_("Record a fallen die, a throw out of turn or an exclusion."))
        self.aboutToShow.connect(self._list_calls)

    def show_race(self, controller: RaceController, presenter: TurnPresenter) -> None:
        desk = presenter.jury if isinstance(presenter, RefereePresenter) else None
        if desk and desk is not self._desk:
            desk.fix_requested.connect(self._put_right)
        self._desk = desk
        self.menuAction().setVisible(desk is not None and controller.session.real_dice)
        self.menuAction().setEnabled(controller.awaits_player or bool(desk and desk.may_fix))

    def _put_right(self) -> None:
        assert self._desk
        dialog = CarFixDialog(self._page, self._desk)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk.destroyed.connect(dialog.reject)  # The race was reloaded from its file.
        dialog.open()

    def _list_calls(self) -> None:
        """List every call with its key, and grey those that the rules do not allow now."""
        if (desk := self._desk) is None:
            return
        race, allowed = desk.race, desk.allowed()

        def add(parent: QMenu, text: str, call: JuryCall) -> None:
            action = parent.addAction(text)
            action.setEnabled(call in allowed)
            action.triggered.connect(lambda: desk.call(call))

        def for_each_car(title: str, key: str, call_on: Callable[[int], JuryCall]) -> None:
            cars = QMenu(f"{title}\t{key}", self)
            for car in sorted(car for car in race.cars if call_on(car) in allowed):
                name = fitted_car_name(car, race.setup, cars.fontMetrics(), _NAME_ROOM)
                add(cars, escape_ampersands(name), call_on(car))
            self.addMenu(cars).setEnabled(not cars.isEmpty())

        self.clear()
        for old in self.findChildren(QMenu):
            old.deleteLater()
        add(self, _("A die &fell off the table") + f"\t{jury_desk.FELL_KEY}", DieFell())
        for_each_car(_("A throw &out of turn"), jury_desk.OUT_OF_TURN_KEY, OutOfTurn)
        add(self, _("&Skip this driver's throw") + f"\t{jury_desk.SKIP_KEY}", Skip())
        self.addSeparator()
        for_each_car(
            _("Exclude a &driver"), jury_desk.DRIVER_KEY, lambda car: Exclude(car, stable=False)
        )
        for_each_car(_("Exclude a driver and the s&table"), jury_desk.STABLE_KEY, Exclude)
        self.addSeparator()
        fix = self.addAction(_("&Put a car right…") + f"\t{jury_desk.FIX_KEY}")
        fix.setEnabled(desk.may_fix)
        fix.triggered.connect(self._put_right)
