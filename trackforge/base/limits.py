"""Guards that refuse absurd values, whether they come from a file, a code or a dialog."""

from collections.abc import Iterable

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.wording import one_line

MAX_NAME_LENGTH = 200
MAX_BLEED_MM = 5
"""Loose pieces are drawn this far past their outlines."""


def require_between(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InputError(
            _("{what} must be from {least} to {most}, not {value}.").format(
                what=what, least=least, most=most, value=value
            )
        )


def require_each_between(what: str, values: Iterable[float], least: float, most: float) -> None:
    for value in values:
        require_between(what, value, least, most)


def require_name(what: str, text: str) -> None:
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(
            _("{what} may have at most {most} characters.").format(what=what, most=MAX_NAME_LENGTH)
        )
    # Bytes that the terminal could not decode arrive as surrogates, which no file can hold.
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError(_("{what} holds a character that is not text.").format(what=what))


def excerpt(text: str, most: int = 40) -> str:
    """Shorten the user's text to what belongs in a one-line message."""
    return one_line(text[:most]) + ("…" if len(text) > most else "")
