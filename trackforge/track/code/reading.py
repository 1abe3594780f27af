"""The parser of a circuit code's text."""

import re
from dataclasses import replace
from itertools import accumulate

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt, require_between
from trackforge.track.code.cleaning import clean
from trackforge.track.code.model import (
    TERM_KEYS,
    CircuitCode,
    CodedCorner,
    CodePosition,
    in_order,
    places_of,
)
from trackforge.track.code_steps import (
    CodeStep,
    Details,
    field_range,
)
from trackforge.track.faces import Role, Way
from trackforge.track.games import GAME_TRACKS, game_of
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE
from trackforge.track.model import MAX_SEGMENTS, Track
from trackforge.track.tokens import printed_way

MAX_CODE_LENGTH = 1_000_000
"""Enough for the longest track with every field painted."""
MAX_CORNER_FIELDS = 100_000
"""In all corners together. Only corners that overlap can come near it."""

_NUMBER = r"\d{1,9}"
_RANGE = rf"{_NUMBER}(?:-{_NUMBER})?"
_OPTIONS = rf"(?::{_NUMBER}){{0,2}}(?::(?:FLIP|REVERSED|(?:FROM|INTO)=\w+)\b)*"
_SETTING = rf"LANES={_NUMBER}|RED=(?:LEFT|RIGHT)"
_TERM = rf"(?:{'|'.join(TERM_KEYS).upper()})={_NUMBER}"
_END = r"(?![^ ,;\[\]])"
_PART = re.compile(
    rf"""
      (?P<open>\[)
    | (?P<close>\]) (?P<options>{_OPTIONS})
    | (?P<setting>{_SETTING}) {_END}
    | (?P<term>{_TERM}) {_END}
    | (?P<token>\w++) (?:\*(?P<times>\d+))?
      (?:\ ?\{{(?P<details>[^{{}}]*)\}} (?(times)|(?:\*(?P<times_after>\d+))?))? {_END}
    | [^ ,;]+
    """,
    re.VERBOSE,
)
_DETAIL = re.compile(
    rf"""{_SETTING} | (?:FIELDS|LINE)={_NUMBER} | SPEEDS={_NUMBER}(?:/{_NUMBER}){{2}}
    | PAINT(?:{_RANGE})?=[RWB]+(?:/[RWB]+)* | CORNER={_RANGE}(?:\+{_RANGE})*{_OPTIONS}""",
    re.VERBOSE,
)
_LOOSE_SIGN = re.compile(r" ?([*:=/+-]) ?")


def read_code(text: str, blank: Track) -> CircuitCode:
    """Parse a code. `blank` gives the game and set, and the lanes and terms left out of it."""
    if len(text) > MAX_CODE_LENGTH:
        raise InputError(
            _("A code may have at most {most} characters.").format(most=MAX_CODE_LENGTH)
        )
    try:
        return _CodeParser(blank).read(_LOOSE_SIGN.sub(r"\1", clean(text, blank.segment_set.ways)))
    except InputError as error:
        if len(text.strip().splitlines()) < 2:
            raise
        advice = _(
            "Paste the code alone, without the message round it, "
            "and join any word that a line break has split."
        )
        raise InputError(f"{error} {advice}") from error


def game_of_code(text: str) -> Game | None:
    """Return the game that alone has a use for something in the code, if there is one."""
    code = clean(text[:MAX_CODE_LENGTH], ())
    return next((game for game, own in GAME_TRACKS.items() if own.claims_code(code)), None)


