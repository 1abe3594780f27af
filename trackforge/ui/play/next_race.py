"""The dialog that sets up a season's next race, on the route that its sponsor has chosen."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QWidget

from trackforge.base.errors import InputError, TrackforgeError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.fingerprint import fingerprint_of
from trackforge.files.tracks import load_track
from trackforge.track.checks import require_valid
from trackforge.track.edits.underlay import without_underlay
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.desktop.file_dialogs import ask_to_open
from trackforge.ui.play.game import GamePlay
from trackforge.ui.play.lineup import Lineup
from trackforge.ui.play.session import RaceSession
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.saving.guard import UnsavedWorkGuard
from trackforge.ui.saving.work import LoadedFile
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.messages import warn


class NextRaceDialog(SetupDialog):
    """A setup dialog that also chooses the route, on this board or on another track's."""

    manual_page = "club-night.md"

    def __init__(
        self,
        parent: QWidget,
        session: RaceSession,
        game: GamePlay,
        guard: UnsavedWorkGuard,
        track: Track,
        lineup: Lineup,
    ) -> None:
        form = game.setup_form(track, lineup)
        super().__init__(parent, session, form, self._may_replace_work, track, may_amend=False)
        # Entries that were changed before a visit to the editor are still changes.
        self._first_lineup = replace(self._first_lineup, drivers=session.lineup.drivers)
        self.wants_editor = False
        """Whether it was closed so that a route can be made."""
        self.setWindowTitle(_("The next GP"))
        self.loaded: LoadedFile | None = None
        """The other track's file, if one was opened."""
        self._game, self._guard = game, guard
        self._name = named("next-track", heading())
        self._routes = named("next-route", QComboBox())
        self._routes.setAccessibleName(_("Route"))
        self._routes.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        make = named("make-route", QPushButton(_("Make a new route…"), autoDefault=False))
        make.setToolTip(_("Make it in the editor. F5 then leads back here."))
        other = named("other-track", QPushButton(_("From a trac&k's file…"), autoDefault=False))
        other.setToolTip(_("Open the board's file for the routes made since, or another board."))
        row = QHBoxLayout()
        for widget in self._name, label(_("Route")), self._routes, make, other:
            row.addWidget(widget)
        row.insertSpacing(1, 12)
        row.addStretch()
        self.column.insertLayout(0, row)
        self._list_routes()
        self._routes.activated.connect(self._choose_route)
        make.clicked.connect(self._leave_for_editor)
        other.clicked.connect(self._ask_for_track)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._routes.setFocus()

    def _leave_for_editor(self) -> None:
        finish_typing(self)
        if not self.loaded or self._guard.may_drop_all():
            self.wants_editor = True
            self.abandon()

    def _may_replace_work(self) -> bool:
        """Another track takes the place of the one in the editor, as well as of the race."""
        return self._guard.may_drop_all() if self.loaded else self._guard.may_drop(self._session)

    def _require_allowed(self, lineup: Lineup) -> None:
        require_valid(analyse(self.track.with_terms(lineup.terms or self.track.route.terms)))

    def _list_routes(self) -> None:
        track = self.track
        self._name.setText(excerpt(track.name.strip()) or _("Unnamed track"))
        self._routes.clear()
        for index, route in enumerate(track.routes):
            names = dict.fromkeys(filter(None, [track.route_title(index), route.terms.sponsor]))
            self._routes.addItem(" – ".join(map(excerpt, names)))
        self._routes.setCurrentIndex(track.chosen)

    def _choose_route(self, index: int) -> None:
        if index != self.track.chosen:
            self._move_to(replace(self.track, chosen=index))

    def _move_to(self, track: Track) -> None:
        lineup = on_route(self.form.lineup(), self.track, track)
        self.track = track
        self.show_form(self._game.setup_form(track, lineup))

    def _ask_for_track(self) -> None:
        path = ask_to_open(self, _("Open"), _("Tracks"), TRACK_SUFFIX)
        if path is None:
            return
        try:
            fingerprint = fingerprint_of(path)
            track = load_track(path)
            if track.game is not self.track.game:
                message = _("{file} is a track for {game}.")
                raise InputError(message.format(file=path.name, game=track.game.label))
        except TrackforgeError as error:
            warn(self, str(error))
            return
        self.loaded = LoadedFile(track, path, fingerprint)
        self._move_to(without_underlay(track))
        self._list_routes()


def on_route(lineup: Lineup, before: Track, after: Track) -> Lineup:
    """Take the terms of another route, but keep a sponsor's name that was typed."""
    terms = after.route.terms
    if lineup.terms and lineup.terms.sponsor != before.route.terms.sponsor:
        terms = replace(terms, sponsor=lineup.terms.sponsor)
    return replace(lineup, terms=terms)
