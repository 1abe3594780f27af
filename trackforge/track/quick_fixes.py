"""The one edit that mends a finding, where that is obvious."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.terms import Terms
from trackforge.geometry.outline import Outline
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.edits import junctions, laying, marking, moving
from trackforge.track.faces import Role
from trackforge.track.findings import Finding
from trackforge.track.gp.start_line import legal_line_positions
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE, Corner, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import Segment, SegmentKind

_MAX_FIELDS_GIVEN_UP = 4
"""Enough to bring a corner's end off a bridge."""


class QuickFix(NamedTuple):
    label: str
    apply: Callable[[], Track]
    joins_roads: bool = False


def quick_fix_for(analysis: TrackAnalysis, finding: Finding) -> QuickFix | None:
    prescribe = _QUICK_FIXES.get(finding.code)
    return next(prescribe(analysis, finding), None) if prescribe else None


def _overlap(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    track = analysis.track
    lowest: dict[Outline, Segment] = {}
    for upper in (track.by_id[at] for at in finding.segments):
        lower = lowest.setdefault(upper.ground, upper)
        if lower is not upper and lower.kind is upper.kind is SegmentKind.SINGLE:
            merge = partial(junctions.merge, track, lower.id, upper.id)
            if junctions.could_bridge(track, *lower.roads, *upper.roads):
                yield QuickFix(_("Make it a bridge"), partial(merge, Role.OVER), joins_roads=True)
            elif junctions.could_fork(*lower.roads, *upper.roads):
                yield QuickFix(_("Make it a fork"), merge, joins_roads=True)
            else:
                yield QuickFix(
                    _("Delete the one on top"), partial(laying.delete, track, [upper.id])
                )


def _stray(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    yield QuickFix(_("Delete"), partial(laying.delete, analysis.track, finding.segments))


def _level_crossing(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    if analysis.track.segment_set.has(Role.OVER):
        road = RoadId(finding.segments[0], 0)
        yield QuickFix(
            _("Make it a bridge"), partial(junctions.set_road_role, analysis.track, road, Role.OVER)
        )


def _start_line(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    if not analysis.track.game.has_marks:
        return
    places = legal_line_positions(analysis.lap)
    if finding.code == "start-too-close":
        label = _("Move the line back")
    else:
        label = _("Move the line")
        places = sorted((p for p in places if p.clear_grid), key=lambda place: place.fields_away)
    for place in places:
        yield QuickFix(label, partial(marking.move_start_line, analysis.track, place.line))


def _corner(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    assert finding.corner is not None
    track, corner = analysis.track, analysis.track.corners[finding.corner]
    with_corner = partial(marking.with_corner, track, finding.corner)
    if finding.code == "corner-misdriven":
        if all(field.reversed() in analysis.lap.position_of for field in corner.fields):
            yield QuickFix(_("Turn the corners round"), partial(moving.turn_corners_round, track))
        return
    mended = replace(
        corner,
        brake_zone=corner.brake_zone or DEFAULT_BRAKE_ZONE,
        return_lane=corner.return_lane or DEFAULT_RETURN_LANE,
    )
    yield QuickFix(_("Add the run-off"), partial(with_corner, mended))


def _runoff(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    """Only what is seen to make room. A shorter corner can break no other rule."""
    assert finding.corner is not None
    corner = analysis.track.corners[finding.corner]
    for label, changed in _roomier(corner):
        if analysis.would_fit(finding.corner, changed):
            yield QuickFix(
                label, partial(marking.with_corner, analysis.track, finding.corner, changed)
            )


def _roomier(corner: Corner) -> Iterator[tuple[str, Corner]]:
    for count in range(1, min(len(corner.fields), _MAX_FIELDS_GIVEN_UP + 1)):
        label = ngettext("End it {count} field sooner", "End it {count} fields sooner", count)
        yield label.format(count=count), replace(corner, fields=corner.fields[:-count])
    for brake_zone, return_lane in (DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE), (3, 2), (3, 1):
        shorter = replace(
            corner,
            brake_zone=min(corner.brake_zone, brake_zone),
            return_lane=min(corner.return_lane, return_lane),
        )
        yield _("Shorten the run-off"), shorter


def _no_corner(analysis: TrackAnalysis, _finding: Finding) -> Iterator[QuickFix]:
    yield QuickFix(_("Mark all bends"), partial(marking.mark_all_bends, analysis.track))


def _no_laps(analysis: TrackAnalysis, _finding: Finding) -> Iterator[QuickFix]:
    terms = replace(analysis.track.route.terms, laps=Terms.laps)
    label = _("Set to {value}").format(value=terms.laps)
    yield QuickFix(label, partial(marking.set_terms, analysis.track, terms))


def _terms(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    track, terms, rules = analysis.track, analysis.track.route.terms, analysis.track.house_rules
    assert isinstance(rules, GpRules)
    laps = min(max(terms.laps, rules.least_laps), rules.most_laps)
    mended: dict[str, tuple[int, Terms]] = {
        "laps-out-of-range": (laps, replace(terms, laps=laps)),
        "rethrows-too-few": (terms.least_rethrows, replace(terms, rethrows=None)),
        "penalty-limit-too-low": (
            rules.least_penalty_limit,
            replace(terms, penalty_limit=rules.least_penalty_limit),
        ),
    }
    value, new = mended[finding.code]
    yield QuickFix(_("Set to {value}").format(value=value), partial(marking.set_terms, track, new))


_QUICK_FIXES: dict[str, Callable[[TrackAnalysis, Finding], Iterator[QuickFix]]] = {
    "overlap": _overlap,
    "stray-segment": _stray,
    "level-crossing": _level_crossing,
    "no-start": _start_line,
    "start-too-close": _start_line,
    "grid-in-corner": _start_line,
    "corner-misdriven": _corner,
    "no-brake-zone": _corner,
    "no-return-lane": _corner,
    "runoff-does-not-fit": _runoff,
    "no-corner": _no_corner,
    "no-laps": _no_laps,
    "laps-out-of-range": _terms,
    "rethrows-too-few": _terms,
    "penalty-limit-too-low": _terms,
}
