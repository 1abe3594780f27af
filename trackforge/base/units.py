"""Lengths as people type them and read them."""

import re

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt

_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, '"': 25.4}
_LENGTH = re.compile(r'(\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9})\s*(mm|cm|m|in|")?', re.IGNORECASE)


def parse_length(text: str) -> float:
    """Millimetres from `180`, `18cm`, `17,5 cm` or `7in`."""
    match = _LENGTH.fullmatch(text.strip())
    if match is None:
        raise InputError(
            _("“{text}” is not a length. Write it like 180, 18 cm or 7 in.").format(
                text=excerpt(text)
            )
        )
    number, unit = match.groups("mm")
    return round(float(number.replace(",", ".")) * _MILLIMETRES[unit.lower()], 6)


def format_length(millimetres: float) -> str:
    return f"{millimetres:g} mm"


def format_size(width_mm: float, height_mm: float) -> str:
    return _("{width:.0f} × {height:.0f} cm").format(width=width_mm / 10, height=height_mm / 10)
