"""The main window: it holds the pages, and opens and closes tracks and races."""

import logging
import sys
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget, QWidget

from trackforge.base.errors import TrackforgeError
from trackforge.base.game import DEFAULT_GAME, Game
from trackforge.base.i18n import _
from trackforge.files.outlines.formats import FORMATS as LINE_FORMATS
from trackforge.ui.desktop.appearance import appearance_menu
from trackforge.ui.desktop.file_dialogs import ask_to_open
from trackforge.ui.desktop.file_drop import ARTWORK_SUFFIXES, PICTURE_SUFFIXES, FileDropFilter
from trackforge.ui.desktop.language import language_menu
from trackforge.ui.games import GAME_UIS
from trackforge.ui.page import WindowPage
from trackforge.ui.saving.guard import UnsavedWorkGuard
from trackforge.ui.saving.unsaved_races import unsaved_races_folder
from trackforge.ui.saving.watcher import FileWatcher
from trackforge.ui.saving.work import LoadedFile, Work
from trackforge.ui.settings import remember_file, settings
from trackforge.ui.widgets.basic import load_fonts
from trackforge.ui.widgets.commands import Command, Commands, Key, ShortcutGroup
from trackforge.ui.widgets.focus import show_focus_ring
from trackforge.ui.widgets.messages import warn
from trackforge.ui.widgets.theme import follow_palette
from trackforge.ui.window.help_menu import help_menu
from trackforge.ui.window.recent_menu import RecentFilesMenu
from trackforge.ui.window.shortcuts_dialog import menu_keys
from trackforge.ui.window.welcome import WelcomePage

if TYPE_CHECKING:
    from trackforge.files.autosave import Draft
    from trackforge.track.model import Track
    from trackforge.ui.editor.page import EditorPage
    from trackforge.ui.play.page import PlayPage
    from trackforge.ui.play.session import RaceSession
    from trackforge.ui.tracing.page import TracingPage

_FIRST_SIZE = QSize(1320, 820)
_SWITCH_KEYS = "F5", "Ctrl+Return"
_MAX_REASONS = 5

_log = logging.getLogger(__name__)


