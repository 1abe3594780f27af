"""The list beside the manual's page: its contents, or what a search found."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from trackforge.base.i18n import _
from trackforge.ui.manual.pages import INDEX, Place, Section, listed_in, read_page


class _Entry(QTreeWidgetItem):
    def __init__(self, parent: QTreeWidget | QTreeWidgetItem, text: str, place: Place) -> None:
        super().__init__(parent)
        self.setText(0, text)
        self.place = place


class ContentsList(QTreeWidget):
    """A list of places in the manual, in groups."""

    chosen = Signal(object)
    """The reader wants this `Place`."""

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setWordWrap(True)
        self.setAccessibleName(_("Contents"))
        self.setIndentation(12)
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.setStyleSheet("QTreeView::item { padding: 2px }")
        self.itemSelectionChanged.connect(self._choose)

    def list_contents(self, folder: Path) -> None:
        """List the pages as the index groups them."""
        self.clear()
        for section in read_page(folder / INDEX).sections[1:]:
            group = self._add_group(section.title, section.place)
            for path in listed_in(section):
                _Entry(group, read_page(path).title, Place(path))

    def list_found(self, sections: list[Section]) -> None:
        """List sections under their pages."""
        self.clear()
        for path in dict.fromkeys(section.place.path for section in sections):
            page = read_page(path)
            group = self._add_group(page.title, Place(path))
            for section in sections:
                if section in page.sections[1:]:
                    _Entry(group, section.title, section.place)
        if not sections:
            QTreeWidgetItem(self, [_("Nothing was found.")]).setFlags(Qt.ItemFlag.ItemIsEnabled)

    def mark(self, place: Place) -> None:
        """Select the entry of the place that is shown, or else that of its page."""
        items = self.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
        entries = {item.place: item for item in items if isinstance(item, _Entry)}
        with QSignalBlocker(self):
            self.clearSelection()
            if entry := entries.get(place, entries.get(Place(place.path))):
                self.setCurrentItem(entry)

    def _add_group(self, title: str, place: Place) -> _Entry:
        group, font = _Entry(self, title, place), self.font()
        font.setBold(True)
        group.setFont(0, font)
        group.setExpanded(True)
        return group

    def _choose(self) -> None:
        for item in self.selectedItems():
            if isinstance(item, _Entry):
                self.chosen.emit(item.place)
