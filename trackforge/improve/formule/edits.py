"""The edits of a Formule circuit's safe speeds, bends and start."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass

from trackforge.base.i18n import _, ngettext
from trackforge.base.speeds import SPEED_STEP
from trackforge.improve.design import Design, DesignCorner
from trackforge.improve.edit import START_SUBJECT, Edit
from trackforge.improve.options import Scope
from trackforge.track.edits.splicing import replace_segment
from trackforge.track.faces import PerLane, Way
from trackforge.track.formule.edits import set_safe_speeds
from trackforge.track.games import analyse, game_of
from trackforge.track.marks import Leg, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import SegmentKind

FASTER: PerLane = SPEED_STEP, SPEED_STEP, SPEED_STEP
SLOWER: PerLane = -SPEED_STEP, -SPEED_STEP, -SPEED_STEP
FASTER_INSIDE: PerLane = SPEED_STEP, 0, 0


@dataclass(frozen=True)
class ChangeSafeSpeeds(Edit):
    """A change of the safe speeds of all the bends of one corner."""

    kind = "safe-speeds"
    scope = Scope.MARKINGS

    corner: DesignCorner
    bends: tuple[tuple[RoadId, PerLane], ...]
    """Each has the safe speeds that it had."""
    change: PerLane

    @property
    def subject(self) -> Hashable:
        return self.corner

    def apply(self, track: Track) -> Track | None:
        driven = analyse(track).lap.driven
        for at, speeds in self.bends:
            if at not in driven or track.road(at).safe_speeds != speeds:
                return None
            inner, middle, outer = map(sum, zip(speeds, self.change, strict=True))
            track = set_safe_speeds(track, at, (inner, middle, outer))
        return track

    def describe(self, design: Design) -> str:
        text = {
            FASTER: _("Raise the safe speeds in {corner} from {old} to {new}."),
            SLOWER: _("Lower the safe speeds in {corner} from {old} to {new}."),
            FASTER_INSIDE: _("Raise the inner lane's safe speed in {corner} from {old} to {new}."),
        }[self.change]
        changed = [
            (speed, speed + step)
            for _at, speeds in self.bends
            for speed, step in zip(speeds, self.change, strict=True)
            if step
        ]
        old, new = map(_span, zip(*changed, strict=True))
        corner = design.corner_from(self.bends[0][0].segment)
        return text.format(corner=corner.mention, old=old, new=f"{new}\N{NO-BREAK SPACE}km/h")


@dataclass(frozen=True)
class SwapBend(Edit):
    """The use of another of the set's faces for a bend, which turns as far."""

    kind = "bend"
    scope = Scope.LAYOUT

    corner: DesignCorner
    leg: Leg
    old: Way
    new: Way

    @property
    def subject(self) -> Hashable:
        return self.corner

    def apply(self, track: Track) -> Track | None:
        if self.leg not in analyse(track).lap.legs or track.way(self.leg) != self.old:
            return None
        return replace_segment(track, self.leg.segment, self.new)

    def describe(self, design: Design) -> str:
        return _("In {corner}, lay the bend {new} in place of {old}.").format(
            corner=design.corner_from(self.leg.segment).mention,
            new=self.new.token,
            old=self.old.token,
        )


@dataclass(frozen=True)
class MoveStartSegment(Edit):
    """The exchange of the start segment with a plain straight."""

    kind = "start"
    scope = Scope.MARKINGS

    leg: Leg

    @property
    def subject(self) -> Hashable:
        return START_SUBJECT

    def apply(self, track: Track) -> Track | None:
        if self.leg not in analyse(track).lap.legs or not can_take_start(track, self.leg):
            return None
        return game_of(track).with_start_on(track, self.leg)

    def describe(self, design: Design) -> str:
        legs = design.lap.legs
        ahead = legs.index(self.leg)
        count = min(ahead, len(legs) - ahead)
        if count == ahead:
            text = ngettext(
                "Move the start {count} segment forward.",
                "Move the start {count} segments forward.",
                count,
            )
        else:
            text = ngettext(
                "Move the start {count} segment back.",
                "Move the start {count} segments back.",
                count,
            )
        return text.format(count=count)


def can_take_start(track: Track, leg: Leg) -> bool:
    is_single = track.by_id[leg.segment].kind is SegmentKind.SINGLE
    return is_single and track.way(leg) == track.segment_set.straight()


def _span(speeds: Collection[int]) -> str:
    return "–".join(map(str, sorted({min(speeds), max(speeds)})))
