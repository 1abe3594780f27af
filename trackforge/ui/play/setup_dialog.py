"""The dialog that asks who races, and on what terms."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, ngettext
from trackforge.ui.play.session import RaceSession
from trackforge.ui.play.setup_form import SetupForm
from trackforge.ui.widgets.basic import fit_screen, label, named
from trackforge.ui.widgets.focus import move_focus
from trackforge.ui.widgets.forms import FormDialog, finish_typing
from trackforge.ui.widgets.theme import BAD, tint


class SetupDialog(FormDialog):
    """A dialog that starts a new race or, if only names and the like change, amends this one."""

    def __init__(
        self,
        parent: QWidget,
        session: RaceSession,
        form: SetupForm,
        may_restart: Callable[[], bool],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Players and laps"))
        self.restarts = False
        """Whether it was accepted with the button that starts a race."""
        self._session, self._may_restart = session, may_restart
        self.form = form
        self._first_lineup, self._first_rows = self.form.lineup(), self.form.row_order
        self._status = named("setup-verdict", label(wrap=True))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        has_begun, role = bool(session.race.actions), QDialogButtonBox.ButtonRole.AcceptRole
        self._amend = named("amend-race", buttons.addButton(_("Keep this rac&e"), role))
        self._amend.setToolTip(_("Names, colours and who drives can change during a race."))
        self._amend.setVisible(has_begun)
        start = _("&Start a new race") if has_begun else _("&Start the race")
        self._start = named("start-race", buttons.addButton(start, role))
        for button in buttons.findChildren(QPushButton):
            button.setAutoDefault(False)
        for button in self._amend, self._start:
            button.clicked.connect(partial(self._accept_with, button))
        buttons.rejected.connect(self.reject)
        foot = QHBoxLayout()
        foot.addWidget(self._status, 1)
        foot.addWidget(buttons)
        column = QVBoxLayout(self)
        column.addWidget(self.form, 1)
        column.addLayout(foot)
        fit_screen(self, *form.dialog_size)
        self.form.changed.connect(self._check)
        self._check()

    @property
    def is_edited(self) -> bool:
        try:
            return self.form.lineup() != self._first_lineup
        except InputError:
            return True

    def abandon(self) -> None:
        """Close with no question, because the race that the form was filled from is gone."""
        self.done(self.DialogCode.Rejected)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if name := self.findChild(QLineEdit, "name-1"):
            name.setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, onward: bool, /) -> bool:
        return move_focus(self, 1 if onward else -1)

    def _accept_with(self, button: QPushButton, _checked: bool = False) -> None:
        """Accept the dialog, if the old race may go.

        The old race is asked about from here, so that a Cancel there keeps what was typed.
        """
        finish_typing(self)
        if button.isEnabled() and (button is self._amend or self._may_restart()):
            self.restarts = button is self._start
            self.accept()

    def _check(self) -> None:
        """Have the engine judge the setup, so that its rules are not repeated here."""
        session = self._session
        try:
            lineup = self.form.lineup()
            cars = len(lineup.setup(session.track).entrants)
        except InputError as error:
            text, allowed, same_race = str(error), False, False
        else:
            message = ngettext("{count} car is entered.", "{count} cars are entered.", cars)
            text, allowed = message.format(count=cars), True
            same_race = self.form.row_order == self._first_rows and lineup.gives_the_same_race(
                session.lineup, session.track
            )
            if session.race.actions and not same_race:
                text += " " + _("These changes need a new race.")
        self._status.setText(text)
        tint(self._status, None if allowed else BAD)
        self._start.setEnabled(allowed)
        self._amend.setEnabled(same_race and bool(session.race.actions))
        goes_on = self._amend.isEnabled() and not session.race.over
        (self._amend if goes_on else self._start).setDefault(True)
