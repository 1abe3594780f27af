"""The type of a verdict."""

from enum import StrEnum
from typing import NamedTuple


class Tone(StrEnum):
    """Whether a verdict warns, praises or only informs. Verdicts are listed in this order."""

    WARNING = "warning"
    GOOD = "good"
    NOTE = "note"


class Verdict(NamedTuple):
    """One finding of a playtest, in a player's words."""

    code: str
    tone: Tone
    text: str
    corner: int | None = None
    """The number of the corner that it is about."""
    places: tuple[int, ...] = ()
    """Where to point on the board, if anywhere."""


def advised(verdict: Verdict, advice: str) -> Verdict:
    """Return the verdict with a sentence of advice added."""
    return verdict._replace(text=f"{verdict.text} {advice}")
