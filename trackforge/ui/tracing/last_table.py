"""The table that was last chosen for tracing, which is kept from one run to the next."""

from dataclasses import replace

from trackforge.base.errors import InputError
from trackforge.base.units import Size, format_exact_size, parse_size
from trackforge.track.model import Track
from trackforge.ui.settings import settings

_KEY = "tracing/table"


def remember_table(size: Size | None) -> None:
    settings().setValue(_KEY, format_exact_size(*size) if size else "")


def with_last_table(track: Track) -> Track:
    try:
        return replace(track, table_mm=parse_size(str(settings().value(_KEY, ""))))
    except InputError:  # no table was chosen, or the setting is damaged
        return track
