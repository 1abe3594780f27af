"""The few words that only a GP track's summary has."""

from trackforge.base.i18n import ngettext
from trackforge.track.analysis import TrackAnalysis


def corner_count_text(analysis: TrackAnalysis) -> str:
    count = len(analysis.lap.corners)
    return ngettext("{count} corner", "{count} corners", count).format(count=count)
