"""The main window: it holds the pages, and opens and closes tracks and races."""

import sys
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget, QWidget

from trackforge.base.errors import TrackforgeError
from trackforge.ui.desktop.file_drop import FileDropFilter
from trackforge.ui.desktop.language import language_menu
from trackforge.ui.page import WindowPage
from trackforge.ui.saving.guard import UnsavedWorkGuard
from trackforge.ui.saving.watcher import FileWatcher
from trackforge.ui.saving.work import Work
from trackforge.ui.settings import settings
from trackforge.ui.widgets.basic import load_fonts
from trackforge.ui.widgets.commands import Commands
from trackforge.ui.widgets.focus import show_focus_ring
from trackforge.ui.widgets.messages import warn
from trackforge.ui.widgets.theme import follow_palette
from trackforge.ui.window.menus import file_menu, help_menu, settings_menu
from trackforge.ui.window.welcome import WelcomePage

if TYPE_CHECKING:
    from trackforge.track.model import Track
    from trackforge.ui.editor.page import EditorPage
    from trackforge.ui.play.page import PlayPage
    from trackforge.ui.play.session import RaceSession

_FIRST_SIZE = QSize(1320, 820)


class MainWindow(QMainWindow):
    """Whatever needs a track is imported on first use, so that the welcome view appears at once."""

    def __init__(self) -> None:
        super().__init__()
        load_fonts()
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.guard = UnsavedWorkGuard(self, self._open_work)
        self.guard.notified.connect(self.notify)
        self.watcher = FileWatcher(self.guard)
        self.commands = Commands(self)
        languages = language_menu(self)
        self._file_menu = file_menu(self)
        self._last_menus = settings_menu(self, languages), help_menu(self)
        self.welcome = WelcomePage(self.commands, languages)
        self.welcome.file_chosen.connect(self.open)
        self.show_page(self.welcome)
        self._drop_filter = FileDropFilter(self)
        self._drop_filter.file_dropped.connect(self.open)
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

        return EditorPage(self.commands)

    @cached_property
    def play(self) -> "PlayPage":
        from trackforge.ui.play.page import PlayPage

        return PlayPage(self.commands, self.guard)

    @property
    def page(self) -> WindowPage:
        page = self._pages.currentWidget()
        assert isinstance(page, WindowPage)
        return page

    @property
    def race(self) -> "RaceSession | None":
        """The open race, found without loading play mode."""
        return self.play.work if "play" in vars(self) else None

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

    def load(self, path: Path) -> None:
        """Raises `TrackforgeError`, and leaves what is open alone, if the file cannot be used."""
        from trackforge.ui.window.opening import open_file

        open_file(self, path)

    def open(self, path: Path) -> None:
        try:
            self.load(path)
        except TrackforgeError as error:
            warn(self, str(error))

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
            self.editor.playtest.forget()
            self._drop_race()

    def notify(self, text: str) -> None:
        """Show a passing message about the work, whose name or state may have changed."""
        self.page.notify(text)
        self._retitle()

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
