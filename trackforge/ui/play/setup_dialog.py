"""The dialog that asks who races, and on what terms."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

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

from trackforge.base.errors import InputError, TrackforgeError
from trackforge.base.i18n import _, ngettext
from trackforge.track.model import Track
from trackforge.ui.desktop.file_drop import FileDropFilter
from trackforge.ui.play.lineup import Lineup
from trackforge.ui.play.session import RaceSession
from trackforge.ui.play.setup_form import SetupForm
from trackforge.ui.widgets.basic import fit_screen, label, named
from trackforge.ui.widgets.focus import move_focus
from trackforge.ui.widgets.forms import FormDialog, finish_typing
from trackforge.ui.widgets.theme import BAD, tint


class SetupDialog(FormDialog):
    """A dialog that starts a new race or, if what was thrown can stand, amends this one."""

    manual_page = "racing.md"

    def __init__(
        self,
        parent: QWidget,
        session: RaceSession,
        form: SetupForm,
        may_restart: Callable[[], bool],
        track: Track,
        *,
        may_amend: bool = True,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Players and laps"))
        self.restarts = False
        """Whether it was accepted with the button that starts a race."""
        self._session, self._may_restart = session, may_restart
        self.form, self.track = form, track
        self._may_amend = may_amend and bool(session.race.actions)
        self._first_lineup, self._first_rows = self.form.lineup(), self.form.row_order
        self._status = named("setup-verdict", label(wrap=True))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        has_begun, role = self._may_amend, QDialogButtonBox.ButtonRole.AcceptRole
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
        column = self.column = QVBoxLayout(self)
        column.addWidget(self.form, 1)
        column.addLayout(foot)
        fit_screen(self, *form.dialog_size)
        self._drop_filter = FileDropFilter(self)
        self._drop_filter.file_dropped.connect(self._open_list)
        self.setAcceptDrops(True)
        self.form.changed.connect(self._check)
        self._check()

    @property
    def is_edited(self) -> bool:
        try:
            return self.form.lineup() != self._first_lineup
        except InputError:
            return True

    def show_form(self, form: SetupForm) -> None:
        """Replace the form with one for another track."""
        self.column.replaceWidget(self.form, form)
        self.form.hide()
        self.form.deleteLater()
        self.form = form
        form.changed.connect(self._check)
        self._check()

    def abandon(self) -> None:
        """Close with no question, because the race that the form was filled from is gone."""
        self.done(self.DialogCode.Rejected)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._drop_filter)
        if name := self.findChild(QLineEdit, "name-1"):
            name.setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, onward: bool, /) -> bool:
        return move_focus(self, 1 if onward else -1)

    def _open_list(self, path: Path) -> None:
        self.form.entry_bar.open(path)

    def _accept_with(self, button: QPushButton, _checked: bool = False) -> None:
        """Accept the dialog, if the old race may go.

        The old race is asked about from here, so that a Cancel there keeps what was typed.
        """
        finish_typing(self)
        if button.isEnabled() and (button is self._amend or self._may_restart()):
            self.restarts = button is self._start
            self._keep_list()
            self.accept()

    def _keep_list(self) -> None:
        """One player's race against computers is no list that anyone wants back."""
        drivers = self.form.lineup().drivers
        people = {driver.name for driver in drivers if not driver.computer}
        if drivers != self._first_lineup.drivers and len(people) > 1:
            self.form.entry_bar.keep_copy()

    def _require_allowed(self, lineup: Lineup) -> None:
        """Raise an error if something other than the engine forbids this race."""

    def _check(self) -> None:
        """Have the engine judge the setup, so that its rules are not repeated here."""
        session = self._session
        try:
            lineup = self.form.lineup()
            self._require_allowed(lineup)
            cars = len(lineup.setup(self.track).entrants)
        except TrackforgeError as error:
            text, allowed, same_race = " ".join(str(error).splitlines()[:2]), False, False
        else:
            message = ngettext("{count} car is entered.", "{count} cars are entered.", cars)
            text, allowed = message.format(count=cars), True
            is_same = self._may_amend and lineup.gives_the_same_race(session.lineup, session.track)
            same_race = is_same and self.form.row_order == self._first_rows
            if self._may_amend and not is_same and session.carried_on(lineup):
                same_race = True
                text += " " + _("If you keep this race, the training runs so far stand.")
            elif self._may_amend and not same_race:
                text += " " + _("These changes need a new race.")
        self._status.setText(text)
        tint(self._status, None if allowed else BAD)
        self._start.setEnabled(allowed)
        self._amend.setEnabled(same_race)
        goes_on = self._amend.isEnabled() and not session.race.over
        (self._amend if goes_on else self._start).setDefault(True)
