"""The checks that only a GP track has.

To add one, write a function that yields its findings, and list it in `CHECKS` at the end.
"""

from collections.abc import Iterator

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.course.gp.course import GRID_FIELDS, USUAL_BRAKE_ZONES
from trackforge.course.gp.spots import MAX_MOVE
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Check, Finding, Severity
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.runoff_placing import RunoffObstacle
from trackforge.track.gp.start_line import MIN_FIELDS_TO_CORNER, legal_line_positions
from trackforge.track.marks import Field

MIN_LAP_FIELDS = MAX_MOVE + 1
"""So that no throw crosses the line twice."""


def start_line(analysis: TrackAnalysis) -> Iterator[Finding]:
    track, lap = analysis.track, analysis.lap
    if len(track.starts) != 1:
        return
    line = track.starts[0].segment
    corner_at = {field: index for index in lap.corners for field in track.corners[index].fields}
    distance = lap.fields_to_first_corner
    first = None if distance is None else corner_at[lap.fields[distance]]
    grid = [corner_at.get(field) for field in lap.behind_line[:GRID_FIELDS]]
    if first is not None and distance is not None and distance < MIN_FIELDS_TO_CORNER:
        concerned = tuple(dict.fromkeys((line, *track.corners[first].segments)))
        if distance == 0 and grid[:1] == [first]:
            message = _("The start line is inside a corner. Move it onto a long straight.")
            yield Finding("start-too-close", message, concerned)
            return
        message = ngettext(
            "Only {count} field lies between the start line and the first corner; "
            "at least {least} must.",
            "Only {count} fields lie between the start line and the first corner; "
            "at least {least} must.",
            distance,
        ).format(count=distance, least=MIN_FIELDS_TO_CORNER)
        if lap.closed and not legal_line_positions(lap):
            advice = _(
                "No place on this lap is far enough: lengthen a straight or unmark a corner."
            )
        else:
            advice = _("Move the line back.")
        yield Finding("start-too-close", f"{message} {advice}", concerned)
    if reached := [index for index in grid if index is not None]:
        yield Finding(
            "grid-in-corner",
            _(
                "The grid's {fields} fields reach back into a corner. "
                "A longer straight behind the line would hold them."
            ).format(fields=GRID_FIELDS),
            tuple(dict.fromkeys((line, *track.corners[reached[0]].segments))),
            Severity.WARNING,
        )


def lap_length(analysis: TrackAnalysis) -> Iterator[Finding]:
    lap = analysis.lap
    if lap.closed and len(lap.fields) < MIN_LAP_FIELDS:
        message = ngettext(
            "The lap has only {count} field, so one throw could cross the line twice. "
            "Lengthen it to at least {least}.",
            "The lap has only {count} fields, so one throw could cross the line twice. "
            "Lengthen it to at least {least}.",
            len(lap.fields),
        ).format(count=len(lap.fields), least=MIN_LAP_FIELDS)
        yield Finding("lap-too-short", message, tuple(leg.segment for leg in lap.legs))


def sponsor_terms(analysis: TrackAnalysis) -> Iterator[Finding]:
    chosen, rules = analysis.track.route.terms, analysis.track.house_rules
    assert isinstance(rules, GpRules)
    if not rules.least_laps <= chosen.laps <= rules.most_laps:
        yield Finding(
            "laps-out-of-range",
            _("The number of laps is {laps}. Choose from {least} to {most}.").format(
                laps=chosen.laps, least=rules.least_laps, most=rules.most_laps
            ),
        )
    elif chosen.stable_rethrows < chosen.least_rethrows:
        yield Finding(
            "rethrows-too-few",
            _("The re-throws per stable are {count}. Raise them to at least {least}.").format(
                count=chosen.stable_rethrows, least=chosen.least_rethrows
            ),
        )
    if chosen.penalty_limit < rules.least_penalty_limit:
        yield Finding(
            "penalty-limit-too-low",
            _("The penalty limit is {limit}. Raise it to at least {least}.").format(
                limit=chosen.penalty_limit, least=rules.least_penalty_limit
            ),
        )


