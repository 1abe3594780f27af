"""Lengths as people type them and read them."""

import re

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, format_number
from trackforge.base.limits import excerpt

_MILLIMETRES = {
    "mm": 1.0,
    "cm": 10.0,
    "m": 1000.0,
    **dict.fromkeys(["in", "inch", "inches", '"', "”", "″"], 25.4),
    **dict.fromkeys(["ft", "foot", "feet", "'", "’"], 304.8),
}
_FRACTION = r"(?:\d{1,9}\s+)?\d{1,2}/[1-9]\d?"
_DECIMAL = r"\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9}"
_LENGTH = re.compile(rf"({_FRACTION}|{_DECIMAL})\s*((?a:{'|'.join(_MILLIMETRES)}))?", re.IGNORECASE)
_SIZE = re.compile(rf"{_LENGTH.pattern}\s*[x×*]\s*{_LENGTH.pattern}", re.IGNORECASE)

Size = tuple[float, float]


def parse_length(text: str) -> float:
    """Millimetres from `180`, `18cm`, `17,5 cm`, `7in` or `2 3/4 inches`."""
    match = _LENGTH.fullmatch(text.strip())
    if match is None:
        raise InputError(
            _("“{text}” is not a length. Write it like 180, 18 cm or 7 in.").format(
                text=excerpt(text)
            )
        )
    return _millimetres(*match.groups("mm"))


def parse_size(text: str) -> Size:
    """Millimetres from `1200x800`, `120 × 80 cm` or `1,2 m x 80 cm`. One unit serves for both."""
    match = _SIZE.fullmatch(text.strip())
    if match is None:
        raise InputError(
            _("“{text}” is not a size. Write it like 120 x 80 cm or 48 x 30 in.").format(
                text=excerpt(text)
            )
        )
    width, width_unit, height, height_unit = match.groups()
    return (
        _millimetres(width, width_unit or height_unit or "mm"),
        _millimetres(height, height_unit or width_unit or "mm"),
    )


def _millimetres(number: str, unit: str) -> float:
    parts = (part.partition("/") for part in number.replace(",", ".").split())
    amount = sum(float(above) / float(below or 1) for above, _slash, below in parts)
    return round(amount * _MILLIMETRES[unit.lower()], 6)


def format_length(millimetres: float) -> str:
    return f"{format_number(millimetres)} mm"


def format_exact_size(width_mm: float, height_mm: float) -> str:
    """As `parse_size` reads it back."""
    return f"{format_number(width_mm / 10)} × {format_number(height_mm / 10)} cm"


def format_size(width_mm: float, height_mm: float) -> str:
    return _("{width:.0f} × {height:.0f} cm").format(width=width_mm / 10, height=height_mm / 10)
