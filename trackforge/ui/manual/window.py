"""The manual's window."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QDialog, QLineEdit, QSplitter, QToolBar, QVBoxLayout, QWidget

from trackforge.base.i18n import _, pgettext
from trackforge.ui.manual.browser import ManualBrowser
from trackforge.ui.manual.contents import ContentsList
from trackforge.ui.manual.pages import INDEX, Place, folder_of, manual_folder, manual_pages
from trackforge.ui.manual.search import find_sections
from trackforge.ui.widgets.basic import fit_screen, named
from trackforge.ui.widgets.commands import Command, Commands, Key


class ManualWindow(QDialog):
    """The window of the manual, which stays open beside the work while its steps are followed."""

    manual_page = "index.md"

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(_("Manual"))
        self.browser = named("manual-page", ManualBrowser())
        self.browser.setAccessibleName(_("Manual"))
        self.contents = named("manual-contents", ContentsList())
        self.search = QLineEdit(placeholderText=_("Search the manual"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.commands = Commands(self)
        self._lay_out()
        self._folder = manual_folder()
        self.contents.list_contents(self._folder)
        self.contents.chosen.connect(self.browser.go_to)
        self.browser.historyChanged.connect(self._mark_place)
        self.browser.historyChanged.connect(self.commands.refresh)
        self.search.textChanged.connect(self._list_found)
        self.search.returnPressed.connect(self._go_to_best)
        fit_screen(self, 1000, 640)

    def show_page(self, name: str) -> None:
        """Come to the front with a page, which is named by its path in the manual's folder."""
        self.search.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self._join_modal_dialog()
        self.browser.go_to(Place(manual_folder() / name))
        self.raise_()
        self.activateWindow()
        self.browser.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            self._join_modal_dialog_soon()
        return super().event(event)

    def reject(self) -> None:
        """Escape leaves an enlarged picture before it closes the window."""
        if self.browser.shows_picture:
            self.browser.backward()
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close even on a picture, where `QDialog` would ask `reject`."""
        event.accept()

    def _join_modal_dialog_soon(self) -> None:
        QTimer.singleShot(0, self, self._join_modal_dialog)

    def _join_modal_dialog(self) -> None:
        """A modal dialog blocks every window but its own, so be one of those while it is open."""
        parent, modal = self.parentWidget(), QGuiApplication.modalWindow()
        if parent and self.isVisible():
            self.windowHandle().setTransientParent(modal or parent.windowHandle())
            if modal:
                modal.visibleChanged.connect(
                    self._join_modal_dialog_soon, Qt.ConnectionType.UniqueConnection
                )

    def _lay_out(self) -> None:
        browser, bar = self.browser, QToolBar()
        for command in (
            Command(
                "back",
                pgettext("in the manual", "Back"),
                browser.backward,
                (Key.Back,),
                browser.isBackwardAvailable,
                icon="back",
            ),
            Command(
                "forward",
                pgettext("in the manual", "Forward"),
                browser.forward,
                (Key.Forward,),
                browser.isForwardAvailable,
                icon="forward",
            ),
            Command("index", _("Contents"), lambda: self.show_page(INDEX), icon="home"),
        ):
            bar.addAction(self.commands.add(command))
        self.commands.add(Command("find", _("Search the manual"), self._begin_search, (Key.Find,)))
        self.commands.add(Command("close", _("Close"), self.close, (Key.Close,)))
        bar.addWidget(self.search)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.contents)
        splitter.addWidget(browser)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([250, 750])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(bar)
        column.addWidget(splitter)

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _list_found(self, query: str) -> None:
        if query.strip():
            self.contents.list_found(find_sections(manual_pages(self._folder), query))
        else:
            self.contents.list_contents(self._folder)
            self._mark_place()
        self.browser.highlight(query)

    def _go_to_best(self) -> None:
        if found := find_sections(manual_pages(self._folder), self.search.text()):
            self.browser.go_to(found[0].place)
            self.contents.setFocus()

    def _mark_place(self) -> None:
        """The list follows a link to the manual in another language."""
        if (folder := folder_of(self.browser.place.path)) and folder != self._folder:
            self._folder = folder
            self._list_found(self.search.text())
        self.contents.mark(self.browser.place)
