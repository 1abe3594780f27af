"""The checks that only Formule has."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.checks.finding import Finding
from trackforge.track.survey import Survey


def laps(survey: Survey) -> Iterator[Finding]:
    if not survey.track.route.terms.laps:
        yield Finding("no-laps", _("The number of laps is 0. A race needs at least one."))
