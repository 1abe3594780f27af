"""The buttons that open, paste and save an entry list, and offer the last one."""

import logging
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QHBoxLayout, QPushButton, QWidget

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.engine import Entrant
from trackforge.files.entries.lists import (
    ListedDriver,
    ListedSheet,
    listed_sheets,
    open_entry_list,
    save_entry_list,
)
from trackforge.files.spreadsheets import CSV_SUFFIX, XLSX_SUFFIX
from trackforge.files.spreadsheets.delimited import split_text
from trackforge.ui.desktop.file_dialogs import ask_to_open
from trackforge.ui.desktop.spreadsheets import ask_to_save_table, local_separator
from trackforge.ui.play.car_colours import colour_name, drivers_from
from trackforge.ui.play.driver_table import DriverTable
from trackforge.ui.play.entry_preview import EntryPreviewDialog
from trackforge.ui.settings import settings, settings_folder
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.widgets.basic import escape_ampersands, named
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.messages import warn

_SUFFIXES = XLSX_SUFFIX, CSV_SUFFIX, ".txt", ".tsv", ".xls", ".ods"
"""The last two are offered so that the user is told how to save them, and not left searching."""

_log = logging.getLogger(__name__)


class EntryListBar(QWidget):
    """The row of buttons by which a table of drivers comes from a spreadsheet, or goes to one."""

    taken = Signal()
    """A list has replaced the table's drivers."""

    def __init__(self, table: DriverTable, game: Game, with_stables: bool) -> None:
        super().__init__()
        self._table, self._with_stables = table, with_stables
        self._key, self._copy = f"entries/{game}", settings_folder() / f"entries-{game}.csv"
        self._last = named("last-list", QPushButton())
        self._last.setToolTip(_("Open this file again, with any changes made to it since."))
        kept = named("last-drivers", QPushButton(_("Last drivers")))
        kept.setToolTip(_("Enter the same drivers as last time."))
        paste = named("paste-list", QPushButton(_("Paste rows")))
        paste.setToolTip(_("Copy the drivers' rows in a spreadsheet, and paste them here."))
        opener = named("open-list", QPushButton(_("&Open a list…")))
        opener.setToolTip(_("An entry list, as .xlsx or CSV. You can also drop its file here."))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for button, run in (
            (opener, self._ask_to_open),
            (paste, self.paste),
            (named("save-list", QPushButton(_("Sa&ve the list…"))), self._ask_to_save),
            (self._last, self._open_last),
            (kept, lambda: self._read(self._copy, _("Last drivers"))),
        ):
            button.setAutoDefault(False)
            button.clicked.connect(run)
            row.addWidget(button)
        row.addStretch()
        kept.setVisible(_is_file(self._copy))
        # The question must not be asked from within the key's event, whose field it may delete.
        table.rows_pasted.connect(self.paste, Qt.ConnectionType.QueuedConnection)
        self._offer_last()

    def paste(self) -> None:
        try:
            sheets = listed_sheets([split_text(QApplication.clipboard().text())])
        except InputError:
            warn(self, _("There are no rows to paste. Copy them in a spreadsheet first."))
            return
        self._take(_("pasted rows"), sheets)

    def open(self, path: Path) -> None:
        if self._read(path, path.name):
            self._remember(path)

    def keep_copy(self) -> None:
        """Keep the drivers as they are, to be offered next time beside the user's own file."""
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True)
            self._write(self._copy)
        except (InputError, OSError) as error:  # the race holds them too, so nothing is lost
            _log.warning("Could not keep the entry list: %s", error)

    @property
    def _last_path(self) -> Path | None:
        path = Path(str(settings().value(self._key, "")))
        return path if _is_file(path) else None

    def _offer_last(self) -> None:
        if path := self._last_path:
            name = escape_ampersands(excerpt(path.name, 24))
            self._last.setText(_("Last list: {file}").format(file=name))
        self._last.setVisible(path is not None)

    def _remember(self, path: Path) -> None:
        settings().setValue(self._key, str(path.resolve()))
        self._offer_last()

    def _ask_to_open(self) -> None:
        last, title = self._last_path, _("Open an entry list")
        folder = last.parent if last else None
        if path := ask_to_open(self, title, _("Spreadsheets"), *_SUFFIXES, folder=folder):
            self.open(path)

    def _open_last(self) -> None:
        self.open(Path(str(settings().value(self._key))))

    def _read(self, path: Path, source: str) -> bool:
        sheets = run_with_progress(self, _("Reading the list…"), partial(open_entry_list, path))
        return self._take(source, sheets) if sheets else False

    def _take(self, source: str, sheets: Sequence[ListedSheet]) -> bool:
        finish_typing(self)
        dialog = EntryPreviewDialog(self, source, sheets, self._with_stables)
        if is_taken := bool(dialog.exec()):
            self._table.set_drivers(drivers_from(dialog.drivers, self._table.drivers))
            self.taken.emit()
        dialog.deleteLater()
        return is_taken

    def _ask_to_save(self) -> None:
        finish_typing(self)
        if path := ask_to_save_table(self, _("Save the entry list"), _("Entries")):
            try:
                self._write(path)
            except InputError as error:
                warn(self, str(error))
            else:
                self._remember(path)

    def _write(self, path: Path) -> None:
        drivers = [
            ListedDriver(Entrant(d.number, d.name, d.team), colour_name(d.colour))
            for d in self._table.drivers
        ]
        save_entry_list(drivers, path, local_separator(), with_stables=self._with_stables)


def _is_file(path: Path) -> bool:
    """`Path.is_file` raises for a folder that has become forbidden."""
    return os.path.isfile(path)  # noqa: PTH113
