"""The checks that only a Formule track has.

To add one, write a function that yields its findings, and list it in `CHECKS` at the end.
"""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Check, Finding


def laps(analysis: TrackAnalysis) -> Iterator[Finding]:
    if not analysis.track.route.terms.laps:
        yield Finding("no-laps", _("The number of laps is 0. A race needs at least one."))


CHECKS: tuple[Check, ...] = (laps,)
