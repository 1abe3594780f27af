"""The points of a CSV table, as a spreadsheet or a data logger saves it."""

import csv
import math
import re
import unicodedata
from itertools import islice
from typing import NamedTuple

import numpy as np

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.files.outlines.lines import SourceLine, from_xy, require_few_points
from trackforge.files.outlines.projection import on_globe, projected
from trackforge.files.spreadsheets.delimited import decoded
from trackforge.geometry.polyline import ComplexPoints, extent, length

_SAMPLE_ROWS = 200
_DELIMITERS = ";\t| ,"
"""The comma is last because it may be a decimal mark."""
_HEADINGS = (
    (r"lon|lng|long|longitude|zem\w* delka", r"lat|latitude|zem\w* sirka", True),
    (r"x|easting|east", r"y|northing|north", False),
    (r"delka", r"sirka", True),  # beside x and y they would mean length and width
)
"""Each row has the words for x and for y, and whether they mean degrees."""
_NUMBER = re.compile(r"([-+]?[\d.,]*\d(?:e[-+]?\d+)?)°?([nsewm]?)", re.IGNORECASE)
_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}


class _CoordinateColumns(NamedTuple):
    """The place of the coordinates in a table, and whether they are known to be degrees."""

    x: int
    y: int
    first_row: int
    degrees: bool


def read_lines(content: bytes) -> list[SourceLine]:
    rows = decoded(content).splitlines()
    require_few_points(len(rows))
    try:
        delimiter = _delimiter(rows)
        headed = _headed_columns(rows, delimiter)
        columns = headed or _varying_columns(rows, delimiter)
        points = _points(rows, delimiter, columns)
    except csv.Error as error:
        raise InputError(_("It is not in the {format} format.").format(format="CSV")) from error
    if not headed:
        return _in_either_order(points)
    if not columns.degrees and not _look_like_degrees(points):
        return [SourceLine("", points)]
    valid = points[on_globe(points)]  # not a row of totals, or a logger's mark for no fix
    if len(valid) < 0.9 * len(points):
        raise InputError(_("One of its points has no valid latitude and longitude."))
    return projected([SourceLine("", valid)])


def _cells(row: str, delimiter: str) -> list[str]:
    return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))


def _number(cell: str) -> float | None:
    """Read a number with either decimal mark, or as maps write degrees: 50.1N or 14,4° W."""
    match = _NUMBER.fullmatch("".join(cell.split()).replace("−", "-").lstrip("'"))
    if not match:
        return None
    digits, letter = match.groups()
    thousands = "." if digits.rfind(",") > digits.rfind(".") else ","
    try:
        value = float(digits.replace(thousands, "").replace(",", "."))
    except ValueError:
        return None
    return -value if letter.upper() in ("S", "W") else value


def _numbers(row: str, delimiter: str) -> dict[int, float]:
    """Return the numbers in a row, by their columns."""
    values = map(_number, _cells(row, delimiter))
    return {column: value for column, value in enumerate(values) if value is not None}


def _sample(rows: list[str]) -> list[str]:
    rows = [row for row in rows if row.strip() and not _is_comment(row)]
    return rows[:: math.ceil(len(rows) / _SAMPLE_ROWS) or 1]


def _is_comment(row: str) -> bool:
    return row.lstrip().startswith(("#", "//", "%"))


def _delimiter(rows: list[str]) -> str:
    """Return the delimiter that leaves the most digits in cells that are numbers."""
    sample = _sample(rows)

    def digits_read(row: str, mark: str) -> int:
        numbers = [cell for cell in _cells(row, mark) if _number(cell) is not None]
        return sum(map(str.isdigit, "".join(numbers))) if len(numbers) > 1 else 0

    return max(_DELIMITERS, key=lambda mark: sum(digits_read(row, mark) for row in sample))


def _headed_columns(rows: list[str], delimiter: str) -> _CoordinateColumns | None:
    """Find the columns by a heading, which may follow a title or be written as a comment."""
    found = None
    for index, row in enumerate(rows[:_SAMPLE_ROWS]):
        if found and len(_numbers(row, delimiter)) > 1:
            break
        headings = [_words(cell) for cell in _cells(row.lstrip("#/% "), delimiter)]
        for x_words, y_words, degrees in _HEADINGS:
            x, y = _column(headings, x_words), _column(headings, y_words)
            if x is not None and y is not None and x != y:
                found = _CoordinateColumns(x, y, index + 1, degrees)
                break
    return found


def _words(heading: str) -> str:
    """“Zem. šířka (°)” gives "zem sirka", and “GPSLatitude” gives "gps latitude"."""
    plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", plain)).lower()


def _column(headings: list[str], words: str) -> int | None:
    """Find the shortest heading with one of the words, but never a lateral acceleration."""
    matches = [
        column
        for column, heading in enumerate(headings)
        if re.search(rf"\b({words})\b", heading) and not re.search(r"\b(acc\w*|g|force)\b", heading)
    ]
    return min(matches, key=lambda column: len(headings[column]), default=None)


def _varying_columns(rows: list[str], delimiter: str) -> _CoordinateColumns:
    """Find the first two columns that both rise and fall, as times and row numbers do not."""
    sample = [_numbers(row, delimiter) for row in _sample(rows)]
    sample = [numbers for numbers in sample if len(numbers) > 1]
    varying = []
    for column in sorted(set().union(*sample)):
        steps = np.diff([numbers[column] for numbers in sample if column in numbers])
        if len(steps) >= len(sample) // 2 and (steps > 0).any() and (steps < 0).any():
            varying.append(column)
    if len(varying) < 2 and sample and all(len(numbers) == 2 for numbers in sample):
        varying = list(sample[-1])
    if len(varying) < 2:
        raise InputError(_("It needs two columns of numbers: x and y, or latitude and longitude."))
    return _CoordinateColumns(varying[0], varying[1], first_row=0, degrees=False)


def _points(rows: list[str], delimiter: str, columns: _CoordinateColumns) -> ComplexPoints:
    pairs = []
    for number, row in islice(enumerate(rows, 1), columns.first_row, None):
        cells = _cells(row, delimiter)
        if _is_comment(row) or len(cells) <= max(columns.x, columns.y):
            continue
        x, y = _number(cells[columns.x]), _number(cells[columns.y])
        if x is not None and y is not None:
            pairs.append((x, y))
        elif (pairs or columns.first_row) and (x, y) != (None, None):
            cell = cells[columns.x if x is None else columns.y].strip()
            if cell.lower() not in _MISSING:
                message = _("“{value}” on line {line} is not a number.")
                raise InputError(message.format(value=excerpt(cell), line=number))
    return from_xy(pairs)


def _look_like_degrees(points: ComplexPoints) -> bool:
    """On the globe a circuit is tiny, and far from 0°, 0° for its size."""
    points = points[points != 0]
    if not len(points) or not on_globe(points).all():
        return False
    return bool(extent(points) < min(1, abs(points[0]) / 20))


def _in_either_order(points: ComplexPoints) -> list[SourceLine]:
    """Degrees with no heading could be read both ways, and each is the other's mirror image."""
    readings = [
        SourceLine(_("Latitude, then longitude"), points.imag + 1j * points.real),
        SourceLine(_("Longitude, then latitude"), points),
    ]
    lines = [projected([line])[0] for line in readings if _look_like_degrees(line.points)]
    if len(lines) == 2 and length(lines[1].points):
        # People mostly write latitude first, so that reading leads whichever is the longer.
        ratio = length(lines[0].points) / length(lines[1].points)
        lines[1] = lines[1]._replace(likelihood=0.8 * ratio)
    return lines or [SourceLine("", points)]