class _CodeParser:
    """A parser that gathers a code word by word. A game ignores details of other games."""

    def __init__(self, blank: Track) -> None:
        self._blank = blank
        self._settings = {"LANES": str(blank.lanes), "RED": "LEFT"}
        self._terms = blank.route.terms
        self._steps: list[CodeStep] = []
        self._lines: list[CodePosition] = []
        self._corners: list[CodedCorner] = []
        self._counted_corners: list[tuple[int, str]] = []
        self._opened: int | None = None

    def read(self, text: str) -> CircuitCode:
        for part in _PART.finditer(text):
            if part["token"]:
                self._add_token(part)
            elif part["setting"]:
                key, value = part["setting"].split("=")
                self._settings[key] = value
            elif part["term"]:
                key, value = part["term"].lower().split("=")
                self._terms = replace(self._terms, **{TERM_KEYS[key]: int(value)})  # type: ignore[arg-type]
            elif part["open"] and self._opened is None:
                self._opened = len(self._steps)
            elif part["close"] and self._opened is not None and self._opened < len(self._steps):
                if places := tuple(places_of(self._steps[self._opened :], self._opened)):
                    self._corners.append(self._corner(places, part["options"]))
                self._opened = None
            else:
                raise InputError(_misplaced(part).format(text=excerpt(text[part.start() :], 24)))
        if self._opened is not None:
            raise InputError(_("A “[” in the code has no “]” to close it."))
        if not self._steps:
            raise InputError(_("The code is empty. Try: START L90 L90 S L90 L90"))
        self._count_out_corners()
        return CircuitCode(
            tuple(self._steps), tuple(self._lines), in_order(self._corners), self._terms
        )

    def _add_token(self, part: re.Match[str]) -> None:
        way, times = self._way_and_times(part)
        if times < 1:
            raise InputError(_("“{text}” lays no segment.").format(text=excerpt(part[0])))
        if len(self._steps) + times > MAX_SEGMENTS:
            raise InputError(
                _("“{text}” takes the code past the limit of {most} segments.").format(
                    text=excerpt(part[0]), most=MAX_SEGMENTS
                )
            )
        indices = range(len(self._steps), len(self._steps) + int(times))
        try:
            details = _details(part["details"] or "")
            printed = printed_way(self._blank, way)
            step = game_of(self._blank).read_step(printed, [*self._settings.items(), *details])
            if step.rows:  # lines and corners lie on fields
                self._add_marks(indices, way, len(step.rows), details)
        except InputError as error:
            raise InputError(_in_word(part[0], error)) from error
        self._steps += [step] * len(indices)

    def _way_and_times(self, part: re.Match[str]) -> tuple[Way, float]:
        word, ways = part["token"], self._blank.segment_set.ways
        times = part["times"] or part["times_after"]
        if word not in ways and not times:
            # Markdown takes a pair of stars for italics and drops them, so S*3 arrives as S3.
            splits = (re.fullmatch(rf"({token})([2-9]|[1-9]\d+)", word) for token in ways)
            if len(readings := [split for split in splits if split]) == 1:
                word, times = readings[0].groups()
        # Unlike int, float takes any number of digits.
        return self._blank.segment_set.way(word), float(times or 1)

    def _add_marks(self, indices: range, way: Way, fields: int, details: Details) -> None:
        lines = sorted({int(value) for key, value in details if key == "LINE"})
        if way.face.role is Role.START and not lines:
            lines = [fields - 1]
        for after in lines:
            require_between(_("The field before the line"), after, 0, fields)
        self._lines += (CodePosition(index, after) for index in indices for after in lines)
        for text in (value for key, value in details if key == "CORNER"):
            self._counted_corners += ((index, text) for index in indices)
            require_between(_("The number of corners"), len(self._counted_corners), 0, MAX_SEGMENTS)

    def _count_out_corners(self) -> None:
        """Their fields count on into later steps and round the lap, so all must be read first."""
        places = list(places_of(self._steps))
        before = list(accumulate((len(step.rows) for step in self._steps), initial=0))
        total = 0
        for index, text in self._counted_corners:
            ranges, colon, options = text.partition(":")
            numbers: list[int] = []
            try:
                for span in ranges.split("+"):
                    numbers += (found := field_range(span, len(places)))
                    total += len(found)
                    require_between(_("The fields in all corners"), total, 0, MAX_CORNER_FIELDS)
            except InputError as error:
                raise InputError(_in_word(f"corner={text}", error)) from error
            covered = dict.fromkeys(places[(before[index] + at) % len(places)] for at in numbers)
            self._corners.append(self._corner(tuple(covered), colon + options))

    def _corner(self, places: tuple[CodePosition, ...], options: str) -> CodedCorner:
        words = options.split(":")[1:]
        lengths = [int(word) for word in words if word.isdecimal()]
        lengths += [DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE][len(lengths) :]
        named = (word.split("=") for word in words if "=" in word)
        branches = {key: self._blank.segment_set.way(token) for key, token in named}
        return CodedCorner(
            places,
            brake_zone=lengths[0],
            return_lane=lengths[1],
            flipped="FLIP" in words,
            reversed="REVERSED" in words,
            comes_from=branches.get("FROM"),
            goes_into=branches.get("INTO"),
        )


def _details(text: str) -> Details:
    details = []
    for word in re.findall(r"[^ ,;]+", text):
        if not _DETAIL.fullmatch(word):
            raise InputError(
                _("“{text}” is not a detail. Write details like these: {examples}.").format(
                    text=excerpt(word),
                    examples="line=2, corner=2-7, fields=6, paint2=R/W/W/B, speeds=80/120/160",
                )
            )
        key, _equals, value = word.partition("=")
        details.append((key, value))
    return details


def _in_word(word: str, error: InputError) -> str:
    return _("In “{text}”: {cause}").format(text=excerpt(word), cause=error)


def _misplaced(part: re.Match[str]) -> str:
    if part["open"]:
        return _("A corner cannot begin inside another, at “{text}”.")
    if part["close"]:
        return _("The “]” at “{text}” needs a “[” and at least one segment before it.")
    return _("The code cannot be read at “{text}”. Write segments like S, S*3 or [L90]:4:3.")
