"""Play mode's page: the turn, the board, the standings and the log, wired to one race."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QVBoxLayout, QWidget

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.engine import words
from trackforge.engine.corrections import is_unfinished, turn_at
from trackforge.files.autosave import RaceDraft
from trackforge.files.races import SavedRace
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.board.shortcuts import navigation_shortcuts
from trackforge.ui.board.view import BoardView
from trackforge.ui.page import WindowPage
from trackforge.ui.play.context import RaceContext
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.correction_dialog import CorrectionDialog
from trackforge.ui.play.game import GamePlay
from trackforge.ui.play.keys import KeyQueue
from trackforge.ui.play.lineup import Lineup
from trackforge.ui.play.menus import race_menu, race_view_menu
from trackforge.ui.play.next_race import NextRaceDialog, on_route
from trackforge.ui.play.projector import Projector
from trackforge.ui.play.replay_bar import ReplayBar
from trackforge.ui.play.results import ResultsPanel
from trackforge.ui.play.session import RaceSession
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.play.side_column import RaceSideColumn
from trackforge.ui.play.toolbar import PaceBox, play_toolbar
from trackforge.ui.play.turn_panel import TurnPanel
from trackforge.ui.play.views import RaceViews
from trackforge.ui.saving.guard import UnsavedWorkGuard
from trackforge.ui.saving.work import Work
from trackforge.ui.widgets.basic import label, named
from trackforge.ui.widgets.columns import restore_column
from trackforge.ui.widgets.commands import Commands, ShortcutGroup, named_keys
from trackforge.ui.widgets.theme import ACCENT, tint

_CASUAL_CARS = 6
"""Two players with a stable each. A larger field with real dice has a referee."""


class PlayPage(WindowPage):
    """The page on which races are set up, played and replayed."""

    route_chosen = Signal(int, object)
    """The next race is on the route of this index, and on this `LoadedFile`'s track if not None."""
    route_wanted = Signal()
    """The user wants to make the next race's route in the editor."""

    def __init__(
        self, file_commands: Commands, guard: UnsavedWorkGuard, games: Mapping[Game, GamePlay]
    ) -> None:
        super().__init__()
        self.setObjectName("play")
        self.rng = Random()
        self._context: RaceContext | None = None
        self._next: tuple[Lineup, Track] | None = None
        """The next race as far as it was set up, while its route is being made."""
        self._guard, self._games = guard, games
        guard.reloaded.connect(self._show_reloaded)
        self._notice = "", 0
        """Shown in place of the hint until the log is no longer this long."""
        self.views = RaceViews()
        self.commands = commands = Commands(self)
        self._submenus = [menu for game in games.values() for menu in game.submenus(self)]
        self.side = RaceSideColumn()
        self.standings, self.log = self.side.standings, self.side.log
        self.log.picked.connect(self.correct)
        self._projector = Projector(self, self.views)
        self._projector.closed.connect(commands.refresh)
        self._wants_dice_only: bool | None = None
        """The user's own choice, once there is one."""
        self._replay = ReplayBar(commands)
        self._replay.race_on_requested.connect(self.race_on)
        self._menus = [
            race_menu(commands, self, self._submenus),
            self._replay.menu,
            race_view_menu(commands, self.views, self.side, self._projector, self._refresh),
        ]
        self._pace = PaceBox()
        self._pace.currentIndexChanged.connect(self._set_pace)
        game_widgets = [widget for game in games.values() for widget in game.prompt_widgets()]
        self.turn = TurnPanel(
            self.views.close_up, game_widgets, lambda face: self.context.presenter.type_die(face)
        )
        self._hint = named("race-hint", label(wrap=True))
        self._results = ResultsPanel(
            commands["next-race"],
            [
                commands["restart"],
                commands["watch"],
                file_commands["save"],
                file_commands["edit"],
                commands["export-results"],
                commands["export-sheet"],
            ],
        )
        self._lay_out(play_toolbar(commands, file_commands, self._pace, self._submenus))
        self.setFocusProxy(self.views.board)

    @property
    def context(self) -> RaceContext:
        assert self._context is not None
        return self._context

    @property
    def session(self) -> RaceSession:
        return self.context.session

    @property
    def controller(self) -> RaceController:
        return self.context.controller

    @property
    def work(self) -> RaceSession | None:
        return self._context.session if self._context else None

    def race_on_track(self, track: Track) -> bool:
        """Go on with the race if the track is the same, or else start one with the same players.

        After a season's race that was set up and finished, that new race is the season's next.
        False if the user would rather keep the race that there is.
        """
        old = self.work
        if old and self._leads_to_next(old, track):
            return self._set_up_next_on(track)
        if old and old.track == track:
            return True
        if old and old.fits(track):
            old.track = track
            self.begin(old)
            return True
        if old and old.track.game is track.game:
            return self._move_players_to(track)
        if agreed := self.may_drop_race():
            self._start(self._quick_lineup(track), track)
        return agreed

    def may_drop_race(self) -> bool:
        return self.work is None or self._guard.may_drop(self.work)

    def begin(self, session: RaceSession) -> None:
        """Show this race in place of any other. The guard must have agreed to it."""
        self.discard()
        self._context = context = RaceContext(
            session, self._games[session.track.game], self.rng, self._pace.pace
        )
        self._keys = KeyQueue(context)
        self._settle_dice_only()
        self._notice = "", 0
        self._replay.set_controller(context.controller)
        context.changed.connect(self._refresh)
        self._keys.changed.connect(self._refresh)
        context.controller.refused.connect(self.notify)
        context.solving.connect(self.turn.show_solving)
        context.controller.ticked.connect(lambda: self.views.move_car(context.controller.travelled))
        self.views.set_track(analyse(session.track), context.scene.theme)
        if self.isVisible():
            context.controller.enter()

    def open_race(self, saved: SavedRace, path: Path | None, fingerprint: str) -> None:
        """Show a race that was read from a file. With no path, saving will ask for one."""
        session = RaceSession(saved, self._lineup_of, fresh=False)
        if path:
            session.mark_saved(path, fingerprint)
        self.begin(session)

    def recover_race(self, draft: RaceDraft) -> None:
        self.begin(RaceSession.recovered(draft, self._lineup_of))

    def fit_board(self) -> None:
        self.views.board.fit()

    def take_camera(self, view: BoardView) -> None:
        """Show a new race whole, and one under way as closely as another view shows the board."""
        if self.session.is_played:
            self.views.take_camera(view)
        else:
            self.fit_board()

    def give_camera(self, view: BoardView) -> None:
        """Have another view look at the part of the board that is shown here."""
        self.views.give_camera(view)

    def discard(self) -> None:
        if self._context:
            self.controller.leave()
            self._context.deleteLater()
        self._context = self._next = None

    def set_up(self) -> None:
        session, controller = self.session, self.controller
        controller.leave()
        form = self.context.game.setup_form(session.track, session.lineup)
        dialog = SetupDialog(self, session, form, self._may_restart, session.track)
        self._guard.reloaded.connect(dialog.abandon)
        dialog.exec()
        self._guard.reloaded.disconnect(dialog.abandon)
        dialog.deleteLater()
        if dialog.restarts:
            self._start(form.lineup(), session.track, session.planned or dialog.is_edited)
        elif dialog.result() and dialog.is_edited:
            session.amend(form.lineup())
            self.begin(session)
        elif controller is self.controller:  # a reloaded race has a new one, which is running
            controller.enter()

    def set_up_next(self) -> None:
        if self._set_up_next_on(self.session.track):
            self.fit_board()

    def _leads_to_next(self, old: RaceSession, track: Track) -> bool:
        is_due = old.planned and old.race.over and self.context.game.has_seasons
        is_same_game = track.game is old.track.game
        return is_same_game and bool(self._next or (is_due and not old.fits(track)))

    def _set_up_next_on(self, track: Track) -> bool:
        """Ask about the season's next race, and return whether it was started."""
        session = self.session
        lineup = session.lineup.following(session.race)
        if self._next:
            lineup, self._next = on_route(*self._next, track), None
        game = self.context.game
        dialog = NextRaceDialog(self.window(), session, game, self._guard, track, lineup)
        self._guard.reloaded.connect(dialog.abandon)
        dialog.exec()
        self._guard.reloaded.disconnect(dialog.abandon)
        dialog.deleteLater()
        if dialog.restarts:
            self._start(dialog.form.lineup(), dialog.track, planned=True)
        if dialog.restarts or dialog.wants_editor:
            self.route_chosen.emit(dialog.track.chosen, dialog.loaded)
        if dialog.wants_editor:
            self._next = dialog.form.lineup(), dialog.track
            self.route_wanted.emit()
        return dialog.restarts

    def restart(self) -> None:
        session = self.session
        if self._may_restart():
            self._start(session.lineup, session.track, session.planned)

    def race_on(self) -> None:
        session, controller = self.session, self.controller
        controller.look_back(len(session.shown.log))  # a replay must not run on behind the question
        reason = _("Racing on from here makes a new race, without the later moves of this one.")
        if self._guard.may_drop(session, reason):
            notice = _put_aside_notice(session)
            controller.race_on_from_here()
            self.notify(notice)

    def toggle_real_dice(self) -> None:
        session = self.session
        session.real_dice = not session.real_dice
        self._settle_dice_only()
        self._keys.drop()
        self._refresh()

    @property
    def may_type_only_dice(self) -> bool:
        """Choices are changed after the move, which a computer would already have answered."""
        session = self.session
        is_at_table = session.real_dice and len(session.humans) == len(session.drivers)
        return is_at_table and self.context.game.has_likely_choices

    def toggle_dice_only(self) -> None:
        self._wants_dice_only = not self.session.dice_only
        self._settle_dice_only()
        self._keys.drop()
        self.context.presenter.forget_typed()

    def _settle_dice_only(self) -> None:
        wanted = self._wants_dice_only
        if wanted is None:
            wanted = len(self.session.drivers) > _CASUAL_CARS
        self.session.dice_only = wanted and self.may_type_only_dice

    def correct(self, entry: int) -> None:
        """Ask how an entry of the log should read. Only real dice can have been mistyped."""
        session = self.session
        if not session.real_dice:
            return
        if (turn := turn_at(session.race, entry)) is None:
            self.notify(_("Only a move or a training run can be corrected."))
            return
        dialog = CorrectionDialog(self, session, entry, turn)
        self._guard.reloaded.connect(dialog.reject)
        self.controller.leave()
        dialog.exec()
        dialog.deleteLater()
        self.controller.enter()
        if dialog.resumed:
            self.controller.rewrite(dialog.resumed.race.actions, dialog.resumed.kept)
            done = _("The move is corrected. Ctrl+Z takes the correction back.")
            race = session.race
            self.notify(words.describe_unfinished(race) if is_unfinished(race) else done)

    def export_sheet(self) -> None:
        from trackforge.ui.printing.race_exports import ask_to_export_sheet

        ask_to_export_sheet(self, self.session.track, self.session.to_save())

    def export_results(self) -> None:
        from trackforge.ui.printing.race_exports import ask_to_export_results

        ask_to_export_results(self, self.session.to_save())

    def manual_page(self) -> str:
        return "refereeing.md" if self.session.real_dice else "racing.md"

    def menus(self) -> list[QMenu]:
        return self._menus

    def shortcut_groups(self) -> list[ShortcutGroup]:
        turn = [
            (_("Take the highlighted choice, or skip a move"), _("Enter")),
            (_("Take another choice"), _("The key on its button, or Tab")),
            *(row for game in self._games.values() for row in game.turn_shortcuts()),
            (_("Type a real die"), "1–6"),
            (_("Take a typed die back"), named_keys("Backspace")),
        ]
        return [(_("Your turn"), turn), navigation_shortcuts()]

    def notify(self, text: str) -> None:
        self._notice = text, len(self.session.shown.log)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.controller.enter()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._context:
            self.controller.leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            self._keys.press(event)
        elif not self.context.presenter.cancel():
            self._projector.uncover_page()

    def _lineup_of(self, saved: SavedRace) -> Lineup:
        return self._games[saved.track.game].lineup_type.of(saved)

    def _quick_lineup(self, track: Track) -> Lineup:
        return self._games[track.game].lineup_type.quick(track)

    def _move_players_to(self, track: Track) -> bool:
        """Start a race between the same players on a track that has changed."""
        old = self.session
        lineup, notice = old.lineup.moved(old.track, track), ""
        try:
            lineup.setup(track)
        except InputError as error:
            message = _("These rules do not suit your players, so this is a quick race. {reason}")
            if agreed := self.may_drop_race():
                self._start(self._quick_lineup(track), track, notice=message.format(reason=error))
            return agreed
        reason = _("The track has changed, so a new race will replace the last one.")
        if old.is_played and not self._guard.may_drop(old, reason):
            return False
        if lineup.terms is None and old.lineup.terms != old.track.route.terms:
            notice = _("This race is on the track's own terms. Players and laps (F2) sets others.")
        self._start(lineup, track, old.planned, notice)
        return True

    def _may_restart(self) -> bool:
        """Ask whether the race may end. Its drivers go on, so only the moves are at stake."""
        session = self.session
        if not session.is_played:
            return True
        if session.race.over:
            return self._guard.may_drop(session)
        reason = _("A new race will end the one under way.")
        return self._guard.may_drop(session, reason, confirm_with=_("&Start a new race"))

    def _start(self, lineup: Lineup, track: Track, planned: bool = False, notice: str = "") -> None:
        session, old = (
            RaceSession(lineup.start(track, self.rng), self._lineup_of, fresh=True),
            self.work,
        )
        session.planned = planned
        self.begin(session)
        self.notify(f"{notice} {_put_aside_notice(old)}".strip())

    def _show_reloaded(self, work: Work) -> None:
        if work is self.work:
            self.begin(self.session)

    def _set_pace(self) -> None:
        self.controller.pace = self._pace.pace

    def _refresh(self) -> None:
        context, session = self.context, self.session
        race, turn = session.shown, context.turn
        prompt = context.prompt()
        self.commands.refresh()
        for menu in self._submenus:
            menu.show_race(context.controller, context.presenter)
        self.views.show(context, prompt)
        self.turn.show_role(*context.role())
        if turn:
            self.turn.show_driver(
                session.drivers[turn], race.setup, context.scene.gauges(race, turn)
            )
        else:
            self.turn.show_heading(context.heading)
        self.turn.show_prompt(prompt, context.dice(), context.takes_dice)
        self.side.show_race(context)
        self._projector.show_race(context, prompt)
        self._replay.refresh()
        if context.has_ended:
            self._results.show_race(session, with_stables=context.game.has_stables)
        self._results.setVisible(context.has_ended)
        if self._notice[1] != len(race.log):
            self._notice = "", 0
        news = self._keys.status or context.adviser.advice or context.kept_moves.status
        news = news or self._notice[0]
        self._hint.setText(news or prompt.hint)
        tint(self._hint, ACCENT if news else None)
        self.title_changed.emit()

    def _lay_out(self, toolbar: QWidget) -> None:
        self._hint.setMinimumHeight(2 * self.fontMetrics().height() + 8)
        middle = QVBoxLayout()
        middle.addWidget(self._hint)
        middle.addWidget(self.views.board, 1)
        middle.addWidget(self._replay)

        body = QGridLayout()
        body.addWidget(self.turn, 0, 0)
        body.addLayout(middle, 0, 1)
        body.addWidget(self.side, 0, 2)
        beside_standings = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        body.addWidget(self._results, 0, 0, 1, 2, beside_standings)
        body.setColumnStretch(1, 1)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addWidget(toolbar)
        page.addLayout(body, 1)
        restore_column("standings", self.side)
        self._results.raise_()


def _put_aside_notice(replaced: RaceSession | None) -> str:
    if replaced is None or replaced.put_aside_as is None:
        return ""
    message = _("The race before this one is kept as “{name}” in File → Open recent.")
    return message.format(name=replaced.put_aside_as.stem)
