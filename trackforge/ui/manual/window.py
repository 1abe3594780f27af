"""The manual's window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QSplitter, QToolBar, QVBoxLayout, QWidget

from trackforge.base.i18n import _, pgettext
from trackforge.ui.manual.browser import ManualBrowser
from trackforge.ui.manual.contents import ContentsList
from trackforge.ui.manual.pages import INDEX, Place, manual_folder, manual_pages
from trackforge.ui.manual.search import find_sections
from trackforge.ui.widgets.basic import fit_screen, named
from trackforge.ui.widgets.commands import Command, Commands, Key


class ManualWindow(QDialog):
    """The window of the manual, which stays open beside the work while its steps are followed."""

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
        self.contents.list_contents()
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
        self.browser.go_to(Place(manual_folder() / name))
        self.raise_()
        self.activateWindow()
        self.browser.setFocus()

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
            self.contents.list_found(find_sections(manual_pages(), query))
        else:
            self.contents.list_contents()
            self._mark_place()
        self.browser.highlight(query)

    def _go_to_best(self) -> None:
        if found := find_sections(manual_pages(), self.search.text()):
            self.browser.go_to(found[0].place)
            self.contents.setFocus()

    def _mark_place(self) -> None:
        self.contents.mark(self.browser.place)
