"""Play mode's commands."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from trackforge.base.i18n import _
from trackforge.engine import GpRace
from trackforge.ui.board import menu as board_menu
from trackforge.ui.play.keys import HINT_KEY
from trackforge.ui.widgets.columns import column_toggle
from trackforge.ui.widgets.commands import Command, Key

if TYPE_CHECKING:
    from trackforge.ui.play.page import PlayPage


def race_menu(page: "PlayPage") -> QMenu:
    def is_gp() -> bool:
        return isinstance(page.context.session.race, GpRace)

    return page.commands.menu(
        _("&Race"),
        [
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
            None,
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
                lambda: page.context.session.turns_played and not page.context.session.past,
                icon="undo",
                tip=_("Go back to before the last move of a player."),
            ),
            Command(
                "hurry",
                _("&Skip ahead"),
                lambda: page.context.controller.skip_ahead(),
                ("Esc",),
                lambda: page.context.controller.is_running,
                icon="skip",
                tip=_("Skip the moves of the computers until a player is to move."),
            ),
            None,
            Command(
                "real-dice",
                _("Real &dice"),
                page.toggle_real_dice,
                checked=lambda: page.context.session.real_dice,
                icon="dice",
                tip=_("Throw your own dice, and type what they show."),
            ),
            page.jury,
            None,
            Command(
                "export-sheet", _("Race s&heet…"), page.export_sheet, enabled=is_gp, visible=is_gp
            ),
            Command("export-results", _("&Export the results…"), page.export_results),
        ],
    )


def replay_menu(page: "PlayPage") -> QMenu:
    def shown() -> int:
        return len(page.context.session.shown.log)

    def in_the_past() -> bool:
        return page.context.session.past is not None

    def going() -> bool:
        return page.context.controller.is_running and not page.context.controller.paused

    def look_back(entries: int) -> None:
        page.context.controller.look_back(entries)

    def watch() -> None:
        look_back(0)
        page.context.controller.pause(False)

    return page.commands.menu(
        _("Re&play"),
        [
            Command(
                "watch", _("&Watch the replay"), watch, (), lambda: page.context.session.race.log
            ),
            Command(
                "play",
                _("&Play"),
                lambda: page.context.controller.pause(False),
                ("F8", "Ctrl+K"),
                lambda: page.context.controller.paused,
                lambda: not going(),
                icon="play",
            ),
            Command(
                "pause",
                _("&Pause"),
                lambda: page.context.controller.pause(True),
                ("F8", "Ctrl+K"),
                going,
                going,
                icon="pause",
            ),
            None,
            Command(
                "first",
                _("To the &start"),
                lambda: look_back(0),
                ("Ctrl+PgUp",),
                shown,
                icon="first",
            ),
            Command(
                "back",
                _("One move &back"),
                lambda: look_back(shown() - 1),
                ("PgUp", ","),
                shown,
                icon="back",
            ),
            Command(
                "forward",
                _("One move &on"),
                lambda: page.context.controller.step_on(),
                ("PgDown", "."),
                in_the_past,
                icon="forward",
            ),
            Command(
                "last",
                _("To the &latest move"),
                lambda: look_back(len(page.context.session.race.log)),
                ("Ctrl+PgDown",),
                in_the_past,
                icon="last",
            ),
            None,
            Command("race-on", _("&Race on from here"), page.race_on, (), in_the_past),
        ],
    )


def view_menu(page: "PlayPage") -> QMenu:
    views = page.views

    def side() -> QWidget:
        return page.standings.parentWidget() or page.standings

    def toggle_following() -> None:
        views.follows = not views.follows

    menu = board_menu.view_menu(page.commands, views.board)
    follow = Command(
        "follow", _("Follow the &cars"), toggle_following, checked=lambda: views.follows
    )
    standings = column_toggle("standings", _("&Standings and log"), "Ctrl+Shift+B", side)
    menu.addSeparator()
    menu.addActions([page.commands.add(follow), page.commands.add(standings)])
    return menu
