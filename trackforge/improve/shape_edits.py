"""The small changes of shape, after which the circuit is still closed."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from trackforge.assist import reshaping
from trackforge.base.i18n import N_, _
from trackforge.improve.design import Design
from trackforge.improve.diagnosis import Diagnosis, Need, Proposal
from trackforge.improve.edit import Edit
from trackforge.improve.options import Scope
from trackforge.track.games import analyse
from trackforge.track.model import Track


class _Action(NamedTuple):
    make: Callable[[Track, int], Track]
    text: str


_LENGTHEN = _Action(reshaping.lengthen, N_("Lengthen the straight before {corner}."))
_SHORTEN = _Action(reshaping.shorten, N_("Shorten the straight before {corner}."))
_CHICANE = _Action(
    partial(reshaping.add_chicane, left=True), N_("Add a chicane to the straight before {corner}.")
)
_HAIRPIN = _Action(reshaping.add_hairpin, N_("Add a hairpin to the straight before {corner}."))
_UNBEND = _Action(reshaping.take_bend_out, N_("Lay the road at {corner} with fewer bends."))


@dataclass(frozen=True)
class Reshape(Edit):
    """One of the editor's one-click changes of shape, at one segment."""

    kind = "reshape"
    scope = Scope.LAYOUT
    reluctance = 1

    action: _Action
    segment: int
    layout: Hashable
    """On any layout but the one that it was raced on, the same action might do anything."""

    @property
    def subject(self) -> Hashable:
        return self.kind

    def apply(self, track: Track) -> Track | None:
        return self.action.make(track, self.segment) if _layout(track) == self.layout else None

    def describe(self, design: Design) -> str:
        return _(self.action.text).format(corner=design.corner_from(self.segment).mention)


def reshape_proposals(diagnosis: Diagnosis) -> Iterator[Proposal]:
    design = diagnosis.design
    if not design.corners:
        return
    layout = _layout(design.track)

    def proposal(action: _Action, segment: int, serves: Need, promise: float) -> Proposal:
        return Proposal(Reshape(action, segment, layout), serves, promise)

    straights = _straights(design)
    for corner, _wanted, urgency in diagnosis.hard:
        if bends := [at for at in corner.segments if reshaping.is_on_bend(design.track, at)]:
            yield proposal(_UNBEND, bends[0], Need.SAFETY | Need.SHORTER, 0.7 * urgency)
        for at in (at for at in straights if design.corner_from(at) == corner):
            yield proposal(_SHORTEN, at, Need.SAFETY, 0.45 * urgency)
    for corner in diagnosis.jammed:
        yield proposal(_UNBEND, corner.segments[0], Need.FLOW, 0.5)
    for rank, at in enumerate(straights[:3], 1):
        lively = Need.ACTION | Need.FAIRNESS
        yield proposal(_CHICANE, at, lively | Need.LONGER, 0.8 / rank)
        yield proposal(_LENGTHEN, at, lively | Need.LONGER, 0.6 / rank)
        yield proposal(_SHORTEN, at, lively | Need.SHORTER, 0.55 / rank)
        yield proposal(_HAIRPIN, at, Need.ACTION | Need.LONGER, 0.4 / rank)


def _layout(track: Track) -> Hashable:
    """Return a value that changes with the lap's shape, but not with its marks or direction."""
    legs = analyse(track).lap.legs
    segments = ((track.by_id[leg.segment], track.way(leg).face) for leg in legs)
    return frozenset((segment.id, segment.ground, face.chicane) for segment, face in segments)


def _straights(design: Design) -> list[int]:
    """Return the middle segment of each straight, the longest first."""
    track, legs = design.track, design.lap.legs
    bend = next(at for at, leg in enumerate(legs) if track.way(leg).turn)
    runs = groupby(legs[bend:] + legs[:bend], lambda leg: track.way(leg).face.is_straight)
    straights = sorted((list(run) for straight, run in runs if straight), key=len, reverse=True)
    return [run[len(run) // 2].segment for run in straights]
