"""The quick fixes for findings on a Formule track."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from trackforge.base.i18n import _
from trackforge.base.terms import Terms
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding, QuickFix, QuickFixFinder


def _no_laps(analysis: TrackAnalysis, _finding: Finding) -> Iterator[QuickFix]:
    terms = replace(analysis.track.route.terms, laps=Terms.laps)
    label = _("Set to {value}").format(value=terms.laps)
    yield QuickFix(label, partial(analysis.track.with_terms, terms))


QUICK_FIXES: dict[str, QuickFixFinder] = {"no-laps": _no_laps}
