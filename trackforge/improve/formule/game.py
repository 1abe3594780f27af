"""Formule's part in the search for improvements."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.i18n import ngettext
from trackforge.base.speeds import SPEED_STEP
from trackforge.base.terms import Terms
from trackforge.course.formule.cells import cells_of
from trackforge.engine.formule.tyres import risk_of
from trackforge.improve.design import Design, DesignCorner
from trackforge.improve.diagnosis import Diagnosis, Need, Proposal
from trackforge.improve.edit import Edit
from trackforge.improve.formule.edits import (
    FASTER,
    FASTER_INSIDE,
    SLOWER,
    ChangeSafeSpeeds,
    MoveStartSegment,
    SwapBend,
    can_take_start,
)
from trackforge.improve.game import GameImprover
from trackforge.playtest.formule.course import formule_corners
from trackforge.track.faces import PerLane
from trackforge.track.formule.course import formule_course
from trackforge.track.lap import Lap
from trackforge.track.marks import Leg
from trackforge.track.segment import SegmentKind

_FAST_SPEED = 240
"""A corner's risk is the chance of going off in it at this speed, summed over its bends."""


class FormuleImprover(GameImprover):
    """Formule's exact difficulty of corners, and the edits that its designers try."""

    def corners(self, lap: Lap) -> tuple[DesignCorner, ...]:
        course, rules = formule_course(lap), lap.track.house_rules
        assert isinstance(rules, FormuleRules)
        stretch = cells_of(course).stretch
        found = []
        for corner in formule_corners(course):
            legs = [lap.legs[at] for at in dict.fromkeys(stretch[cell] for cell in corner.places)]
            speeds = filter(None, (lap.track.road(leg).safe_speeds for leg in legs))
            risk = sum(_risk(rules, each) for each in speeds)
            segments = tuple(leg.segment for leg in legs)
            name = lap.track.artwork.corner_name(segments)
            found.append(DesignCorner(corner.number, name, segments, risk))
        return tuple(found)

    def start_moves(self, lap: Lap) -> list[Edit]:
        return [MoveStartSegment(leg) for leg in lap.legs if can_take_start(lap.track, leg)]

    def line_moves(self, lap: Lap) -> list[Edit]:
        return []  # The start is printed on its segment.

    def suited_terms(self, lap: Lap, laps: int, length: int) -> Terms:
        return replace(lap.track.route.terms, laps=laps)

    def terms_texts(self, terms: Terms) -> list[str]:
        return [ngettext("{count} lap", "{count} laps", terms.laps).format(count=terms.laps)]

    def proposals(self, diagnosis: Diagnosis) -> Iterator[Proposal]:
        design = diagnosis.design
        for corner, _wanted, urgency in diagnosis.hard:
            # A slower corner can be the safer one, since drivers then brake rather than gamble.
            for change, promise in (FASTER, 1), (SLOWER, 0.8), (FASTER_INSIDE, 0.75):
                yield from _speeds(design, corner, change, Need.SAFETY, promise * urgency)
            yield from _speeds(design, corner, FASTER, Need.SHORTER, 0.5 * urgency)
            yield from _swaps(design, corner, Need.SAFETY, 0.6 * urgency)
        for corner in diagnosis.jammed:
            for change, promise in (FASTER, 0.9), (FASTER_INSIDE, 0.8), (SLOWER, 0.6):
                yield from _speeds(design, corner, change, Need.FLOW, promise)
            yield from _swaps(design, corner, Need.FLOW, 0.6)
        # The first corner sorts the grid, and the last decides the finish.
        lively = Need.FAIRNESS | Need.ACTION
        for corner in design.corners[:1] + design.corners[-1:]:
            yield from _speeds(design, corner, SLOWER, lively, 0.65)
            yield from _speeds(design, corner, FASTER_INSIDE, lively, 0.5)
            yield from _swaps(design, corner, lively, 0.3)
        for corner in sorted(design.corners, key=lambda corner: corner.risk)[:2]:
            yield from _speeds(design, corner, SLOWER, Need.ACTION | Need.LONGER, 0.5)


def _risk(rules: FormuleRules, speeds: PerLane) -> float:
    fast = min(_FAST_SPEED, rules.top_speed)
    dice = (max(fast - speed, 0) // SPEED_STEP for speed in speeds)
    return fmean(risk_of(rules, count, rules.pit_tyres).off for count in dice)


def _legs(design: Design, corner: DesignCorner) -> list[Leg]:
    return [leg for leg in design.lap.legs if leg.segment in corner.segments]


def _speeds(
    design: Design, corner: DesignCorner, change: PerLane, serves: Need, promise: float
) -> Iterator[Proposal]:
    """Propose other safe speeds, unless they are printed on the pieces of a box."""
    track = design.track
    if not track.boxes:
        roads = ((leg.road_id, track.road(leg).safe_speeds) for leg in _legs(design, corner))
        bends = tuple((at, speeds) for at, speeds in roads if speeds)
        yield Proposal(ChangeSafeSpeeds(corner, bends, change), serves, promise)


def _swaps(
    design: Design, corner: DesignCorner, serves: Need, promise: float
) -> Iterator[Proposal]:
    """Propose the set's other faces for the corner's first bend."""
    track, leg = design.track, _legs(design, corner)[0]
    old = track.way(leg)
    if old.turn and track.by_id[leg.segment].kind is SegmentKind.SINGLE:
        for new in track.segment_set.ways.values():
            if new.turn == old.turn and new != old and new.face.safe_speeds:
                yield Proposal(SwapBend(corner, leg, old, new), serves, promise)
