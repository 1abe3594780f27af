"""The checks that only Formule has."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding


def laps(analysis: TrackAnalysis) -> Iterator[Finding]:
    if not analysis.track.route.terms.laps:
        yield Finding("no-laps", _("The number of laps is 0. A race needs at least one."))
