"""A car's number, as it is typed digit by digit."""

from trackforge.ui.play.prompt import BACKSPACE

_MAX_DIGITS = 3


def edited_number(typed: str, key: str) -> str | None:
    """Return the digits as they are after this key, or None if it is not for them."""
    if key == BACKSPACE:
        return typed[:-1]
    return (typed + key)[-_MAX_DIGITS:] if key.isascii() and key.isdigit() else None
