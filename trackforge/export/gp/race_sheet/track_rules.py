"""Each GP track rule with what was measured for it. The checks alone give the verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from trackforge.base.footnotes import marked
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _, ngettext
from trackforge.base.wording import field_count
from trackforge.course.gp.course import GRID_FIELDS, USUAL_BRAKE_ZONES
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import check
from trackforge.track.findings import Finding
from trackforge.track.gp.checks import MIN_LAP_FIELDS
from trackforge.track.gp.start_line import MIN_FIELDS_TO_CORNER
from trackforge.track.gp.summary import corner_count_text
from trackforge.track.summary import lap_length_text

NOTHING = "–"


class RuleStatus(Enum):
    """How a track stands against one rule."""

    MET = auto()
    WARNING = auto()
    BROKEN = auto()
    NOT_JUDGED = auto()
    """Another fault has to be mended before this rule can be checked."""


class TrackRule(NamedTuple):
    """One row of the jury's table: what a rule demands, and what was measured for it."""

    codes: tuple[str, ...]
    """The codes of the findings that tell against it."""
    source: str
    demand: str
    measured: str
    judged: bool = True

    def status(self, findings: Sequence[Finding]) -> RuleStatus:
        if against := [finding for finding in findings if finding.code in self.codes]:
            return RuleStatus.BROKEN if any(f.is_error for f in against) else RuleStatus.WARNING
        return RuleStatus.MET if self.judged else RuleStatus.NOT_JUDGED


def track_rules(analysis: TrackAnalysis) -> list[TrackRule]:
    return [*_layout(analysis), *_start(analysis), *_corners(analysis), *_terms(analysis)]


def _layout(analysis: TrackAnalysis) -> Iterator[TrackRule]:
    closed = analysis.lap.closed
    gap = next((finding.gap_mm for finding in _found(analysis, "open-end")), 0)
    yield TrackRule(
        ("open-end",), "", _("The lap is closed"), _("gap of {gap:g} mm").format(gap=gap)
    )
    codes = "overlap", "stray-segment"
    misplaced = {segment for finding in _found(analysis, *codes) for segment in finding.segments}
    demand = _("No segment overlaps another or lies loose")
    yield TrackRule(codes, "", demand, _at_fault(len(misplaced), len(analysis.track.segments)))
    count = len(_found(analysis, "level-crossing"))
    measured = ngettext("{count} crossing on the level", "{count} crossings on the level", count)
    demand = _("The lap crosses itself only at a bridge")
    yield TrackRule(("level-crossing",), "G5", demand, measured.format(count=count))
    demand = _("A lap has at least {least} fields").format(least=MIN_LAP_FIELDS)
    yield TrackRule(("lap-too-short",), "", demand, lap_length_text(analysis), closed)


def _start(analysis: TrackAnalysis) -> Iterator[TrackRule]:
    track, lap = analysis.track, analysis.lap
    count = len(track.starts)
    measured = ngettext("{count} line", "{count} lines", count).format(count=count)
    yield TrackRule(
        ("no-start", "several-starts"), "G5", _("Start and finish are one line"), measured
    )
    ahead = lap.fields_to_first_corner if count == 1 else None
    demand = _("At least {least} fields lie between the line and the first corner").format(
        least=MIN_FIELDS_TO_CORNER
    )
    judged = count == 1 and (lap.closed or ahead is not None)
    yield TrackRule(("start-too-close",), "G5", demand, _fields(ahead), judged)
    in_corner = {field for index in lap.corners for field in track.corners[index].fields}
    clear = len(list(takewhile(lambda field: field not in in_corner, lap.behind_line)))
    demand = _("The grid's {fields} fields behind the line are clear of corners").format(
        fields=GRID_FIELDS
    )
    judged = count == 1 and lap.closed and clear > 0
    yield TrackRule(
        ("grid-in-corner",), "G11", demand, _fields(clear if count == 1 else None), judged
    )


def _corners(analysis: TrackAnalysis) -> Iterator[TrackRule]:
    closed = analysis.lap.closed
    corners = [analysis.track.corners[index] for index in analysis.lap.corners]
    yield TrackRule(
        ("no-corner",), "G3", _("The lap has a corner"), corner_count_text(analysis), closed
    )
    codes = "corner-misdriven", "corner-overlap"
    faulty = {finding.corner for finding in _found(analysis, *codes)}
    demand = _("Corners are driven whole and forwards, and share no field")
    measured = _at_fault(len(faulty), len(faulty | {*analysis.lap.corners}))
    yield TrackRule(codes, "G3", demand, measured, closed)
    demand = _("Each corner has a brake zone, usually of {least} or {most} fields").format(
        least=min(USUAL_BRAKE_ZONES), most=max(USUAL_BRAKE_ZONES)
    )
    measured = _span(corner.brake_zone for corner in corners)
    yield TrackRule(("no-brake-zone", "unusual-brake-zone"), "G4", demand, measured)
    measured = _span(corner.return_lane for corner in corners)
    yield TrackRule(("no-return-lane",), "G4", _("Each corner has a return lane"), measured)
    measured = _at_fault(len(_found(analysis, "runoff-does-not-fit")), len(corners))
    yield TrackRule(("runoff-does-not-fit",), "", _("Each run-off has room on the board"), measured)


def _terms(analysis: TrackAnalysis) -> Iterator[TrackRule]:
    terms, house = analysis.track.route.terms, analysis.track.house_rules
    assert isinstance(house, GpRules)
    demand = _("The number of laps is from {least} to {most}").format(
        least=marked(house, "least_laps"), most=marked(house, "most_laps")
    )
    yield TrackRule(("laps-out-of-range",), "G5", demand, str(terms.laps))
    demand = _("The penalty limit is at least {least}").format(
        least=marked(house, "least_penalty_limit")
    )
    yield TrackRule(("penalty-limit-too-low",), "G20", demand, str(terms.penalty_limit))
    demand = _("The re-throws per stable are at least {least}").format(least=terms.least_rethrows)
    judged = not _found(analysis, "laps-out-of-range")
    yield TrackRule(("rethrows-too-few",), "G22", demand, str(terms.stable_rethrows), judged)


def _found(analysis: TrackAnalysis, *codes: str) -> list[Finding]:
    return [finding for finding in check(analysis) if finding.code in codes]


def _at_fault(count: int, total: int) -> str:
    return _("{count} of {total} at fault").format(count=count, total=total) if total else NOTHING


def _fields(count: int | None) -> str:
    if count is None:
        return NOTHING
    return field_count(count)


def _span(lengths: Iterable[int]) -> str:
    found = set(lengths)
    if len(found) < 2:
        return _fields(max(found, default=None))
    words = ngettext("{least} to {most} field", "{least} to {most} fields", max(found))
    return words.format(least=min(found), most=max(found))
