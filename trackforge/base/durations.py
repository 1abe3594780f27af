"""Playing times as people type them and read them."""

import re
import unicodedata

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt

_NUMBER = r"\d{1,6}(?:[.,]\d{1,2})?"
_HOURS = r"(?:h|hrs?|hours?|hod|hodin[auy]?)\.?"
_MINUTES = r"(?:m|mins?|minutes?|minut[auy]?)\.?"
_FORMS = (
    re.compile(rf"(?P<minutes>{_NUMBER})(?:{_MINUTES})?"),
    re.compile(rf"(?P<hours>\d{{1,2}}):(?P<minutes>[0-5]\d)(?:{_HOURS})?"),
    re.compile(rf"(?P<hours>{_NUMBER}){_HOURS}(?:(?:and|a|,)?(?P<minutes>\d\d?)(?:{_MINUTES})?)?"),
)
_SPACES_BESIDE_WORDS = re.compile(r"(?<!\d)\s+|\s+(?![\s\d])")
"""A space between two digits stays, so that `1 30` is not read as 130."""
_ROUNDING = 5


def parse_minutes(text: str) -> int:
    """Read minutes from `90`, `90 min`, `2h`, `1,5 h`, `1:30` or `1 h 30 min`."""
    tidy = _SPACES_BESIDE_WORDS.sub("", unicodedata.normalize("NFKC", text).lower())
    for form in _FORMS:
        if match := form.fullmatch(tidy):
            parts = {
                unit: float(part.replace(",", ".")) for unit, part in match.groupdict("0").items()
            }
            return round(60 * parts.get("hours", 0) + parts["minutes"])
    message = _("“{text}” is not a length of time. Write it like 90 min, 2 h or 1:30.")
    raise InputError(message.format(text=excerpt(text)))


def format_minutes(minutes: int) -> str:
    """Write hours and minutes so that `parse_minutes` reads them back, and no line breaks them."""
    hours, rest = divmod(minutes, 60)
    parts = [_("{hours} h").format(hours=hours)] if hours else []
    parts += [_("{minutes} min").format(minutes=rest)] if rest or not hours else []
    return " ".join(parts).replace(" ", "\N{NO-BREAK SPACE}")


def rough_duration(minutes: float) -> str:
    """Write an estimated playing time, to the nearest five minutes."""
    return format_minutes(_ROUNDING * max(round(minutes / _ROUNDING), 1))
