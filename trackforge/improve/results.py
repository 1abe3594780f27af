"""What a search finds: suggestions, and the set of them that works together."""

from dataclasses import dataclass, field, replace

from trackforge.improve.concerns import WarningKey
from trackforge.improve.design import Design
from trackforge.improve.edit import Edit
from trackforge.improve.games import design_of
from trackforge.improve.guards import edited, keeps_challenge
from trackforge.improve.options import ImproveOptions, Scope
from trackforge.playtest.comparison import Difference
from trackforge.playtest.judging.verdict import Verdict
from trackforge.track.checks import errors
from trackforge.track.games import analyse
from trackforge.track.model import Track


@dataclass(frozen=True)
class ProvenChange:
    """An edited track, with what the confirming races showed of it."""

    track: Track
    segments: tuple[int, ...]
    """These are the ids of the edited track's segments where the change lies. Terms have none."""
    score_before: float
    score_after: float
    figures: tuple[Difference, ...]
    """These are the few that matter for the change, the most telling first."""
    cures: tuple[WarningKey, ...]
    """These figures were past their marks, and are now clearly better and short of them."""
    eases: tuple[WarningKey, ...]
    """These others were near or past their marks, and are clearly better."""
    worse: tuple[Difference, ...]
    """These are all the figures that get clearly worse."""
    renumbers: bool
    """Whether any corner gets another number."""
    shortfall: str
    """This says how far the race still is from the minutes that were asked for, if that is far."""


@dataclass(frozen=True)
class Suggestion(ProvenChange):
    """One edit that clearly helps."""

    text: str
    edit: Edit
    original: Design = field(repr=False)

    @property
    def kind(self) -> str:
        return self.edit.kind

    def refitted(self, track: Track) -> "Suggestion | None":
        """Return the suggestion for a track that has been edited since, or None if it cannot be.

        Its track, text and segments are then new, and its figures are still the original's. It is
        None too if the edit has been made already.
        """
        if track == self.original.track:
            now = self.original
        elif track.game is not self.original.track.game or errors(analyse(track)):
            return None
        else:
            now = design_of(track, min(self.original.cars, track.house_rules.max_cars))
        new = edited(now, self.edit)
        if new is None or not keeps_challenge(self.original, new):
            return None
        segments = changed_segments(track, new.track)
        return replace(self, track=new.track, segments=segments, text=self.edit.describe(now))


@dataclass(frozen=True)
class Recommendation(ProvenChange):
    """One or more suggestions that were raced together, and clearly help together."""

    suggestions: tuple[Suggestion, ...]


@dataclass(frozen=True)
class Improvements:
    """The result of a search."""

    track: Track
    """The track that the search began with."""
    options: ImproveOptions
    suggestions: tuple[Suggestion, ...]
    """The best first. There are none if nothing clearly helps."""
    recommended: Recommendation | None
    """This is the first suggestion alone, unless it does better with those that can follow it."""
    together: Recommendation | None
    """These are several that are proven together, and are not clearly worse than the first."""
    why_apart: str
    """This says why several suggestions are not offered together. Otherwise it is empty."""
    warnings: tuple[Verdict, ...]
    """The warnings on the track that the search began with."""
    summary: str
    """A few sentences on what was tried and found, and on what to allow next."""
    wider_scope: Scope | None
    """The scope to offer next, if something is left to cure and there is a wider one."""
    candidates: int
    """The number of edits that were raced."""
    races: int
    """The number of fresh races behind each figure, before and after."""

    def for_verdict(self, verdict: Verdict) -> Suggestion | None:
        """Return the best suggestion that cures a warning, or else the best that eases it."""
        key = WarningKey(verdict.code, verdict.corner)
        curing = [each for each in self.suggestions if key in each.cures]
        return next(iter(curing or [each for each in self.suggestions if key in each.eases]), None)


def changed_segments(old: Track, new: Track) -> tuple[int, ...]:
    """Return the ids of the new track's segments that are laid, marked or driven otherwise."""
    ids = {segment.id for segment in new.segments if old.by_id.get(segment.id) != segment}
    for corner in set(old.corners) ^ set(new.corners):
        ids.update(corner.segments)
    ids.update(line.leg.segment for line in new.route.lines if line not in old.route.lines)
    ids.update(leg.segment for leg in set(analyse(new).lap.legs) - set(analyse(old).lap.legs))
    return tuple(sorted(ids & new.by_id.keys()))
