"""The menu of recent files."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.ui.saving.unsaved_races import MAX_LISTED, races_put_aside, unsaved_races_folder
from trackforge.ui.settings import recent_files
from trackforge.ui.widgets.basic import escape_ampersands
from trackforge.ui.widgets.commands import Menu


class RecentFilesMenu(Menu):
    """A menu of the files last used and the quick races last put aside."""

    file_chosen = Signal(Path)
    folder_chosen = Signal(Path)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(_("Open rec&ent"), parent)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        put_aside = races_put_aside()
        for path in recent_files() + put_aside[:MAX_LISTED]:
            action = self.addAction(escape_ampersands(path.name))
            action.triggered.connect(lambda _checked=False, path=path: self.file_chosen.emit(path))
        if len(put_aside) > MAX_LISTED:
            folder = unsaved_races_folder()
            self.addAction(_("Older quick races…"), lambda: self.folder_chosen.emit(folder))
        if self.isEmpty():
            self.addAction(_("No recent files")).setEnabled(False)
