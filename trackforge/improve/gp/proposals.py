"""The edits that a GP designer would try, and how soon."""

from collections.abc import Iterator
from dataclasses import replace

from trackforge.base.colours import LaneColour
from trackforge.base.terms import MAX_TERM_VALUE, Terms
from trackforge.course.gp.course import USUAL_BRAKE_ZONES
from trackforge.improve.design import Design, DesignCorner
from trackforge.improve.diagnosis import Diagnosis, Need, Proposal
from trackforge.improve.gp import edits
from trackforge.improve.gp.odds import corner_risk, suitable_limit
from trackforge.improve.route_edits import SetTerms
from trackforge.playtest.tally import Incident
from trackforge.track.gp.edits import mark_all_bends
from trackforge.track.marks import Corner

_MAX_GROWTH = 4
_MIN_CORNER_FIELDS = 3
_MAX_SPARE_POINTS = 2
"""A limit further above the one that suits the distance would leave the points no bite."""
_MAX_SPARE_RETHROWS = 2
_FEW_RETIRED = 0.035
"""The limit is left alone if the share of the cars out on points, times the need, is no more."""


def gp_proposals(diagnosis: Diagnosis) -> Iterator[Proposal]:
    yield from _terms(diagnosis)
    yield from _easier_corners(diagnosis)
    yield from _livelier_corners(diagnosis.design)
    if not diagnosis.design.track.boxes:  # A box's lanes are printed on its pieces.
        yield from _lanes(diagnosis)


def _marked(design: Design, corner: DesignCorner) -> Corner:
    return design.track.corners[design.lap.corners[corner.number - 1]]


def _terms(diagnosis: Diagnosis) -> Iterator[Proposal]:
    design = diagnosis.design
    terms, suited = design.track.route.terms, suitable_limit(design.distance)
    retired = diagnosis.report.totals[Incident.RETIREMENTS].mean / design.cars
    if retired * diagnosis.weight(Need.FINISHERS) > _FEW_RETIRED:
        least = max(terms.penalty_limit + 1, suited)
        most = max(suited, Terms.penalty_limit) + _MAX_SPARE_POINTS
        for step, limit in enumerate(range(least, min(most, MAX_TERM_VALUE) + 1)):
            edit = SetTerms(terms, replace(terms, penalty_limit=limit))
            yield Proposal(edit, Need.FINISHERS, 1 - 0.2 * step)
    rethrows = min(terms.least_rethrows + _MAX_SPARE_RETHROWS, MAX_TERM_VALUE)
    if terms.stable_rethrows < rethrows:
        edit = SetTerms(terms, replace(terms, rethrows=rethrows))
        yield Proposal(edit, Need.FINISHERS | Need.SAFETY | Need.FLOW, 0.75)


def _easier_corners(diagnosis: Diagnosis) -> Iterator[Proposal]:
    design, safer = diagnosis.design, Need.SAFETY | Need.FINISHERS
    for hard, wanted, urgency in diagnosis.hard:
        corner = _marked(design, hard)
        needed = _length_for(corner, wanted)
        yield Proposal(edits.ResizeCorner(corner, needed), safer, urgency)
        for length in range(needed - 1, len(corner.fields), -1):
            promise = 0.6 * urgency / (needed - length)
            yield Proposal(edits.ResizeCorner(corner, length), safer, promise)
        if corner.brake_zone < (longest := max(USUAL_BRAKE_ZONES)):
            yield Proposal(edits.SetBrakeZone(corner, longest), safer, 0.9 * urgency)
        yield Proposal(edits.SetReturnLane(corner, corner.return_lane + 1), safer, 0.3 * urgency)
        if not corner.name:
            yield Proposal(edits.UnmarkCorner(corner), safer, 0.7 * urgency)
    for jammed in diagnosis.jammed:
        corner = _marked(design, jammed)
        yield Proposal(edits.ResizeCorner(corner, len(corner.fields) + 2), Need.FLOW, 0.9)
        for length in filter(None, (corner.return_lane - 1, corner.return_lane + 1)):
            yield Proposal(edits.SetReturnLane(corner, length), Need.FLOW, 0.8)
    for rank, slow in enumerate(sorted(design.corners, key=lambda c: -c.risk)[:4]):
        corner = _marked(design, slow)
        promise = 1 - 0.15 * rank
        yield Proposal(
            edits.ResizeCorner(corner, len(corner.fields) + 2), Need.SHORTER, promise / 2
        )
        if not corner.name:
            yield Proposal(edits.UnmarkCorner(corner), Need.SHORTER, promise)


def _length_for(corner: Corner, share: float) -> int:
    """Return the least length at which the exact odds leave only this share of the risk."""
    now = len(corner.fields)
    wanted = share * corner_risk(now, corner.brake_zone)
    lengths = range(now + 2, now + _MAX_GROWTH + 1)
    return next((n for n in lengths if corner_risk(n, corner.brake_zone) <= wanted), lengths[-1])


def _livelier_corners(design: Design) -> Iterator[Proposal]:
    lively, track = Need.ACTION | Need.FAIRNESS, design.track
    bends = mark_all_bends(track).corners[len(track.corners) :]
    for corner in sorted(bends, key=lambda corner: -len(corner.fields)):
        yield Proposal(edits.MarkCorner(corner.fields), lively | Need.LONGER, 0.7)
    for first in design.corners[:1]:
        corner = _marked(design, first)
        yield Proposal(edits.ResizeCorner(corner, len(corner.fields) + 2), Need.FAIRNESS, 0.7)
    for mild in sorted(design.corners, key=lambda corner: corner.risk)[:2]:
        corner = _marked(design, mild)
        if (length := len(corner.fields) - 2) >= _MIN_CORNER_FIELDS:
            yield Proposal(edits.ResizeCorner(corner, length), lively | Need.LONGER, 0.6)


def _lanes(diagnosis: Diagnosis) -> Iterator[Proposal]:
    design, roomier = diagnosis.design, Need.SAFETY | Need.FLOW | Need.FINISHERS
    ids = [leg.segment for leg in design.lap.legs]
    narrow = [leg.segment for leg in design.lap.legs if design.track.road(leg).lanes < edits.WIDE]
    if narrow:
        yield Proposal(edits.WidenRoad(tuple(narrow), whole_lap=True), roomier, 0.95)
    for hard, _wanted, urgency in diagnosis.hard:
        segments = ids[ids.index(hard.segments[0]) - 1], *hard.segments
        if set(segments) & set(narrow):
            yield Proposal(edits.WidenRoad(segments), roomier, 0.9 * urgency)
        # Cars come to a corner too fast from the red lane of the one before it.
        before = _marked(design, design.corners[hard.number - 2])
        yield Proposal(edits.OfferWhite(before, LaneColour.RED), Need.SAFETY, 0.5 * urgency)
        # They clog its brake zone and road by leaving it with one die.
        edit = edits.OfferWhite(_marked(design, hard), LaneColour.BLUE)
        yield Proposal(edit, roomier | Need.SHORTER, 0.55 * urgency)
    for corner in design.corners[:1] + design.corners[-1:]:
        edit = edits.OfferWhite(_marked(design, corner), LaneColour.BLUE)
        yield Proposal(edit, Need.FAIRNESS | Need.ACTION, 0.45)
