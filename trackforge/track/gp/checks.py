"""GP's rules for what a sponsor chooses: the start line, the lap and the terms."""

from collections.abc import Iterator

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.course.gp.course import GRID_FIELDS
from trackforge.course.gp.spots import MAX_MOVE
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding, Severity
from trackforge.track.gp.start_line import legal_line_positions
from trackforge.track.lap import MIN_FIELDS_TO_CORNER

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


def terms(analysis: TrackAnalysis) -> Iterator[Finding]:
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
