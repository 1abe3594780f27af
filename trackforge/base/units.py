"""Lengths as people type them and read them."""

import re
import unicodedata
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, format_number
from trackforge.base.limits import excerpt
from trackforge.base.paper_sizes import standard_paper

Size = tuple[float, float]


def _metric(symbol: str, english: str, czech: str) -> list[str]:
    in_english = (f"{english}{word}" for word in ("metre", "metres", "meter", "meters"))
    return [symbol, *in_english, *(f"{czech}metr{ending}" for ending in ("", "u", "y", "ů"))]


_MILLIMETRES = {
    **dict.fromkeys(_metric("mm", "milli", "mili"), 1.0),
    **dict.fromkeys(_metric("cm", "centi", "centi"), 10.0),
    **dict.fromkeys(_metric("dm", "deci", "deci"), 100.0),
    **dict.fromkeys(_metric("m", "", ""), 1000.0),
    **dict.fromkeys(["in", "inch", "inches", "palec", "palce", "palců", '"', "''"], 25.4),
    **dict.fromkeys(["ft", "foot", "feet", "stopa", "stopy", "stop", "'"], 304.8),
}
_SUBUNITS = {304.8: 25.4, 1000.0: 10.0}
"""The second unit of `6' 2"` or `1 m 20 cm`, which is often left out."""
_MAX_LIKELY_MM = 10_000
_MIN_LIKELY_SIDE_MM = 100
_MIN_LIKELY_BARE_SIDE_MM = 60
"""No board fits a narrower table, even at the shortest edge length."""
_MAX_LIKELY_ASPECT = 20
_MAX_CHARACTERS = 200

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\N{PRIME}\N{ACUTE ACCENT}\N{LEFT SINGLE QUOTATION MARK}’", "'")
    | dict.fromkeys("″“”", '"')
    | dict.fromkeys("×*✕✖\N{CYRILLIC SMALL LETTER HA}\N{VECTOR OR CROSS PRODUCT}", "x")
    | {"\N{FRACTION SLASH}": "/"}
    | {sign: f" {n}/8" for n, sign in enumerate("⅛¼⅜½⅝¾⅞", 1)}
)
GROUPED_DIGITS = r"[1-9]\d{0,2}(?:(?:,\d{3}){1,2}|(?:\.\d{3}){1,2}|(?:\s\d{3}){1,2})"
_FRACTION = r"(?:\d{1,9}[ -])?\d{1,2}/[1-9]\d?"
_NUMBER = rf"{_FRACTION}|(?:{GROUPED_DIGITS}|\d{{1,9}})(?:[.,]\d{{0,9}})?|[.,]\d{{1,9}}"
_UNIT = "|".join(_MILLIMETRES)
_LENGTH = re.compile(rf"({_NUMBER})(?: ?({_UNIT})\.?(?:[ ,-]{{0,3}}({_NUMBER}) ?({_UNIT})?)?)?\.?")
_TIMES = re.compile(r" ?(?:x| by | na | krát ) ?")


class NotASizeError(InputError):
    """The error for text that has no reading as a size, not even a doubtful one."""


class _Length(NamedTuple):
    """A length as it was typed."""

    number: str
    unit: str | None
    rest_mm: float
    """The inches that follow feet, or the centimetres that follow metres."""

    def millimetres(self, usual_unit: str | None, least_likely: float) -> float:
        """`1,200` is 1.2, unless that is too small to be meant and 1200 is not too large."""
        unit = self.unit or usual_unit or "mm"
        amount, scale = _amount(self.number), _MILLIMETRES[unit]
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", self.number) and amount * scale < least_likely:
            if amount * scale * 1000 > _MAX_LIKELY_MM:
                message = _(
                    "“{number}” may have a thousands separator or a decimal mark. "
                    "Write {whole} {unit} for the one, or {decimal} {unit} for the other."
                )
                decimal = format_number(amount)
                raise InputError(
                    message.format(
                        number=self.number,
                        unit=unit,
                        whole=str(round(amount * 1000)),
                        # With three decimals it would raise the same doubt again.
                        decimal=decimal if self.number[-1] == "0" else f"{decimal}0",
                    )
                )
            amount *= 1000
        return round(amount * scale + self.rest_mm, 6)


