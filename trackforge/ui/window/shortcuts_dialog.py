"""Help's list of keys: those of the menus on show, and what the board itself answers to."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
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
from trackforge.ui.widgets.commands import key_names

ShortcutGroup = tuple[str, list[tuple[str, str]]]
"""A title, and what can be done with how to do it."""


class ShortcutsDialog(QDialog):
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


def editing_keys() -> list[ShortcutGroup]:
    return [
        (
            _("On the board"),
            [
                (_("Cancel, deselect, or go back to the board"), _keys("Esc")),
                (_("Accept an offered bridge or fork"), _("Enter")),
                (_("Point with a tool other than Select"), _keys("Up", "Down", "Left", "Right")),
                (_("Use the tool where it points"), _("Enter")),
                (_("Go to the forms, the findings and the palette"), _keys("Tab")),
                (_("Select one more segment"), _("Shift and a click")),
                (_("Select all in a rectangle"), _("Drag on the bare table")),
                (_("Move the selection"), _("Drag it")),
                (_("List what can be done to a segment"), _("Right click")),
            ],
        ),
        _looking(),
    ]


def racing_keys() -> list[ShortcutGroup]:
    return [
        (
            _("Your turn"),
            [
                (_("Take the highlighted choice, or skip a move"), _("Enter")),
                (_("Take another choice"), _("The key on its button, or Tab")),
                (_("Change speed in Formule"), _keys("Up", "Down")),
                (_("Change path in Formule"), _keys("Left", "Right")),
                (_("Type a real die"), "1–6"),
                (_("Take a typed die back"), _keys("Backspace")),
            ],
        ),
        _looking(),
    ]


def _looking() -> ShortcutGroup:
    return _("Looking around"), [
        (_("Pan"), _keys("Ctrl+Up", "Ctrl+Down", "Ctrl+Left", "Ctrl+Right")),
        (_("Pan with the mouse"), _("Drag with the right or middle button, or with Space")),
        (_("Pan on a touchpad"), _("Two fingers")),
        (_("Zoom about the pointer"), _("The wheel, or a pinch")),
    ]


def _keys(*keys: str) -> str:
    return key_names(map(QKeySequence, keys))
