"""The writing of a table in which a spreadsheet finds names as text and numbers as numbers."""

import csv
import io
import locale
import re
from collections.abc import Sequence
from pathlib import Path

from trackforge.base.wording import one_line
from trackforge.files.atomic import write_atomically
from trackforge.files.spreadsheets import XLSX_SUFFIX

TableRows = Sequence[Sequence[str | int | None]]

USUAL_SEPARATOR = ";"
"""That of Czech spreadsheets, which serves where no region is known."""

_TEXT_MARK = "\N{ZERO WIDTH SPACE}"
_MAX_COLUMN_WIDTH = 50
_WORDS_FOR_VALUES = re.compile(
    r"(true|false|pravda|nepravda)$"
    r"|(jan|feb|m[aá]r|apr|m[aá][yij]|j[uú][nl]|aug|sep|o[ck]t|nov|de[cz]"
    r"|led|úno|bře|dub|kvě|čer|čv|srp|zář|říj|lis|pro|[ivx]+\b).*\d",
    re.IGNORECASE,
)
"""Truth values, and dates that begin with their month."""


def separator_for(decimal_mark: str) -> str:
    """Return the separator that spreadsheets expect in a region with this decimal mark."""
    return "," if decimal_mark == "." else ";"


def regional_separator() -> str:
    """Return the separator of the user's region. Call it while no other thread runs."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        region = locale.setlocale(locale.LC_NUMERIC, "").partition(".")[0]
        mark = locale.localeconv()["decimal_point"]
    except locale.Error:
        return USUAL_SEPARATOR
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
    return USUAL_SEPARATOR if region in ("C", "POSIX") else separator_for(mark)


def write_table(
    path: Path,
    title: str,
    rows: TableRows,
    separator: str = USUAL_SEPARATOR,
    caption: Sequence[str] = (),
) -> None:
    """Write rows, the first of them headings, as a workbook if the name says so or else as CSV.

    The lines of a `caption` stand above a workbook's table. CSV has none, as programs read it.
    """
    rows = [[one_line(v).strip() if isinstance(v, str) else v for v in row] for row in rows]
    is_workbook = path.suffix.lower() == XLSX_SUFFIX
    write_atomically(
        path, _workbook(title, rows, caption) if is_workbook else _csv(rows, separator)
    )


def _workbook(title: str, rows: TableRows, caption: Sequence[str]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.properties import PageSetupProperties

    book = Workbook()
    sheet = book.worksheets[0]
    above = [*([one_line(line)] for line in caption), []] if caption else []
    top = len(above) + 1
    sheet.title, sheet.freeze_panes = title, f"A{top + 1}"
    for row, values in enumerate([*above, *rows], 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, None if value == "" else value)
            if value and isinstance(value, str):
                # Otherwise `=A1` would be a formula and `#N/A` an error, now or after an edit.
                cell.data_type, cell.number_format = "s", "@"
            if row in (1, top):
                cell.font = Font(name="Calibri", size=11 if row == top else 14, bold=True)
    for column, values in enumerate(zip(*rows, strict=True), 1):
        heading, *cells = values
        texts = [*str(heading).split(), *(str(value or "") for value in cells)]
        width = min(max(map(len, texts)) + 3, _MAX_COLUMN_WIDTH)
        sheet.column_dimensions[get_column_letter(column)].width = width
        # At the right, numbers would touch the names.
        side = "left" if any(isinstance(value, str) for value in cells) else "center"
        for row in range(top, top + len(rows)):
            sheet.cell(row, column).alignment = Alignment(side, wrap_text=row == top)
    sheet.page_margins.left = sheet.page_margins.right = 0.4
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _csv(rows: TableRows, separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\r\n").writerows(
        [_as_text(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Mark a name that a spreadsheet would read as a value, such as `007`, `May 1` or `=A1`.

    Quotes do not stop that. An apostrophe in front would show, and `="007"` is a formula; this mark
    is neither.
    """
    is_words = name[:1].isalpha() and not _WORDS_FOR_VALUES.match(name)
    shows_as_typed = re.fullmatch("|–|0|[1-9][0-9]{0,8}", name)
    return name if is_words or shows_as_typed else _TEXT_MARK + name
