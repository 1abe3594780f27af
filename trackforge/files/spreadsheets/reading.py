"""The reading of a spreadsheet's file, whose content and not its name says what it is."""

from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.files.documents import read_bytes
from trackforge.files.spreadsheets.delimited import decoded, split_text
from trackforge.files.spreadsheets.sheets import SheetCells

MAX_WORKBOOK_MB, MAX_TEXT_MB = 64, 16

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FILES = "<", "{", "%PDF"


def read_sheets(path: Path, progress: Progress = ignore_progress) -> list[SheetCells]:
    """Return a workbook's sheets, or the one sheet of a text file."""
    content = read_bytes(path, MAX_WORKBOOK_MB)
    if content.startswith(_ZIP):
        from trackforge.files.spreadsheets.workbooks import read_workbook

        return read_workbook(content, progress)
    if content.startswith(_OLD_OFFICE):
        raise InputError(
            _(
                "It is an old .xls file, or it has a password. "
                "Save it as .xlsx with no password, or as CSV."
            )
        )
    if len(content) > MAX_TEXT_MB << 20:
        raise InputError(_("It is larger than the limit of {most} MB.").format(most=MAX_TEXT_MB))
    text = decoded(content)
    if "\0" in text or text.lstrip().startswith(_OTHER_FILES):
        raise InputError(_("It is not a table. Save the list as .xlsx or CSV."))
    return [split_text(text)]
