"""The form for a search's aim and scope."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.improve.options import Aim, ImproveOptions, Scope
from trackforge.ui.editor.playtest.improving.duration_box import DurationBox
from trackforge.ui.widgets.basic import named


class ImproveForm(QWidget):
    """The fields that say what a search is for, and what it may change."""

    def __init__(self) -> None:
        super().__init__()
        self._aim, self._scope = named("improve-aim", QComboBox()), QComboBox()
        self._aim.addItems([aim.label for aim in Aim])
        self._aim.setAccessibleName(_("Aim"))
        named("improve-scope", self._scope).addItems([scope.label for scope in Scope])
        self._scope.setToolTip(
            _("Only the first keeps a printed board. The others mean printing again.")
        )
        self._minutes = named("improve-minutes", DurationBox())
        self._aim.currentIndexChanged.connect(self._show_minutes)
        aim = QHBoxLayout()
        aim.setSpacing(6)
        aim.addWidget(self._aim, 1)
        aim.addWidget(self._minutes)
        rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setVerticalSpacing(3)
        rows.addRow(_("Aim"), aim)
        rows.addRow(_("May change"), self._scope)
        self.choose_scope(Scope.LAYOUT)
        self._show_minutes()

    @property
    def aim(self) -> Aim:
        return list(Aim)[self._aim.currentIndex()]

    @property
    def scope(self) -> Scope:
        return list(Scope)[self._scope.currentIndex()]

    def choose_aim(self, aim: Aim) -> None:
        self._aim.setCurrentIndex(list(Aim).index(aim))

    def choose_scope(self, scope: Scope) -> None:
        self._scope.setCurrentIndex(list(Scope).index(scope))

    def options(self, cars: int, seed: int) -> ImproveOptions:
        minutes = self._minutes.minutes() if self.aim is Aim.EVENING else None
        return ImproveOptions(aim=self.aim, scope=self.scope, minutes=minutes, cars=cars, seed=seed)

    def _show_minutes(self) -> None:
        self._minutes.setVisible(self.aim is Aim.EVENING)
