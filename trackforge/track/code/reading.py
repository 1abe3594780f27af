"""From the text of a circuit code to its tokens and brackets."""

import re
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.track.faces import SegmentSet, Way
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE
from trackforge.track.model import MOST_SEGMENTS

LONGEST_CODE = 100_000

# Web pages and e-mails slip invisible characters into copied text; they separate like spaces.
_GAP = r"\s,;\u200b\ufeff"
_PART = re.compile(
    rf"""
      (?P<open>\[)
    | (?P<close>\]) (?:\s*:\s*(?P<brake>\d{{1,9}}) (?:\s*:\s*(?P<back>\d{{1,9}}))? )?
    | (?P<token>\w+) (?:\s*[*×]\s*(?P<times>\d+))? (?![^{_GAP}\[\]])
    | [^{_GAP}]+
    """,
    re.VERBOSE,
)


class Bracket(NamedTuple):
    """A corner over `ways[start:end]`."""

    start: int
    end: int
    brake_zone: int
    return_lane: int


class Code(NamedTuple):
    ways: list[Way]
    brackets: list[Bracket]


def read_code(text: str, segment_set: SegmentSet) -> Code:
    if len(text) > LONGEST_CODE:
        raise InputError(_("A code may have at most {most} characters.").format(most=LONGEST_CODE))
    code = Code([], [])
    opened: int | None = None
    for part in _PART.finditer(text):
        if part["token"]:
            code.ways.extend([segment_set.way(part["token"].upper())] * _times(part, code))
        elif part["open"] and opened is None:
            opened = len(code.ways)
        elif part["close"] and opened is not None and opened < len(code.ways):
            brake_zone = int(part["brake"] or DEFAULT_BRAKE_ZONE)
            return_lane = int(part["back"] or DEFAULT_RETURN_LANE)
            code.brackets.append(Bracket(opened, len(code.ways), brake_zone, return_lane))
            opened = None
        else:
            raise InputError(_misplaced(part).format(text=excerpt(text[part.start() :], 24)))
    if opened is not None:
        raise InputError(_("A “[” in the code has no “]” to close it."))
    if not code.ways:
        raise InputError(_("The code is empty. Try: START L90 L90 S L90 L90"))
    return code


def _times(part: re.Match[str], code: Code) -> int:
    times = float(part["times"] or 1)  # unlike int, float takes any number of digits
    if times < 1:
        raise InputError(_("“{text}” lays no segment.").format(text=excerpt(part[0])))
    if len(code.ways) + times > MOST_SEGMENTS:
        raise InputError(
            _("“{text}” takes the code past the limit of {most} segments.").format(
                text=excerpt(part[0]), most=MOST_SEGMENTS
            )
        )
    return int(times)


def _misplaced(part: re.Match[str]) -> str:
    if part["open"]:
        return _("A corner cannot begin inside another, at “{text}”.")
    if part["close"]:
        return _("The “]” at “{text}” needs a “[” and at least one segment before it.")
    return _("The code cannot be read at “{text}”. Write segments like S, S*3 or [L90]:4:3.")
