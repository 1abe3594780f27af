"""What a track's circuit code cannot hold, so that the user can send its file instead."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum

from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.track.checks import check, find_all
from trackforge.track.code.laying import lay_codes
from trackforge.track.code.writing import code_of
from trackforge.track.faces import standard_set
from trackforge.track.model import empty_track
from trackforge.track.survey import Survey


class Omission(StrEnum):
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


def omissions(survey: Survey) -> list[Omission]:
    """Why the code alone would give other findings or another race. Usually there is nothing."""
    track = survey.track
    found = {
        Omission.HOUSE_RULES: track.house_rules != track.game.standard_rules,
        Omission.SET: track.segment_set != standard_set(),
        Omission.FINDINGS: bool(track.segments) and not _findings_survive(survey),
    }
    return [omission for omission, applies in found.items() if applies]


def omissions_notice(survey: Survey) -> str:
    """A few sentences for whoever passes the code on, or nothing if the code is enough."""
    sentences = [_(_SENTENCES[omission]) for omission in omissions(survey)]
    return " ".join([*sentences, _("Only the track file has it all.")]) if sentences else ""


def _findings_survive(survey: Survey) -> bool:
    track = survey.track
    blank = replace(
        empty_track(track.game), house_rules=track.house_rules, segment_set=track.segment_set
    )
    try:
        copy = lay_codes(blank, [code_of(survey.lap)])
    except InputError:  # a route of bridges can have more tokens than a code may
        return False
    before, after = check(survey), find_all(Survey(copy))
    return Counter(f.code for f in before) == Counter(f.code for f in after)
