"""Play mode's page: the turn, the board, the standings and the log, wired to one race."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QVBoxLayout, QWidget

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.engine import GpRace
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.gp.jury import list_calls
from trackforge.ui.page import WindowPage
from trackforge.ui.play import menus
from trackforge.ui.play import toolbar as controls
from trackforge.ui.play.context import RaceContext
from trackforge.ui.play.keys import KeyQueue
from trackforge.ui.play.lineup import Lineup, quick_lineup
from trackforge.ui.play.replay_bar import ReplayBar
from trackforge.ui.play.results import ResultsPanel
from trackforge.ui.play.session import RaceSession
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.play.standings import RaceLogView, StandingsTable
from trackforge.ui.play.turn_panel import TurnPanel
from trackforge.ui.play.views import RaceViews
from trackforge.ui.saving.guard import UnsavedWorkGuard
from trackforge.ui.saving.work import Work
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.columns import restore_column
from trackforge.ui.widgets.commands import Commands
from trackforge.ui.widgets.theme import ACCENT, tint

_SIDE_WIDTH = 300


class PlayPage(WindowPage):
    def __init__(self, file_commands: Commands, guard: UnsavedWorkGuard) -> None:
        super().__init__()
        self.setObjectName("play")
        self.rng = Random()
        self._context: RaceContext | None = None
        self._guard = guard
        guard.reloaded.connect(self._show_reloaded)
        self._notice = "", 0
        """Shown in place of the hint until the log is no longer this long."""
        self.views = RaceViews()
        self.commands = commands = Commands(self)
        self.jury = QMenu(_("&Jury"), self)
        self.jury.aboutToShow.connect(self._list_calls)
        self._menus = [menus.race_menu(self), menus.replay_menu(self), menus.view_menu(self)]
        self._pace = controls.PaceBox()
        self._pace.currentIndexChanged.connect(self._set_pace)
        self.turn = TurnPanel(self.views.close_up, lambda face: self.context.type_die(face))
        self._hint = named("race-hint", label(wrap=True))
        self._replay = ReplayBar(commands)
        self._replay.slider.valueChanged.connect(lambda to: self.context.controller.look_back(to))
        self._results = ResultsPanel(
            [
                commands["restart"],
                commands["watch"],
                file_commands["save"],
                file_commands["edit"],
                commands["export-results"],
                commands["export-sheet"],
            ]
        )
        self._table_title = heading()
        self.standings, self.log = StandingsTable(), RaceLogView()
        self._lay_out(controls.play_toolbar(commands, file_commands, self._pace, self.jury))
        self.setFocusProxy(self.views.board)

    @property
    def context(self) -> RaceContext:
        assert self._context is not None
        return self._context

    @property
    def work(self) -> RaceSession | None:
        return self._context.session if self._context else None

    def race_on_track(self, track: Track) -> bool:
        """Go on with the race if the track is the same, or else start one with the same players.

        False if the user would rather keep the race that there is.
        """
        old = self.work
        if old and old.track == track:
            return True
        if old and old.fits(track):
            old.track = track
            self.begin(old)
            return True
        if old and old.track.game is track.game:
            return self._move_players_to(track)
        if agreed := self.may_drop_race():
            self._start(quick_lineup(track), track)
        return agreed

    def may_drop_race(self) -> bool:
        return self.work is None or self._guard.may_drop(self.work)

    def begin(self, session: RaceSession) -> None:
        """Show this race in place of any other. The guard must have agreed to it."""
        self.discard()
        self._context = context = RaceContext(session, self.rng, self._pace.pace)
        self._keys = KeyQueue(context)
        self._notice = "", 0
        context.controller.changed.connect(self._refresh)
        context.controller.solving.connect(self.turn.show_solving)
        context.controller.ticked.connect(lambda: self.views.move_car(context.controller.travelled))
        self.views.set_track(analyse(session.track), context.scene.theme)
        if self.isVisible():
            context.controller.enter()

    def discard(self) -> None:
        if self._context:
            self._context.controller.leave()
            self._context.controller.deleteLater()
        self._context = None

    def set_up(self) -> None:
        session, controller = self.context.session, self.context.controller
        controller.leave()
        dialog = SetupDialog(self, session, self._may_restart)
        self._guard.reloaded.connect(dialog.abandon)
        dialog.exec()
        self._guard.reloaded.disconnect(dialog.abandon)
        dialog.deleteLater()
        if dialog.restarts:
            self._start(dialog.form.lineup(), session.track, session.planned or dialog.is_edited)
        elif dialog.result() and dialog.is_edited:
            session.amend(dialog.form.lineup())
            self.begin(session)
        elif (
            controller is self.context.controller
        ):  # a reloaded race has a new one, which is running
            controller.enter()

    def restart(self) -> None:
        session = self.context.session
        if self._may_restart():
            self._start(session.lineup, session.track, session.planned)

    def race_on(self) -> None:
        session, controller = self.context.session, self.context.controller
        controller.look_back(len(session.shown.log))  # a replay must not run on behind the question
        reason = _("Racing on from here makes a new race, without the later moves of this one.")
        if self._guard.may_drop(session, reason):
            notice = _put_aside_notice(session)
            controller.race_on_from_here()
            self.notify(notice)

    def toggle_real_dice(self) -> None:
        session = self.context.session
        session.real_dice = not session.real_dice
        self._keys.drop()
        self._refresh()

    def export_sheet(self) -> None:
        from trackforge.ui.printing.race_exports import ask_to_export_sheet

        ask_to_export_sheet(self, self.context.session.track, self.context.session.to_save())

    def export_results(self) -> None:
        from trackforge.ui.printing.race_exports import ask_to_export_results

        ask_to_export_results(self, self.context.session.to_save())

    def menus(self) -> list[QMenu]:
        return self._menus

    def notify(self, text: str) -> None:
        self._notice = text, len(self.context.session.shown.log)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.context.controller.enter()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._context:
            self._context.controller.leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._keys.press(event)

    def _move_players_to(self, track: Track) -> bool:
        """Start a race between the same players on a track that has changed."""
        old = self.context.session
        lineup, notice = old.lineup.moved(old.track, track), ""
        try:
            lineup.setup(track)
        except InputError as error:
            message = _("These rules do not suit your players, so this is a quick race. {reason}")
            if agreed := self.may_drop_race():
                self._start(quick_lineup(track), track, notice=message.format(reason=error))
            return agreed
        reason = _("The track has changed, so a new race will replace the last one.")
        if old.is_played and not self._guard.may_drop(old, reason):
            return False
        if lineup.terms is None and old.lineup.terms != old.track.route.terms:
            notice = _("This race is on the track's own terms. Players and laps (F2) sets others.")
        self._start(lineup, track, old.planned, notice)
        return True

    def _may_restart(self) -> bool:
        """The drivers go on to the new race, so only the moves are at stake."""
        session = self.context.session
        if not session.is_played:
            return True
        if session.race.over:
            return self._guard.may_drop(session)
        reason = _("A new race will end the one under way.")
        return self._guard.may_drop(session, reason, confirm_with=_("&Start a new race"))

    def _start(self, lineup: Lineup, track: Track, planned: bool = False, notice: str = "") -> None:
        session, old = RaceSession(lineup.start(track, self.rng), fresh=True), self.work
        session.planned = planned
        self.begin(session)
        self.notify(f"{notice} {_put_aside_notice(old)}".strip())

    def _show_reloaded(self, work: Work) -> None:
        if work is self.work:
            self.begin(self.context.session)

    def _set_pace(self) -> None:
        self.context.controller.pace = self._pace.pace

    def _list_calls(self) -> None:
        race = self.context.session.race
        if isinstance(race, GpRace):
            list_calls(self.jury, race, self.context.controller.act)

    def _refresh(self) -> None:
        context, session = self.context, self.context.session
        race, turn = session.shown, context.turn
        prompt = context.prompt()
        self.commands.refresh()
        self.jury.menuAction().setVisible(isinstance(race, GpRace) and session.real_dice)
        self.jury.menuAction().setEnabled(context.controller.awaits_player)
        self.views.show(context, prompt)
        gauges = context.scene.gauges(race, turn) if turn else ""
        self.turn.show_role(*context.role())
        self.turn.show_driver(session.drivers[turn] if turn else None, race.setup, gauges)
        self.turn.show_prompt(prompt, context.dice(), context.takes_dice)
        table = context.scene.table(race)
        self._table_title.setText(table.title)
        self.standings.show_table(table, session.drivers, turn)
        self.standings.setMaximumHeight(self.standings.height_for(len(table.rows)))
        self.log.show_log(session)
        self._replay.show_session(session)
        if context.has_ended:
            self._results.show_race(session)
        self._results.setVisible(context.has_ended)
        if self._notice[1] != len(race.log):
            self._notice = "", 0
        news = self._keys.status or context.adviser.advice or self._notice[0]
        self._hint.setText(news or prompt.hint)
        tint(self._hint, ACCENT if news else None)
        self.title_changed.emit()

    def _lay_out(self, toolbar: QWidget) -> None:
        self._hint.setMinimumHeight(2 * self.fontMetrics().height() + 8)
        middle = QVBoxLayout()
        middle.addWidget(self._hint)
        middle.addWidget(self.views.board, 1)
        middle.addWidget(self._replay)

        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        right = QVBoxLayout(side)
        right.setContentsMargins(8, 6, 6, 6)
        right.addWidget(self._table_title)
        right.addWidget(self.standings, 3)
        right.addWidget(heading(_("Log")))
        right.addWidget(self.log, 2)

        body = QGridLayout()
        body.addWidget(self.turn, 0, 0)
        body.addLayout(middle, 0, 1)
        body.addWidget(side, 0, 2)
        body.addWidget(self._results, 0, 0, 1, 3, Qt.AlignmentFlag.AlignCenter)
        body.setColumnStretch(1, 1)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addWidget(toolbar)
        page.addLayout(body, 1)
        restore_column("standings", side)
        self._results.raise_()


def _put_aside_notice(replaced: RaceSession | None) -> str:
    if replaced is None or replaced.put_aside_as is None:
        return ""
    message = _("The race before this one is kept as “{name}” in File → Open recent.")
    return message.format(name=replaced.put_aside_as.stem)
