"""The reading of CSV files, and of rows that were copied from a spreadsheet."""

import csv
import io

import charset_normalizer

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.spreadsheets.sheets import SheetCells

_ENCODINGS = ["utf_8", "utf_16", "cp1250"]
_SEPARATORS = "\t;|,"
"""The comma is last because names and amounts hold commas too."""


def decoded(content: bytes) -> str:
    # With its usual threshold, the library takes a table full of degree signs for garbled text.
    text = charset_normalizer.from_bytes(content, threshold=100, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise InputError(_("Its text encoding is unknown. Save it as UTF-8."))
    return str(text)


def split_text(text: str) -> SheetCells:
    """Split text at the separator that most of its rows have."""
    try:
        readings = [
            SheetCells.of("", csv.reader(io.StringIO(text, newline=None), delimiter=separator))
            for separator in _SEPARATORS
        ]
    except csv.Error as error:
        raise InputError(_("It is not in the {format} format.").format(format="CSV")) from error
    split = [sum(any(row[1:]) for row in sheet.rows) for sheet in readings]
    # A comma in a title, or in one name, does not make two columns of a list of names.
    enough = max(*split, sum(map(any, readings[0].rows)) / 2) / 2
    fitting = (sheet for sheet, count in zip(readings, split, strict=True) if count > enough)
    return next(fitting, readings[0])
