"""Help's list of keys: those of the menus on show, and what the board itself answers to."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.i18n import _
from trackforge.ui.widgets.basic import fit_screen, label, named
from trackforge.ui.widgets.commands import ShortcutGroup, key_names


class ShortcutsDialog(QDialog):
    """A searchable list of the keys that work on the page that is shown."""

    manual_page = "desktop.md"

    def __init__(self, parent: QWidget, groups: Iterable[ShortcutGroup]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Keyboard shortcuts"))
        search = named("search", QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True))
        search.setAccessibleName(_("Search"))
        search.textChanged.connect(self._narrow)
        self.list = QTreeWidget(columnCount=2)
        self._groups: list[tuple[QTreeWidgetItem, list[QTreeWidgetItem]]] = []
        self.list.setRootIsDecorated(False)
        self.list.setItemsExpandable(False)
        self.list.setAccessibleName(self.windowTitle())
        self.list.setHeaderHidden(True)
        self.list.setAlternatingRowColors(True)
        self.list.setIndentation(12)
        bold = self.font()
        bold.setBold(True)
        for title, rows in groups:
            group = QTreeWidgetItem(self.list, [title])
            group.setFont(0, bold)
            self._groups.append((group, [QTreeWidgetItem(group, list(row)) for row in rows]))
        self.list.expandAll()
        for each in range(2):
            self.list.resizeColumnToContents(each)
        self.list.setColumnWidth(0, self.list.columnWidth(0) + 24)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        note = label(_("The editor and the race each list their own keys here."), wrap=True)
        column = QVBoxLayout(self)
        for widget in search, self.list, note, buttons:
            column.addWidget(widget)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_screen(self, max(720, self.list.header().length() + 60), 640)

    def _narrow(self, sought: str) -> None:
        for group, rows in self._groups:
            for row in rows:
                words = f"{group.text(0)} {row.text(0)} {row.text(1)}"
                row.setHidden(sought.strip().casefold() not in words.casefold())
            group.setHidden(all(row.isHidden() for row in rows))


def menu_keys(menus: Iterable[QMenu]) -> Iterator[ShortcutGroup]:
    for menu in menus:
        actions = [action for action in menu.actions() if action.isVisible()]
        rows = [(a.iconText(), key_names(a.shortcuts())) for a in actions if a.shortcuts()]
        if rows:
            yield menu.menuAction().iconText(), rows
        yield from menu_keys(inner for a in actions if isinstance(inner := a.menu(), QMenu))