def some_corner(analysis: TrackAnalysis) -> Iterator[Finding]:
    lap = analysis.lap
    legs = (leg for corner in analysis.track.corners for leg in corner.legs)
    if lap.closed and not any(leg.road_id in lap.driven for leg in legs):
        yield Finding(
            "no-corner",
            _("No corner is marked on the route, so nobody has to brake. Mark the bends."),
            severity=Severity.WARNING,
        )


def misdriven_corners(analysis: TrackAnalysis) -> Iterator[Finding]:
    lap = analysis.lap
    for index in sorted(analysis.first_fields, key=analysis.first_fields.__getitem__):
        corner = analysis.track.corners[index]
        driven = [
            (leg, lap.driven[leg.road_id]) for leg in corner.legs if leg.road_id in lap.driven
        ]
        if any(marked != leg for marked, leg in driven):
            message = _(
                "{corner} is marked for the other direction. Reverse the route, or "
                "turn the board's corners round for every route."
            )
        elif driven and lap.closed:
            message = _("{corner} is driven only in part. Mark it again along the route.")
        else:
            continue
        title = analysis.corner_title(index)
        yield Finding(
            "corner-misdriven", message.format(corner=title), corner.segments, corner=index
        )


def overlapping_corners(analysis: TrackAnalysis) -> Iterator[Finding]:
    corners = analysis.track.corners
    owners: dict[Field, int] = {}
    for index in analysis.lap.corners:
        fields = corners[index].fields
        for other in sorted({owners.setdefault(field, index) for field in fields} - {index}):
            yield Finding(
                "corner-overlap",
                _("{one} and {other} share a field. Shorten or remove one of them.").format(
                    one=analysis.corner_title(other), other=analysis.corner_title(index)
                ),
                tuple(dict.fromkeys(corners[other].segments + corners[index].segments)),
                corner=index,
            )


def runoff_lengths(analysis: TrackAnalysis) -> Iterator[Finding]:
    for index in analysis.lap.corners:
        corner = analysis.track.corners[index]
        if not corner.brake_zone:
            message = _("{corner} has no brake zone. Give it one, usually 3 or 4 fields long.")
            yield _corner_finding(analysis, index, "no-brake-zone", message, Severity.ERROR)
        elif corner.brake_zone not in USUAL_BRAKE_ZONES:
            message = _("{corner} has an unusual brake zone. Most are 3 or 4 fields long.")
            yield _corner_finding(analysis, index, "unusual-brake-zone", message, Severity.WARNING)
        if not corner.return_lane:
            message = _("{corner} has no return lane. Give it one, so that cars can rejoin.")
            yield _corner_finding(analysis, index, "no-return-lane", message, Severity.ERROR)


def runoff_room(analysis: TrackAnalysis) -> Iterator[Finding]:
    placements = as_gp(analysis).placements
    for index in analysis.lap.corners:
        if (placement := placements.get(index)) is None or placement.covers is None:
            continue
        if placement.covers is RunoffObstacle.ROAD:
            message = _(
                "{corner}: the run-off covers a road, as neither side has room for it. "
                "End the corner on another field, or give the run-off fewer fields."
            )
        else:
            message = _(
                "{corner}: the run-off covers another, as neither side has room for it. "
                "End the corner on another field, or give the run-off fewer fields."
            )
        yield _corner_finding(analysis, index, "runoff-does-not-fit", message, Severity.WARNING)


def _corner_finding(
    analysis: TrackAnalysis, index: int, code: str, message: str, severity: Severity
) -> Finding:
    text = message.format(corner=analysis.corner_title(index))
    return Finding(code, text, analysis.track.corners[index].segments, severity, corner=index)


CHECKS: tuple[Check, ...] = (
    start_line,
    lap_length,
    sponsor_terms,
    some_corner,
    misdriven_corners,
    overlapping_corners,
    runoff_lengths,
    runoff_room,
)
