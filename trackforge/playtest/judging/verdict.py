"""What a verdict is."""

from enum import StrEnum
from typing import NamedTuple


class Tone(StrEnum):
    WARNING = "warning"
    GOOD = "good"
    NOTE = "note"


class Verdict(NamedTuple):
    code: str
    tone: Tone
    text: str
    corner: int | None = None
    """The number of the corner that it is about."""
    places: tuple[int, ...] = ()
    """Where to point on the board, if anywhere."""
