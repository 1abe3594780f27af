"""The saving of a table for the user's spreadsheet."""

from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.files.spreadsheets import CSV_SUFFIX, XLSX_SUFFIX
from trackforge.files.spreadsheets.writing import USUAL_SEPARATOR, separator_for
from trackforge.ui.desktop.file_dialogs import ask_to_save


def ask_to_save_table(parent: QWidget, title: str, name: str) -> Path | None:
    return ask_to_save(parent, title, _("Workbook"), XLSX_SUFFIX, name, ("CSV", CSV_SUFFIX))


def local_separator() -> str:
    """Return the CSV separator of the user's region, whatever the window's language is."""
    region = QLocale.system()
    is_known = region.language() is not QLocale.Language.C
    return separator_for(region.decimalPoint()) if is_known else USUAL_SEPARATOR