def parse_length(text: str, least_likely: float = 0) -> float:
    """Read millimetres from `180`, `18cm`, `17,5 cm`, `2 3/4 inches` or `5' 6"`.

    `least_likely`, in millimetres, decides between the two readings of a number such as `1,000`.
    """
    length = _read(_tidy(text))
    if length is None:
        raise InputError(
            _("“{text}” is not a length. Write it like 180, 18 cm or 7 in.").format(
                text=excerpt(text)
            )
        )
    return length.millimetres(None, least_likely)


def parse_size(text: str) -> Size:
    """Read millimetres from `120 × 80 cm`, `1,2 m x 80 cm` or `A1`. One unit serves both sides."""
    tidy = _tidy(text)
    if paper := standard_paper(tidy):
        return paper.width, paper.height
    match [_read(side) for side in _TIMES.split(tidy)]:
        case [_Length() as first, _Length() as second]:
            width = first.millimetres(second.unit, _MIN_LIKELY_SIDE_MM)
            height = second.millimetres(first.unit, _MIN_LIKELY_SIDE_MM)
        case _other:
            message = _("“{text}” is not a size. Write it like 120 x 80 cm or 48 x 30 in.")
            raise NotASizeError(message.format(text=excerpt(text)))
    if not (first.unit or second.unit) and 0 < min(width, height) < _MIN_LIKELY_BARE_SIDE_MM:
        message = _(
            "“{text}” has no unit, so it would be in millimetres. "
            "Add the unit, like 120 x 80 cm or 2 x 1 m."
        )
        raise InputError(message.format(text=excerpt(text)))
    if first.unit and not second.unit and height > _MAX_LIKELY_ASPECT * width:
        message = _(
            "“{number}” has no unit, and {number} {unit} is unlikely. "
            "Give each side its unit, like 2 m x 90 cm."
        )
        raise InputError(message.format(number=second.number, unit=first.unit))
    return width, height


def _tidy(text: str) -> str:
    """Lower the case, simplify spaces and signs, and drop the marks that pasting brings."""
    if len(text) > _MAX_CHARACTERS:
        return ""
    visible = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).lower().translate(_LOOKALIKES).split())


def _read(text: str) -> _Length | None:
    if not (match := _LENGTH.fullmatch(text)):
        return None
    number, unit, rest, rest_unit = match.groups()
    if rest is None:
        return _Length(number, unit, 0)
    subunit = _SUBUNITS.get(_MILLIMETRES[unit])
    if subunit is None or (rest_unit and _MILLIMETRES[rest_unit] != subunit):
        return None
    return _Length(number, unit, _amount(rest) * subunit)


def _amount(number: str) -> float:
    """The last comma or point is the decimal mark, unless the number has another like it."""
    if fraction := re.fullmatch(r"(?:(\d+)[ -])?(\d+)/(\d+)", number):
        whole, above, below = map(int, fraction.groups("0"))
        return whole + above / below
    marks = re.findall("[.,]", number)
    has_decimals = marks and marks.count(marks[-1]) == 1
    units, _mark, decimals = number.rpartition(marks[-1]) if has_decimals else (number, "", "")
    return float(re.sub("[ .,]", "", units) + "." + decimals)


def format_length(millimetres: float) -> str:
    return f"{format_number(millimetres)} mm"


def format_exact_size(width_mm: float, height_mm: float) -> str:
    """Write a size so that `parse_size` reads it back unchanged."""
    return f"{format_number(width_mm / 10)} × {format_number(height_mm / 10)} cm"


def format_size(width_mm: float, height_mm: float) -> str:
    return _("{width:.0f} × {height:.0f} cm").format(width=width_mm / 10, height=height_mm / 10)