class MainWindow(QMainWindow):
    """The window that holds the pages and the File menu, and opens and closes work.

    Whatever needs a track is imported on first use, so that the welcome view appears at once.
    """

    def __init__(self) -> None:
        super().__init__()
        load_fonts()
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.guard = UnsavedWorkGuard(self, self._open_work)
        self.guard.notified.connect(self.notify)
        self.watcher = FileWatcher(self.guard)
        self.watcher.notified.connect(self.notify)
        self.commands = Commands(self)
        languages = language_menu(self)
        self._file_menu = self._make_file_menu()
        self._last_menus = (
            self._make_settings_menu(languages),
            help_menu(self, self.commands, lambda: self.page.manual_page(), self._shortcut_groups),
        )
        self.welcome = WelcomePage(self.commands, languages)
        self.welcome.file_chosen.connect(self.open)
        self.show_page(self.welcome)
        self._drop_filter = FileDropFilter(self)
        self._drop_filter.file_dropped.connect(self._take_drop)
        self.setAcceptDrops(True)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if sys.platform == "darwin":  # elsewhere, seeing every event would only cost time
            application.installEventFilter(self._drop_filter)
        application.focusChanged.connect(self._show_focus)
        geometry = settings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @cached_property
    def editor(self) -> "EditorPage":
        from trackforge.ui.editor.page import EditorPage

        page = EditorPage(self.commands, {game: ui.editor() for game, ui in GAME_UIS.items()})
        page.assistant.tracing_requested.connect(self._go_to_tracing)
        return page

    @cached_property
    def tracing(self) -> "TracingPage":
        from trackforge.ui.tracing.page import TracingPage

        page = TracingPage(self.commands, self.editor.document)
        page.accepted.connect(self._go_to_editor)
        return page

    @cached_property
    def play(self) -> "PlayPage":
        from trackforge.ui.play.page import PlayPage

        games = {game: ui.play() for game, ui in GAME_UIS.items()}
        page = PlayPage(self.commands, self.guard, games)
        page.route_chosen.connect(self._follow_route)
        page.route_wanted.connect(self._go_to_make_route)
        return page

    @property
    def page(self) -> WindowPage:
        page = self._pages.currentWidget()
        assert isinstance(page, WindowPage)
        return page

    @property
    def race(self) -> "RaceSession | None":
        """The open race, found without loading play mode."""
        return self.play.work if "play" in vars(self) else None

    @property
    def is_tracing(self) -> bool:
        """Whether the tracing page is shown, found without loading it."""
        return "tracing" in vars(self) and self.page is self.tracing

    def menus(self) -> list[QMenu]:
        return [self._file_menu, *self.page.menus(), *self._last_menus]

    def start(self, path: Path | None) -> None:
        """Appear at once, and only then load the file, whose libraries take a while."""
        self._pages.setVisible(path is None)
        self.show()
        if path is not None:
            QApplication.processEvents()
            self.load(path)
            self._pages.show()
            self.page.setFocus()

    def show_page(self, page: WindowPage) -> None:
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
            page.title_changed.connect(self._retitle)
        self._pages.setCurrentWidget(page)
        for action in self.menuBar().actions():
            self.menuBar().removeAction(action)
        for menu in self.menus():
            self.menuBar().addMenu(menu)
        self.commands.refresh()
        self._retitle()
        page.setFocus()

    def begin(self, track: "Track", *, unsaved: bool = False) -> None:
        """Edit a new track, if what is open may go. An unsaved one could not be had again."""
        if self.guard.may_drop_all():
            self.edit(track)
            if unsaved:
                self.editor.document.mark_unsaved()
                self._retitle()

    def edit(self, track: "Track", path: Path | None = None, fingerprint: str = "") -> None:
        """Replace all that is open. The guard must have agreed to it."""
        self.show_page(self.editor)
        self._drop_race()
        self.editor.begin(track, path, fingerprint)
        if track.underlay.outline and not track.segments:
            self._go_to_tracing()

    def load(self, path: Path) -> None:
        """Open a file. One that cannot be used raises `TrackforgeError` before any question."""
        from trackforge.files.documents import holds_saved_work
        from trackforge.files.races import RACE_SUFFIX

        _log.info("Opening %s", path)
        suffix = path.suffix.lower()
        if suffix == RACE_SUFFIX:
            self._load_race(path)
        elif suffix in PICTURE_SUFFIXES:
            self._lay_picture(path)
        elif suffix in LINE_FORMATS and not holds_saved_work(path):
            self._open_line(path)
        else:
            self._load_track(path)

    def open(self, path: Path) -> None:
        try:
            self.load(path)
        except TrackforgeError as error:
            _log.warning("Could not open %s: %s", path, error)
            warn(self, str(error))

    def draft(self) -> "Draft | None":
        """Return the track and the race as one value, or None if they hold nothing to lose."""
        if not any(work.is_modified for work in self._open_work()):
            return None
        from trackforge.files.autosave import Draft

        document, race = self.editor.document, self.race
        return Draft(
            track=document.track,
            path=document.path,
            fingerprint=document.fingerprint,
            unsaved=document.is_modified,
            race=race.draft() if race else None,
            racing=self.page.work is race,
        )

    def restore(self, draft: "Draft") -> None:
        """Replace all that is open with a draft. The guard must have agreed to it."""
        self.edit(draft.track, draft.path, draft.fingerprint or "")
        if draft.unsaved:
            self.editor.document.mark_unsaved()
        if draft.race:
            self.play.recover_race(draft.race)
            self.show_page(self.play)
            self.play.fit_board()
            if not draft.racing:
                self.show_page(self.editor)
        self.notify(_("Your work is back. It is not saved yet."))

    def add_file_command(self, command: Command) -> None:
        """Add a command to the File menu, above Close."""
        self._file_menu.insertAction(self.commands["close"], self.commands.add(command))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.guard.may_drop_all())
        settings().setValue("geometry", self.saveGeometry())

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._drop_filter)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            QTimer.singleShot(0, self, follow_palette)  # once every widget has the new one
        super().changeEvent(event)

    def close_track(self) -> None:
        if self.guard.may_drop_all():
            self.show_page(self.welcome)
            self.editor.close_track()
            self._drop_race()

    def notify(self, text: str) -> None:
        """Show a passing message about the work, whose name or state may have changed."""
        self.page.notify(text)
        self._retitle()

    def _take_drop(self, path: Path) -> None:
        """Offer a picture to the editor, which passes on one that is to be traced."""
        is_editing = "editor" in vars(self) and self.page is self.editor
        on_screen = self.mapToGlobal(self._drop_filter.position).toPoint()
        is_picture = path.suffix.lower() in ARTWORK_SUFFIXES
        if not (is_editing and is_picture and self.editor.take_picture(path, on_screen)):
            self.open(path)

    def _load_track(self, path: Path) -> None:
        from trackforge.files.examples import is_bundled
        from trackforge.ui.editor.document import TrackDocument

        loaded = TrackDocument.file_type.read(path)
        if not self.guard.may_drop_all():
            return
        loaded = TrackDocument.file_type.refreshed(loaded)
        if is_bundled(path):
            self.edit(loaded.content)  # it is saved under a name of the user's own
        else:
            self.edit(loaded.content, path, loaded.fingerprint)
            remember_file(path)

    def _load_race(self, path: Path) -> None:
        """Open a race, and put its track into the editor unless it is there already."""
        from trackforge.track.edits.underlay import without_underlay
        from trackforge.ui.play.session import RaceSession

        loaded = RaceSession.file_type.read(path)
        track_stays = bool(self._open_work()) and (
            without_underlay(self.editor.document.track) == loaded.content.track
        )
        if not (self.play.may_drop_race() if track_stays else self.guard.may_drop_all()):
            return
        loaded = RaceSession.file_type.refreshed(loaded)
        # A race that was put aside is saved under a name of the user's own.
        own_path = None if path.parent == unsaved_races_folder() else path
        if own_path:
            remember_file(own_path)
        if not track_stays:
            self.edit(loaded.content.track)
        self.play.open_race(loaded.content, own_path, loaded.fingerprint)
        self.show_page(self.play)
        self.play.fit_board()

    def _open_line(self, path: Path) -> None:
        from trackforge.ui.tracing.opening import open_line

        if edit := open_line(self, path):
            self._go_to_tracing()
            edit.make(self.editor.document)
            self.tracing.begin()

    def _lay_picture(self, path: Path) -> None:
        """Lay a picture under the board that is being edited, or else under a drawing."""
        from trackforge.ui.tracing.opening import open_picture

        if not (edit := open_picture(self, path)):
            return
        if self.page is self.welcome or self.is_tracing:
            self._go_to_tracing()
            edit.make(self.editor.document)
            self.tracing.begin()
        else:
            self.show_page(self.editor)
            edit.make(self.editor.document)
            self.editor.show_picture()

    def _trace_new(self) -> None:
        if self.guard.may_drop_all():
            self._begin_empty_track()
            self._go_to_tracing()

    def _begin_empty_track(self) -> None:
        from trackforge.track.model import empty_track
        from trackforge.ui.tracing.last_table import with_last_table

        self.edit(with_last_table(empty_track(DEFAULT_GAME)))

    def _go_to_tracing(self) -> None:
        if self.page is self.welcome:
            self._begin_empty_track()
        self.editor.cancel_gesture()
        self.show_page(self.tracing)
        self.tracing.begin()

    def _go_to_race(self) -> None:
        from trackforge.track.checks import errors
        from trackforge.track.edits.underlay import without_underlay

        self.editor.cancel_gesture()
        document = self.editor.document
        if faults := errors(document.analysis):
            reasons = [f"• {fault.message}" for fault in faults[:_MAX_REASONS]]
            warn(self, "\n\n".join([_("This track cannot be raced until it is legal."), *reasons]))
        elif self.play.race_on_track(without_underlay(document.track)):
            self.show_page(self.play)
            self.play.take_camera(self.editor.view)

    def _follow_route(self, route: int, loaded: LoadedFile | None) -> None:
        """Keep the editor on the race's track and route, so that F5 leads back to the race."""
        from trackforge.files.examples import is_bundled

        if loaded:
            own_path = None if is_bundled(loaded.path) else loaded.path
            self.editor.begin(loaded.content, own_path, loaded.fingerprint)
            if own_path:
                remember_file(own_path)
        document = self.editor.document
        was_saved = not document.is_modified
        document.edit(_("Choose a route"), lambda: replace(document.track, chosen=route))
        if was_saved:  # The race holds the choice, and the user has not edited the track.
            document.mark_saved(document.path, document.fingerprint)

    def _go_to_make_route(self) -> None:
        self.show_page(self.editor)
        self.editor.show_whole_track()
        self.notify(
            _("Choose New beside the routes and make the route. F5 then sets up the next GP.")
        )

    def _go_to_editor(self) -> None:
        was_tracing = self.is_tracing
        self.show_page(self.editor)
        if was_tracing:
            self.editor.show_whole_track()
        else:
            self.play.give_camera(self.editor.view)

    def _new(self, game: Game) -> None:
        from trackforge.track.edits.laying import new_track

        self.begin(new_track(game))

    def _new_from_code(self) -> None:
        from trackforge.ui.editor.code_dialog import ask_for_new_track

        if track := ask_for_new_track(self):
            self.begin(track, unsaved=True)

    def _generate(self) -> None:
        from trackforge.ui.editor.assistant.gallery import ask_for_circuit

        if track := ask_for_circuit(self):
            self.begin(track, unsaved=True)

    def _open_famous(self) -> None:
        from trackforge.ui.window.famous_dialog import ask_for_famous_circuit

        if path := ask_for_famous_circuit(self):
            self.open(path)

    def _ask_to_open(self, folder: Path | None = None) -> None:
        from trackforge.files.examples import TRACK_SUFFIX
        from trackforge.files.races import RACE_SUFFIX

        kind = _("Tracks and races")
        if path := ask_to_open(self, _("Open"), kind, TRACK_SUFFIX, RACE_SUFFIX, folder=folder):
            self.open(path)

    def _ask_for_line(self) -> None:
        if path := ask_to_open(self, _("Open a line"), _("Lines"), *LINE_FORMATS):
            self._open_line(path)

    def _ask_for_picture(self) -> None:
        if path := ask_to_open(self, _("Lay a picture"), _("Pictures"), *PICTURE_SUFFIXES):
            self._lay_picture(path)

    def _print(self) -> None:
        from trackforge.ui.printing.dialog import ask_to_print
        from trackforge.ui.printing.form import PrintExtras

        document = self.editor.document
        run = self.editor.playtest.runner.fresh
        track, extras = document.track, PrintExtras(playtest=run.report if run else None)
        if self.page is not self.editor:
            session = self.play.session
            track = session.track
            extras = extras._replace(race=session.to_save(), prefers_race=session.planned)
        ask_to_print(self, track, document.name, extras)

    def _open_work(self) -> list[Work]:
        if self.page is self.welcome:
            return []
        return [self.editor.document, self.race] if self.race else [self.editor.document]

    def _drop_race(self) -> None:
        if self.race:
            self.play.discard()

    def _show_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        show_focus_ring(new)

    def _retitle(self) -> None:
        work = self.page.work
        title = work.name.replace("[*]", "[*][*]") if work else ""
        self.setWindowTitle(f"{title}[*] – trackforge" if title else "trackforge[*]")
        self.setWindowFilePath(str(work.path) if work and work.path else "")
        self.setWindowModified(bool(work and work.is_modified))

    def _shortcut_groups(self) -> list[ShortcutGroup]:
        return [*self.page.shortcut_groups(), *menu_keys(self.menus())]

    def _make_settings_menu(self, languages: QMenu) -> QMenu:
        menu = self.commands.menu(_("&Settings"), [appearance_menu(self), languages])
        for action in menu.actions():
            action.setMenuRole(QAction.MenuRole.NoRole)
        return menu

    def _make_file_menu(self) -> QMenu:
        recent = RecentFilesMenu(self)
        recent.file_chosen.connect(self.open)
        recent.folder_chosen.connect(self._ask_to_open)
        new_tracks = (
            Command(
                f"new-{game}", _(ui.new_track_text), partial(self._new, game), (ui.new_track_key,)
            )
            for game, ui in GAME_UIS.items()
        )
        return self.commands.menu(
            _("&File"),
            [
                *new_tracks,
                Command("trace-new", _("&Trace a circuit"), self._trace_new),
                Command("new-from-code", _("New track from a &code…"), self._new_from_code),
                Command("generate-new", _("Ge&nerate a circuit…"), self._generate),
                Command("famous", _("Fa&mous circuits…"), self._open_famous),
                Command("open", _("&Open a track or a race…"), self._ask_to_open, (Key.Open,)),
                recent,
                None,
                Command(
                    "open-line",
                    _("Open a l&ine to trace…"),
                    self._ask_for_line,
                    icon="trace",
                    short=_("Open a line"),
                    tip=_("Trace a circuit from a GeoJSON, GPX, SVG or CSV file."),
                ),
                Command(
                    "lay-picture",
                    _("Lay a picture &under the board…"),
                    self._ask_for_picture,
                    icon="picture",
                    short=_("Lay a picture"),
                    tip=_("Draw over a map from a PNG or JPEG file."),
                ),
                None,
                *self._work_commands(),
            ],
        )

    def _work_commands(self) -> list[Command | None]:
        def at_work() -> bool:
            return self.page is not self.welcome

        def editing() -> bool:
            return at_work() and self.page is self.editor

        def away_from_editor() -> bool:
            return at_work() and not editing()

        def work() -> Work:
            assert self.page.work
            return self.page.work

        return [
            Command(
                "save",
                _("&Save"),
                lambda: self.guard.save(work()),
                (Key.Save,),
                at_work,
                icon="save",
                tip=_("Keep the track, or the race with its track, in a file."),
            ),
            Command(
                "save-as",
                _("Save &as…"),
                lambda: self.guard.save_as(work()),
                (Key.SaveAs, "Ctrl+Shift+S"),
                at_work,
            ),
            Command(
                "print",
                _("&Print or export…"),
                self._print,
                (Key.Print, "Ctrl+E"),
                lambda: at_work() and not self.is_tracing,
                icon="export",
                short=_("Print"),
                tip=_("Print the board and the rest of the game, or save them as PDF, SVG or PNG."),
            ),
            None,
            Command(
                "race",
                _("&Race"),
                self._go_to_race,
                _SWITCH_KEYS,
                editing,
                lambda: not away_from_editor(),
                icon="race",
                tip=_("Drive on this track against computers or friends."),
            ),
            Command(
                "edit",
                _("&Back to the editor"),
                self._go_to_editor,
                _SWITCH_KEYS,
                away_from_editor,
                away_from_editor,
                icon="edit",
                tip=_("Change the track. The race or the drawing waits for you."),
            ),
            None,
            Command(
                "close", _("C&lose the track"), self.close_track, ("Ctrl+W", Key.Close), at_work
            ),
            Command(
                "quit", _("&Quit"), self.close, (Key.Quit, "Ctrl+Q"), role=QAction.MenuRole.QuitRole
            ),
        ]
