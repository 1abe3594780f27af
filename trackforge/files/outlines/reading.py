"""The opening of a file in any of the formats that can hold an outline."""

from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.documents import errors_naming, read_bytes
from trackforge.files.outlines import csv_table, geojson, gpx, svg
from trackforge.files.outlines.choice import FileOutlines, choose
from trackforge.files.outlines.formats import FORMATS, OutlineFormat, format_of

MAX_OUTLINE_MB = 40
_READERS = {
    OutlineFormat.GEOJSON: geojson.read_lines,
    OutlineFormat.GPX: gpx.read_lines,
    OutlineFormat.SVG: svg.read_lines,
    OutlineFormat.CSV: csv_table.read_lines,
}


def read_outlines(path: Path) -> FileOutlines:
    """Return the lines of a file that could be meant. Any error names the file and the cause."""
    with errors_naming(path):
        kind = format_of(path)
        if kind is None:
            message = _("The name of a file with an outline ends in one of these: {suffixes}.")
            raise InputError(message.format(suffixes=", ".join(FORMATS)))
        return choose(_READERS[kind](read_bytes(path, MAX_OUTLINE_MB)))
