"""The Race and View menus of play mode."""

from collections.abc import Callable, Iterable
from typing import Protocol

from PySide6.QtWidgets import QMenu

from trackforge.base.i18n import _
from trackforge.ui.board.menu import view_menu
from trackforge.ui.play.context import RaceContext
from trackforge.ui.play.keys import HINT_KEY
from trackforge.ui.play.projector import Projector
from trackforge.ui.play.session import RaceSession
from trackforge.ui.play.side_column import RaceSideColumn
from trackforge.ui.play.views import RaceViews
from trackforge.ui.widgets.columns import column_toggle
from trackforge.ui.widgets.commands import Command, Commands, Key


class RaceHost(Protocol):
    """The page whose race the Race menu acts on."""

    @property
    def context(self) -> RaceContext: ...

    @property
    def session(self) -> RaceSession: ...

    @property
    def may_type_only_dice(self) -> bool: ...

    def set_up(self) -> None: ...

    def set_up_next(self) -> None: ...

    def restart(self) -> None: ...

    def correct(self, entry: int) -> None: ...

    def toggle_real_dice(self) -> None: ...

    def toggle_dice_only(self) -> None: ...

    def export_sheet(self) -> None: ...

    def export_results(self) -> None: ...


def race_menu(commands: Commands, page: RaceHost, submenus: Iterable[QMenu]) -> QMenu:
    def has_sheet() -> bool:
        return page.context.game.has_race_sheet

    return commands.menu(
        _("&Race"),
        [
            *_starting(page),
            None,
            *_playing(page),
            None,
            *_refereeing(page),
            *submenus,
            None,
            Command(
                "export-sheet",
                _("Race s&heet…"),
                page.export_sheet,
                enabled=has_sheet,
                visible=has_sheet,
            ),
            Command("export-results", _("&Export the results…"), page.export_results),
        ],
    )


def _starting(page: RaceHost) -> list[Command]:
    return [
        Command(
            "new-race",
            _("&Players and laps…"),
            page.set_up,
            ("F2", "Ctrl+L"),
            icon="players",
            tip=_("Start a race with other drivers, cars or laps."),
        ),
        Command(
            "restart",
            _("Race &again"),
            page.restart,
            ("Ctrl+R",),
            icon="restart",
            tip=_("Start afresh with the same players."),
        ),
        Command(
            "next-race",
            _("The &next GP…"),
            page.set_up_next,
            enabled=lambda: page.session.race.over,
            visible=lambda: page.context.game.has_seasons,
            tip=_("Enter the same drivers for the next sponsor's route and terms."),
        ),
    ]


def _playing(page: RaceHost) -> list[Command]:
    return [
        Command(
            "hint",
            _("H&int"),
            lambda: page.context.adviser.ask(),
            (HINT_KEY,),
            lambda: page.context.adviser.can_advise,
            icon="hint",
            tip=_("Ask what a computer would do in your place, and why."),
        ),
        Command(
            "undo-move",
            _("&Undo my move"),
            lambda: page.context.controller.undo(),
            (Key.Undo,),
            lambda: page.session.can_undo,
            icon="undo",
            tip=_("Go back to before the last move of a player."),
        ),
        Command(
            "redo-move",
            _("&Redo the move"),
            lambda: page.context.controller.redo(),
            (Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
            lambda: page.session.can_redo,
        ),
        Command(
            "hurry",
            _("&Skip ahead"),
            lambda: page.context.controller.skip_ahead(),
            ("Esc",),
            lambda: (
                page.context.controller.is_running and not page.context.controller.awaits_player
            ),
            icon="skip",
            tip=_("Skip the moves of the computers until a player is to move."),
        ),
    ]


def _refereeing(page: RaceHost) -> list[Command]:
    return [
        Command(
            "real-dice",
            _("Real &dice"),
            page.toggle_real_dice,
            checked=lambda: page.session.real_dice,
            icon="dice",
            tip=_("Throw your own dice, and type what they show."),
        ),
        Command(
            "dice-only",
            _("&Type only the dice"),
            page.toggle_dice_only,
            visible=lambda: page.may_type_only_dice,
            checked=lambda: page.session.dice_only,
            tip=_("Take the likely number of dice and the likely lane without asking."),
        ),
        Command(
            "correct",
            _("&Correct the move…"),
            lambda: page.correct(len(page.session.shown.log) - 1),
            ("F4",),
            lambda: page.session.shown.log,
            lambda: page.session.real_dice,
            tip=_("Change the dice or the lane of the last move on show."),
        ),
        Command(
            "drop-kept",
            _("Discard the &kept moves"),
            lambda: page.context.kept_moves.discard(),
            visible=lambda: page.context.kept_moves.status,
        ),
    ]


def race_view_menu(
    commands: Commands,
    views: RaceViews,
    side: RaceSideColumn,
    projector: Projector,
    refresh: Callable[[], None],
) -> QMenu:
    def toggle_following() -> None:
        views.follows = not views.follows

    def toggle_names() -> None:
        side.standings.set_full_names(not side.standings.full_names)
        refresh()

    def toggle_projector() -> None:
        projector.toggle()
        refresh()

    menu = view_menu(commands, views.board)
    menu.addSeparator()
    for command in (
        Command("follow", _("Follow the &cars"), toggle_following, checked=lambda: views.follows),
        column_toggle("standings", _("&Standings and log"), "Ctrl+Shift+B", lambda: side),
        Command(
            "full-names",
            _("Full n&ames in the standings"),
            toggle_names,
            ("F7",),
            checked=lambda: side.standings.full_names,
        ),
        Command(
            "projector",
            _("&Projector window"),
            toggle_projector,
            ("F9",),
            checked=lambda: projector.is_open,
        ),
    ):
        menu.addAction(commands.add(command))
    return menu
