"""Ask who races, and on what terms."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, ngettext
from trackforge.track.games import Game
from trackforge.track.model import Track
from trackforge.ui.focus import pass_focus
from trackforge.ui.play.lineup import Lineup
from trackforge.ui.play.setup_forms import FormuleForm, GpForm
from trackforge.ui.widgets import BAD, fit_screen, label, named, tint

_FORMS: dict[Game, tuple[type[FormuleForm | GpForm], int, int]] = {
    Game.FORMULE: (FormuleForm, 830, 330),
    Game.GP: (GpForm, 1050, 520),
}


class SetupDialog(QDialog):
    def __init__(self, parent: QWidget, track: Track, lineup: Lineup) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Players and laps"))
        self._track = track
        form, width, height = _FORMS[track.game]
        self.form = form(track, lineup)
        self._verdict = named("setup-verdict", label(wrap=True))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._start = buttons.addButton(
            _("&Start the race"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self._start.setObjectName("start-race")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        foot = QHBoxLayout()
        foot.addWidget(self._verdict, 1)
        foot.addWidget(buttons)
        column = QVBoxLayout(self)
        column.addWidget(self.form, 1)
        column.addLayout(foot)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self._start.setDefault(True)
        fit_screen(self, width, height)
        self.form.changed.connect(self._check)
        self._check()

    def accept(self) -> None:
        self._start.setFocus()  # a number still being typed takes effect
        if self._start.isEnabled():
            super().accept()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if name := self.findChild(QLineEdit, "name-1"):
            name.setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, onward: bool, /) -> bool:
        return pass_focus(self, 1 if onward else -1)

    def _check(self) -> None:
        """The engine judges the setup, so that its rules are not repeated here."""
        try:
            cars = len(self.form.lineup().setup(self._track).entrants)
        except InputError as error:
            text, allowed = str(error), False
        else:
            message = ngettext("{count} car is entered.", "{count} cars are entered.", cars)
            text, allowed = message.format(count=cars), True
        self._verdict.setText(text)
        tint(self._verdict, None if allowed else BAD)
        self._start.setEnabled(allowed)


def ask_for_lineup(parent: QWidget, track: Track, lineup: Lineup) -> Lineup | None:
    dialog = SetupDialog(parent, track, lineup)
    chosen = dialog.form.lineup() if dialog.exec() else None
    dialog.deleteLater()
    return chosen
