"""The menus that every page has: File, Settings and Help."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMessageBox

from trackforge import __version__
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.ui.desktop.appearance import appearance_menu
from trackforge.ui.desktop.file_dialogs import ask_to_open
from trackforge.ui.saving.unsaved_races import MAX_LISTED, races_put_aside, unsaved_races_folder
from trackforge.ui.settings import recent_files
from trackforge.ui.widgets.basic import escape_ampersands
from trackforge.ui.widgets.commands import Command, Key, Menu
from trackforge.ui.widgets.messages import message_box

if TYPE_CHECKING:
    from trackforge.ui.saving.work import Work
    from trackforge.ui.window.main_window import MainWindow

_SWITCH = "F5", "Ctrl+Return"


def file_menu(window: "MainWindow") -> QMenu:
    entries = *_beginning(window), _recent_menu(window), None, *_working(window)
    return window.commands.menu(_("&File"), entries)


def settings_menu(window: "MainWindow", languages: QMenu) -> QMenu:
    menu = window.commands.menu(_("&Settings"), [appearance_menu(window), languages])
    for action in menu.actions():
        action.setMenuRole(QAction.MenuRole.NoRole)
    return menu


def help_menu(window: "MainWindow") -> QMenu:
    return window.commands.menu(
        _("&Help"),
        [
            Command(
                "getting-started",
                _("&Getting started"),
                partial(_getting_started, window),
                (Key.HelpContents,),
            ),
            Command(
                "shortcuts",
                _("&Keyboard shortcuts"),
                partial(_list_shortcuts, window),
                ("Ctrl+Shift+K",),
            ),
            None,
            Command(
                "about",
                _("&About trackforge"),
                partial(_about, window),
                role=QAction.MenuRole.AboutRole,
            ),
        ],
    )


def _beginning(window: "MainWindow") -> list[Command]:
    return [
        Command(
            "new-formule", _("New &Formule track"), partial(_new, window, Game.FORMULE), (Key.New,)
        ),
        Command("new-gp", _("New &GP track"), partial(_new, window, Game.GP), ("Ctrl+Shift+N",)),
        Command("new-from-code", _("New track from a &code…"), partial(_new_from_code, window)),
        Command("generate-new", _("Ge&nerate a circuit…"), partial(_generate, window)),
        Command("open", _("&Open a track or a race…"), partial(_ask_to_open, window), (Key.Open,)),
    ]


def _working(window: "MainWindow") -> list[Command | None]:
    def at_work() -> bool:
        return window.page is not window.welcome

    def editing() -> bool:
        return at_work() and window.page is window.editor

    def racing() -> bool:
        return at_work() and not editing()

    def work() -> "Work":
        assert window.page.work
        return window.page.work

    return [
        Command(
            "save",
            _("&Save"),
            lambda: window.guard.save(work()),
            (Key.Save,),
            at_work,
            icon="save",
            tip=_("Keep the track, or the race with its track, in a file."),
        ),
        Command(
            "save-as",
            _("Save &as…"),
            lambda: window.guard.save_as(work()),
            (Key.SaveAs, "Ctrl+Shift+S"),
            at_work,
        ),
        Command(
            "print",
            _("&Print or export…"),
            partial(_print, window),
            (Key.Print, "Ctrl+E"),
            at_work,
            icon="export",
            short=_("Print"),
            tip=_("Print the board and the rest of the game, or save them as PDF, SVG or PNG."),
        ),
        None,
        Command(
            "race",
            _("&Race"),
            partial(_race, window),
            _SWITCH,
            editing,
            lambda: not racing(),
            icon="race",
            tip=_("Drive on this track against computers or friends."),
        ),
        Command(
            "edit",
            _("&Back to the editor"),
            partial(_leave_race, window),
            _SWITCH,
            racing,
            racing,
            icon="edit",
            tip=_("Change the track. The race waits for you."),
        ),
        None,
        Command("close", _("C&lose the track"), window.close_track, ("Ctrl+W", Key.Close), at_work),
        Command(
            "quit", _("&Quit"), window.close, (Key.Quit, "Ctrl+Q"), role=QAction.MenuRole.QuitRole
        ),
    ]


def _recent_menu(window: "MainWindow") -> QMenu:
    menu = Menu(_("Open rec&ent"), window)

    def fill() -> None:
        menu.clear()
        put_aside = races_put_aside()
        for path in recent_files() + put_aside[:MAX_LISTED]:
            action = menu.addAction(escape_ampersands(path.name))
            action.triggered.connect(lambda _checked=False, path=path: window.open(path))
        if len(put_aside) > MAX_LISTED:
            menu.addAction(
                _("Older quick races…"), lambda: _ask_to_open(window, unsaved_races_folder())
            )
        if menu.isEmpty():
            menu.addAction(_("No recent files")).setEnabled(False)

    menu.aboutToShow.connect(fill)
    return menu


def _new(window: "MainWindow", game: Game) -> None:
    from trackforge.track.edits.laying import new_track

    window.begin(new_track(game))


def _new_from_code(window: "MainWindow") -> None:
    from trackforge.ui.editor.code_dialog import ask_for_new_track

    if track := ask_for_new_track(window):
        window.begin(track, unsaved=True)


def _generate(window: "MainWindow") -> None:
    from trackforge.ui.editor.assistant.gallery import ask_for_circuit

    if track := ask_for_circuit(window):
        window.begin(track, unsaved=True)


def _ask_to_open(window: "MainWindow", folder: Path | None = None) -> None:
    from trackforge.files.examples import TRACK_SUFFIX
    from trackforge.files.races import RACE_SUFFIX

    kind = _("Tracks and races")
    if path := ask_to_open(window, _("Open"), kind, TRACK_SUFFIX, RACE_SUFFIX, folder=folder):
        window.open(path)


def _print(window: "MainWindow") -> None:
    from trackforge.ui.printing.dialog import ask_to_print

    editor = window.editor
    track = editor.document.track if window.page is editor else window.play.context.session.track
    ask_to_print(window, track, editor.document.name)


def _race(window: "MainWindow") -> None:
    from trackforge.ui.window.switching import to_race

    to_race(window)


def _leave_race(window: "MainWindow") -> None:
    from trackforge.ui.window.switching import to_editor

    to_editor(window)


def _getting_started(window: "MainWindow") -> None:
    from trackforge.ui.window.getting_started import GettingStartedDialog

    guide = window.findChild(GettingStartedDialog) or GettingStartedDialog(window, window.commands)
    guide.show()
    guide.activateWindow()


def _list_shortcuts(window: "MainWindow") -> None:
    from trackforge.ui.window.shortcuts_dialog import (
        ShortcutsDialog,
        editing_keys,
        menu_keys,
        racing_keys,
    )

    groups = list(menu_keys(window.menus()))
    if window.page is not window.welcome:
        groups[:0] = editing_keys() if window.page is window.editor else racing_keys()
    ShortcutsDialog(window, groups).exec()


def _about(window: "MainWindow") -> None:
    text = _(
        "trackforge {version}\n\nA track editor and board generator for Formule and GP. "
        "Formule is a game by Granna; the artwork here is trackforge's own."
    ).format(version=__version__)
    message_box(window, text, QMessageBox.Icon.Information).exec()
