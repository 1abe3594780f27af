"""The findings that checks report about a track, and the quick fixes offered for them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import BoardPanel
from trackforge.track.model import Track


class Severity(StrEnum):
    """The weight of a finding: an error makes a track illegal, and a warning does not."""

    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Finding:
    """One fault that a check found in a track."""

    code: str
    """A fixed name that scripts can rely on, such as `open-end`."""
    message: str
    segments: tuple[int, ...] = ()
    severity: Severity = Severity.ERROR
    corner: int | None = None
    """The index of the corner concerned, among the board's."""
    gap_mm: float | None = None
    artwork: int | BoardPanel | None = None
    """The decoration concerned, by its index, or the panel."""

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR


class QuickFix(NamedTuple):
    """One edit that removes a finding, with the label of its button."""

    label: str
    apply: Callable[[], Track]
    joins_roads: bool = False
    """It is true if the edit merges two segments into a bridge or a fork."""


Check = Callable[[TrackAnalysis], Iterable[Finding]]
"""A check yields a finding for each breach of one rule."""
QuickFixFinder = Callable[[TrackAnalysis, Finding], Iterator[QuickFix]]
"""A finder yields the fixes for one kind of finding, the best first."""
