"""The one edit that mends a finding, where that is obvious."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from trackforge.base.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.terms import Terms
from trackforge.geometry.outline import Outline
from trackforge.track.checks import Finding
from trackforge.track.edits import junctions, laying, marking, moving
from trackforge.track.faces import Role
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE, Corner, RoadId
from trackforge.track.model import Track
from trackforge.track.segment import Kind, Segment
from trackforge.track.start_places import legal_start_places
from trackforge.track.survey import Survey

_MAX_FIELDS_GIVEN_UP = 4
"""Enough to bring a corner's end off a bridge."""


class Cure(NamedTuple):
    label: str
    apply: Callable[[], Track]
    joins_roads: bool = False


def cure_for(survey: Survey, finding: Finding) -> Cure | None:
    prescribe = _CURES.get(finding.code)
    return next(prescribe(survey, finding), None) if prescribe else None


def _overlap(survey: Survey, finding: Finding) -> Iterator[Cure]:
    track = survey.track
    lowest: dict[Outline, Segment] = {}
    for upper in (track.by_id[at] for at in finding.segments):
        lower = lowest.setdefault(upper.ground, upper)
        if lower is not upper and lower.kind is upper.kind is Kind.SINGLE:
            merge = partial(junctions.merge, track, lower.id, upper.id)
            if junctions.could_bridge(track, *lower.roads, *upper.roads):
                yield Cure(_("Make it a bridge"), partial(merge, Role.OVER), joins_roads=True)
            elif junctions.could_fork(*lower.roads, *upper.roads):
                yield Cure(_("Make it a fork"), merge, joins_roads=True)
            else:
                yield Cure(_("Delete the one on top"), partial(laying.delete, track, [upper.id]))


def _stray(survey: Survey, finding: Finding) -> Iterator[Cure]:
    yield Cure(_("Delete"), partial(laying.delete, survey.track, finding.segments))


def _level_crossing(survey: Survey, finding: Finding) -> Iterator[Cure]:
    if survey.track.segment_set.has(Role.OVER):
        road = RoadId(finding.segments[0], 0)
        yield Cure(_("Make it a bridge"), partial(junctions.recast, survey.track, road, Role.OVER))


def _start_line(survey: Survey, finding: Finding) -> Iterator[Cure]:
    if not survey.track.game.has_marks:
        return
    places = legal_start_places(survey.lap)
    if finding.code == "start-too-close":
        label = _("Move the line back")
    else:
        label = _("Move the line")
        places = sorted((p for p in places if p.clear_grid), key=lambda place: place.fields_away)
    for place in places:
        yield Cure(label, partial(marking.move_start_line, survey.track, place.line))


def _corner(survey: Survey, finding: Finding) -> Iterator[Cure]:
    assert finding.corner is not None
    track, corner = survey.track, survey.track.corners[finding.corner]
    with_corner = partial(marking.with_corner, track, finding.corner)
    if finding.code == "corner-misdriven":
        if all(field.reversed() in survey.lap.place_of for field in corner.fields):
            yield Cure(_("Turn the corners round"), partial(moving.turn_corners_round, track))
        return
    mended = replace(
        corner,
        brake_zone=corner.brake_zone or DEFAULT_BRAKE_ZONE,
        return_lane=corner.return_lane or DEFAULT_RETURN_LANE,
    )
    yield Cure(_("Add the run-off"), partial(with_corner, mended))


def _runoff(survey: Survey, finding: Finding) -> Iterator[Cure]:
    """Only what is seen to make room. A shorter corner can break no other rule."""
    assert finding.corner is not None
    corner = survey.track.corners[finding.corner]
    for label, changed in _roomier(corner):
        if survey.would_fit(finding.corner, changed):
            yield Cure(label, partial(marking.with_corner, survey.track, finding.corner, changed))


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


def _no_corner(survey: Survey, _finding: Finding) -> Iterator[Cure]:
    yield Cure(_("Mark all bends"), partial(marking.mark_all_bends, survey.track))


def _no_laps(survey: Survey, _finding: Finding) -> Iterator[Cure]:
    terms = replace(survey.track.route.terms, laps=Terms.laps)
    label = _("Set to {value}").format(value=terms.laps)
    yield Cure(label, partial(marking.set_terms, survey.track, terms))


def _terms(survey: Survey, finding: Finding) -> Iterator[Cure]:
    track, terms, rules = survey.track, survey.track.route.terms, survey.track.house_rules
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
    yield Cure(_("Set to {value}").format(value=value), partial(marking.set_terms, track, new))


_CURES: dict[str, Callable[[Survey, Finding], Iterator[Cure]]] = {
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
