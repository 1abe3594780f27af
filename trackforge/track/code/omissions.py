"""The list of what a circuit code cannot hold, so that the user can send the file instead."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum

from trackforge.base.errors import InputError
from trackforge.base.games import standard_rules
from trackforge.base.i18n import N_, _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import check, find_all
from trackforge.track.checks.artwork import COARSE_PICTURE
from trackforge.track.code.laying import lay_codes
from trackforge.track.code.writing import code_of
from trackforge.track.faces import standard_set
from trackforge.track.games import analyse_uncached
from trackforge.track.model import empty_track


class Omission(StrEnum):
    """One thing about a track that its circuit code cannot hold."""

    HOUSE_RULES = "house-rules"
    SET = "set"
    FINDINGS = "findings"


_SENTENCES = {
    Omission.HOUSE_RULES: N_("The code does not hold this track's house rules."),
    Omission.SET: N_("The code does not hold this track's own set of segments."),
    Omission.FINDINGS: N_(
        "The code holds only the route, and some findings depend on the rest of the board, "
        "the box or the table."
    ),
}


def omissions(analysis: TrackAnalysis) -> list[Omission]:
    """List why the code alone would give other findings or another race. It is usually empty."""
    track = analysis.track
    found = {
        Omission.HOUSE_RULES: track.house_rules != standard_rules(track.game),
        Omission.SET: track.segment_set != standard_set(),
        Omission.FINDINGS: bool(track.segments) and not _findings_survive(analysis),
    }
    return [omission for omission, applies in found.items() if applies]


def omissions_notice(analysis: TrackAnalysis) -> str:
    """Return a few sentences for whoever passes the code on, or nothing if the code is enough."""
    sentences = [_(_SENTENCES[omission]) for omission in omissions(analysis)]
    return " ".join([*sentences, _("Only the track file has it all.")]) if sentences else ""


def _findings_survive(analysis: TrackAnalysis) -> bool:
    track = analysis.track
    blank = replace(
        empty_track(track.game), house_rules=track.house_rules, segment_set=track.segment_set
    )
    try:
        copy = lay_codes(blank, [code_of(analysis.lap)])
    except InputError:  # a route of bridges can have more tokens than a code may
        return False
    before = (finding for finding in check(analysis) if finding.code != COARSE_PICTURE)
    after = find_all(analyse_uncached(copy))
    return Counter(f.code for f in before) == Counter(f.code for f in after)
