"""The main window: it holds the pages, and opens and closes tracks and races."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMessageBox, QStackedWidget

from trackforge import __version__
from trackforge.base.bundled import examples_folder, resource
from trackforge.base.errors import TrackforgeError
from trackforge.base.i18n import _
from trackforge.track.games import Game
from trackforge.ui.commands import Command, Commands, Key
from trackforge.ui.file_dialogs import ask_to_open
from trackforge.ui.page import Page
from trackforge.ui.play.shelf import races_put_aside
from trackforge.ui.settings import recent_files, remember_file, settings
from trackforge.ui.welcome import Welcome
from trackforge.ui.widgets import literal, load_fonts, message_box, warn

if TYPE_CHECKING:
    from trackforge.track.model import Track
    from trackforge.ui.editor.page import Editor
    from trackforge.ui.play.page import Play

_FIRST_SIZE = QSize(1320, 820)


class MainWindow(QMainWindow):
    """Whatever needs a track is imported on first use, so that the welcome view appears at once."""

    def __init__(self) -> None:
        super().__init__()
        load_fonts()
        self.setWindowIcon(QIcon(str(resource("icons", "trackforge.svg"))))
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.commands = Commands(self)
        self._recent_menu = QMenu(_("Open &recent"), self)
        self._recent_menu.aboutToShow.connect(self._list_recent)
        self._file_menu = self.commands.menu(_("&File"), self._file_commands())
        self._help_menu = self.commands.menu(
            _("&Help"), [Command("about", _("&About"), self._about)]
        )
        self.welcome = Welcome(self.commands)
        self.welcome.file_chosen.connect(self.open)
        self.show_page(self.welcome)
        geometry = settings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @cached_property
    def editor(self) -> "Editor":
        from trackforge.ui.editor.page import Editor

        return Editor(self.commands)

    @cached_property
    def play(self) -> "Play":
        from trackforge.ui.play.page import Play

        return Play(self.commands)

    @property
    def page(self) -> Page:
        page = self._pages.currentWidget()
        assert isinstance(page, Page)
        return page

    def start(self, path: Path | None) -> None:
        """Appear at once, and only then load the file, whose libraries take a while."""
        self._pages.setVisible(path is None)
        self.show()
        if path is not None:
            QApplication.processEvents()
            self.load(path)
            self._pages.show()
            self.page.setFocus()

    def show_page(self, page: Page) -> None:
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
            page.title_changed.connect(self._retitle)
        self._pages.setCurrentWidget(page)
        for action in self.menuBar().actions():
            self.menuBar().removeAction(action)
        for menu in self._file_menu, *page.menus(), self._help_menu:
            self.menuBar().addMenu(menu)
        self.commands.refresh()
        self._retitle()
        page.setFocus()

    def edit(self, track: "Track", path: Path | None = None) -> None:
        self.show_page(self.editor)
        self._drop_race()
        self.editor.begin(track, path)

    def load(self, path: Path) -> None:
        """Raises `TrackforgeError`, and leaves what is open alone, if the file cannot be used."""
        from trackforge.files.races import RACE_SUFFIX
        from trackforge.files.tracks import load_track

        if path.suffix.lower() == RACE_SUFFIX:
            from trackforge.ui.play.switching import open_race

            open_race(self, path)
            return
        track = load_track(path)
        if not self.may_discard():
            return
        if path.parent == examples_folder():
            self.edit(track)  # an example is saved under a name of the user's own
        else:
            self.edit(track, path)
            remember_file(path)

    def open(self, path: Path) -> None:
        try:
            self.load(path)
        except TrackforgeError as error:
            warn(self, str(error))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_discard())
        settings().setValue("geometry", self.saveGeometry())

    def _file_commands(self) -> list[Command | QMenu | None]:
        def editing() -> bool:
            return self.page is not self.welcome and self.page is self.editor

        def racing() -> bool:
            return self.page is not self.welcome and not editing()

        def at_work() -> bool:
            return self.page is not self.welcome

        def work() -> "Editor | Play":
            return self.play if racing() else self.editor

        return [
            Command(
                "new-formule", _("New &Formule track"), partial(self._new, Game.FORMULE), (Key.New,)
            ),
            Command("new-gp", _("New &GP track"), partial(self._new, Game.GP), ("Ctrl+Shift+N",)),
            Command("new-from-code", _("New track from a &code…"), self._new_from_code),
            Command("generate-new", _("Generate a circuit…"), self._generate),
            Command("open", _("&Open a track or a race…"), self._ask_to_open, (Key.Open,)),
            self._recent_menu,
            None,
            Command("save", _("&Save"), lambda: work().save(), (Key.Save,), at_work, icon="save"),
            Command(
                "save-as", _("Save &as…"), lambda: work().save_as(), ("Ctrl+Shift+S",), at_work
            ),
            Command(
                "export",
                _("&Export for printing…"),
                lambda: self.editor.export(),
                ("Ctrl+E", Key.Print),
                editing,
                icon="export",
            ),
            None,
            Command(
                "race", _("&Race"), self._race, ("F5",), editing, lambda: not racing(), icon="race"
            ),
            Command(
                "edit",
                _("&Back to the editor"),
                self._leave_race,
                ("F5",),
                racing,
                racing,
                icon="edit",
            ),
            None,
            Command(
                "close",
                _("C&lose the track"),
                self._close_track,
                ("Ctrl+W",),
                at_work,
                icon="home",
            ),
            Command("quit", _("&Quit"), self.close, ("Ctrl+Q",)),
        ]

    def may_discard(self) -> bool:
        if self.page is self.welcome:
            return True
        pages = (self._pages.widget(index) for index in range(self._pages.count()))
        return all(page.may_discard() for page in pages if isinstance(page, Page))

    def _new(self, game: Game) -> None:
        from trackforge.track.edits.laying import new_track

        if self.may_discard():
            self.edit(new_track(game))

    def _new_from_code(self) -> None:
        from trackforge.ui.editor.code_dialog import ask_for_new_track

        if (track := ask_for_new_track(self)) and self.may_discard():
            self.edit(track)

    def _generate(self) -> None:
        from trackforge.ui.editor.assistant.gallery import ask_for_circuit

        if (track := ask_for_circuit(self)) and self.may_discard():
            self.edit(track)

    def _ask_to_open(self) -> None:
        from trackforge.files.examples import TRACK_SUFFIX
        from trackforge.files.races import RACE_SUFFIX

        if path := ask_to_open(self, _("Open"), _("Tracks and races"), TRACK_SUFFIX, RACE_SUFFIX):
            self.open(path)

    def _close_track(self) -> None:
        if self.may_discard():
            self.show_page(self.welcome)
            self.editor.playtest.forget()
            self._drop_race()

    def _race(self) -> None:
        from trackforge.ui.play.switching import to_race

        to_race(self)

    def _leave_race(self) -> None:
        from trackforge.ui.play.switching import to_editor

        to_editor(self)

    def _drop_race(self) -> None:
        if "play" in vars(self):  # without loading play mode only to tell it so
            self.play.discard()

    def _list_recent(self) -> None:
        self._recent_menu.clear()
        for path in recent_files() + races_put_aside():
            action = self._recent_menu.addAction(literal(path.name))
            action.triggered.connect(lambda _checked=False, path=path: self.open(path))
        if self._recent_menu.isEmpty():
            self._recent_menu.addAction(_("No recent files")).setEnabled(False)

    def _retitle(self) -> None:
        title = self.page.title().replace("[*]", "[*][*]")
        self.setWindowTitle(f"{title}[*] – trackforge" if title else "trackforge[*]")
        self.setWindowModified(self.page.is_modified())

    def _about(self) -> None:
        text = _(
            "trackforge {version}\n\nA track editor and board generator for Formule and GP. "
            "Formule is a game by Granna; the artwork here is trackforge's own."
        ).format(version=__version__)
        message_box(self, text, QMessageBox.Icon.Information).exec()
