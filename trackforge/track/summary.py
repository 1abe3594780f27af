"""The few words that sum a track up: its legality, its length and its size."""

from collections.abc import Sequence

from trackforge.base.i18n import _, ngettext
from trackforge.base.units import Size, format_size
from trackforge.base.wording import segment_count
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import check
from trackforge.track.findings import Finding
from trackforge.track.games import game_of
from trackforge.track.lap import Lap
from trackforge.track.table import table_fit


def legality_text(analysis: TrackAnalysis) -> str:
    return legality_text_for(check(analysis))


def legality_text_for(findings: Sequence[Finding]) -> str:
    if count := sum(finding.is_error for finding in findings):
        words = ngettext("Not legal: {count} error", "Not legal: {count} errors", count)
    elif count := len(findings):
        words = ngettext("Legal, with {count} warning", "Legal, with {count} warnings", count)
    else:
        words = _("Legal")
    return words.format(count=count)


def measurements(analysis: TrackAnalysis, printed: Size | None = None) -> list[str]:
    """Return the lap's length, the segments used and their size, or else the `printed` one."""
    segments = len(analysis.track.segments)
    used = segment_count(segments)
    return [lap_length_text(analysis), used, _size_text(analysis, printed)]


def _size_text(analysis: TrackAnalysis, printed: Size | None) -> str:
    """Measure a board along the table that it fits, since it may fit only at a slant."""
    fit = table_fit(analysis.track)
    if fit and fit.fits:
        return _("{size}, fits the table").format(size=format_size(*printed or fit.board_size_mm))
    return format_size(*printed or analysis.true_size_mm)


def lap_length(lap: Lap) -> int:
    """Return the length in the unit that the game counts in, such as fields or cells."""
    return sum(map(game_of(lap.track).road_length, map(lap.track.road, lap.legs)))


def lap_length_text(analysis: TrackAnalysis) -> str:
    lap = analysis.lap
    length = game_of(lap.track).length_text(lap_length(lap))
    return (_("{length} a lap") if lap.closed else _("{length} so far")).format(length=length)
