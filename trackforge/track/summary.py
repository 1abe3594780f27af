"""A track in a few words."""

from collections.abc import Sequence

from trackforge.base.i18n import _, ngettext
from trackforge.base.units import format_size
from trackforge.base.wording import field_count, segment_count
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import check
from trackforge.track.courses import cells_per_lane
from trackforge.track.findings import Finding


def verdict(analysis: TrackAnalysis) -> str:
    return verdict_on(check(analysis))


def verdict_on(findings: Sequence[Finding]) -> str:
    if count := sum(finding.is_error for finding in findings):
        words = ngettext("Not legal: {count} error", "Not legal: {count} errors", count)
    elif count := len(findings):
        words = ngettext("Legal, with {count} warning", "Legal, with {count} warnings", count)
    else:
        words = _("Legal")
    return words.format(count=count)


def measurements(analysis: TrackAnalysis) -> list[str]:
    """The lap's length, the segments used and the board's size."""
    segments = len(analysis.track.segments)
    used = segment_count(segments)
    return [lap_length_text(analysis), used, format_size(*analysis.true_size_mm)]


def corner_count_text(analysis: TrackAnalysis) -> str:
    count = len(analysis.lap.corners)
    return ngettext("{count} corner", "{count} corners", count).format(count=count)


def lap_length_text(analysis: TrackAnalysis) -> str:
    lap = analysis.lap
    if analysis.track.game.has_marks:
        count = len(lap.position_of)
        length = field_count(count)
    else:
        count = cells_per_lane(lap)[1] if lap.legs else 0
        length = ngettext("{count} cell", "{count} cells", count).format(count=count)
    return (_("{length} a lap") if lap.closed else _("{length} so far")).format(length=length)
