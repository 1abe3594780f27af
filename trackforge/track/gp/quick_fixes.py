"""The quick fixes for findings on a GP track."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.terms import Terms
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding, QuickFix, QuickFixFinder
from trackforge.track.gp import edits
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.start_line import legal_line_positions
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE, Corner

_MAX_FIELDS_GIVEN_UP = 4
"""Enough to bring a corner's end off a bridge."""


def _start_line(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    places = legal_line_positions(analysis.lap)
    if finding.code == "start-too-close":
        label = _("Move the line back")
    else:
        label = _("Move the line")
        places = sorted((p for p in places if p.clear_grid), key=lambda place: place.fields_away)
    for place in places:
        yield QuickFix(label, partial(edits.move_start_line, analysis.track, place.line))


def _misdriven_corner(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    assert finding.corner is not None
    track, corner = analysis.track, analysis.track.corners[finding.corner]
    if all(field.reversed() in analysis.lap.position_of for field in corner.fields):
        yield QuickFix(_("Turn the corners round"), partial(edits.turn_corners_round, track))


def _missing_runoff(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    assert finding.corner is not None
    track, corner = analysis.track, analysis.track.corners[finding.corner]
    fixed = replace(
        corner,
        brake_zone=corner.brake_zone or DEFAULT_BRAKE_ZONE,
        return_lane=corner.return_lane or DEFAULT_RETURN_LANE,
    )
    yield QuickFix(_("Add the run-off"), partial(edits.with_corner, track, finding.corner, fixed))


def _runoff(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    """Offer only what is seen to make room. A shorter corner can break no other rule."""
    assert finding.corner is not None
    corner = analysis.track.corners[finding.corner]
    for label, changed in _roomier(corner):
        if as_gp(analysis).would_fit(finding.corner, changed):
            yield QuickFix(
                label, partial(edits.with_corner, analysis.track, finding.corner, changed)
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
    yield QuickFix(_("Mark all bends"), partial(edits.mark_all_bends, analysis.track))


def _terms(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    track, terms, rules = analysis.track, analysis.track.route.terms, analysis.track.house_rules
    assert isinstance(rules, GpRules)
    laps = min(max(terms.laps, rules.least_laps), rules.most_laps)
    fixed: dict[str, tuple[int, Terms]] = {
        "laps-out-of-range": (laps, replace(terms, laps=laps)),
        "rethrows-too-few": (terms.least_rethrows, replace(terms, rethrows=None)),
        "penalty-limit-too-low": (
            rules.least_penalty_limit,
            replace(terms, penalty_limit=rules.least_penalty_limit),
        ),
    }
    value, new = fixed[finding.code]
    yield QuickFix(_("Set to {value}").format(value=value), partial(track.with_terms, new))


QUICK_FIXES: dict[str, QuickFixFinder] = {
    "no-start": _start_line,
    "start-too-close": _start_line,
    "grid-in-corner": _start_line,
    "corner-misdriven": _misdriven_corner,
    "no-brake-zone": _missing_runoff,
    "no-return-lane": _missing_runoff,
    "runoff-does-not-fit": _runoff,
    "no-corner": _no_corner,
    "laps-out-of-range": _terms,
    "rethrows-too-few": _terms,
    "penalty-limit-too-low": _terms,
}
