"""The reading of `.xlsx` workbooks, in a time that does not depend on how far they inflate."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from trackforge.base.errors import CancelledError, InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.files.spreadsheets.sheets import MAX_COLUMNS, MAX_ROWS, NOT_CALCULATED, SheetCells

MAX_INFLATED_MB = 8
"""The most XML that a workbook may hold, not counting the rows past `MAX_ROWS`."""
MAX_SHEETS = 100

_ROW_START = re.compile(rb'<row r="(\d{1,7})"')


def read_workbook(content: bytes, progress: Progress) -> list[SheetCells]:
    """Return the visible sheets, with the one that was on show first."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            return list(_sheets(_without_far_rows(content), progress))
    except (InputError, CancelledError):
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(_("It is damaged, or is not an .xlsx workbook.")) from error


def _without_far_rows(content: bytes) -> io.BytesIO:
    """Copy a workbook's XML, without the million empty rows that formatting can add to a sheet."""
    copy, room = io.BytesIO(), MAX_INFLATED_MB << 20
    with ZipFile(io.BytesIO(content)) as source, ZipFile(copy, "w") as target:
        names = [name for name in set(source.namelist()) if name.endswith((".xml", ".rels"))]
        if "content.xml" in names:
            raise InputError(_("It is an OpenDocument file. Save it as .xlsx or CSV."))
        sheets = [name for name in names if "worksheets/" in name and name.endswith(".xml")]
        if len(sheets) > MAX_SHEETS:
            raise InputError(_("It has more than {most} sheets.").format(most=MAX_SHEETS))
        for name in names:
            with source.open(name) as part:
                xml = part.read(room + 1)
            far = (row for row in _ROW_START.finditer(xml) if int(row[1]) > MAX_ROWS)
            if name in sheets and (cut := next(far, None)):
                xml = xml[: cut.start()] + b"</sheetData></worksheet>"
            room -= len(xml)
            if room < 0:
                message = _("It unpacks to more than {most} MB. Copy the list to a new workbook.")
                raise InputError(message.format(most=MAX_INFLATED_MB))
            target.writestr(name, xml)
    return copy


def _sheets(file: io.BytesIO, progress: Progress) -> Iterator[SheetCells]:
    values = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(file, read_only=True, keep_links=False)
    visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    for done, sheet in enumerate(sorted(visible, key=lambda sheet: sheet is not values.active)):
        progress(done, len(visible))
        rows = zip(_cells(sheet), _cells(formulas[sheet.title]), strict=True)
        yield SheetCells.of(sheet.title, (map(_text, *row) for row in rows))


def _cells(sheet: Any) -> Iterable[Iterable[Any]]:
    # Both bounds are given, because some programs save a wrong size with the sheet.
    rows: Iterable[Iterable[Any]] = sheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS)
    return rows


def _text(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:  # a formula that gives empty text is marked as text
        return NOT_CALCULATED if as_typed.data_type == "f" and cell.data_type == "n" else ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
