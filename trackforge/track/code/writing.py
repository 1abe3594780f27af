"""The writer of a circuit code's text, which leaves out whatever has its default."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from trackforge.base.terms import Terms
from trackforge.track.code.describing import describe_route
from trackforge.track.code.model import TERM_KEYS, CircuitCode, CodedCorner, places_of
from trackforge.track.code_steps import LETTERS, CodeStep
from trackforge.track.faces import Role
from trackforge.track.lap import Lap
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE
from trackforge.track.model import Track
from trackforge.track.segment import DEFAULT_LANES

_USUAL_SETTINGS = f"lanes={DEFAULT_LANES}", "red=left"


def code_of(lap: Lap) -> str:
    """Write a closed lap from its start, and an open one from its loose end, to stay joined."""
    if not lap.legs:
        return ""
    code = describe_route(lap.track, lap.legs)
    brackets, counted = _sort_corners(code)
    lines = defaultdict(list)
    for index, after in code.lines:
        lines[index].append(after)
    closing = {corner.places[-1].step: corner for corner in brackets.values()}

    words: list[_Word] = []
    settings = _USUAL_SETTINGS
    for index, step in enumerate(code.steps):
        before, settings = settings, _settings(step)
        words += (_Word(new) for old, new in zip(before, settings, strict=True) if new != old)
        token = _token(lap.track, step, lines[index], counted[index])
        close = f"]{_options(closing[index])}" if index in closing else ""
        words.append(_Word(token, opens=index in brackets, close=close))
    return " ".join([*_runs(words), *_terms(code.terms)])


class _Word(NamedTuple):
    """One word of a code, with the bracket that opens before it or closes after it."""

    text: str
    opens: bool = False
    close: str = ""


def _runs(words: Iterable[_Word]) -> Iterator[str]:
    """Write each run of one token once, never reaching across a bracket."""
    runs: list[list[_Word]] = []
    for word in words:
        if runs and runs[-1][-1].text == word.text and not (word.opens or runs[-1][-1].close):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        times = f"*{len(run)}" if len(run) > 1 else ""
        yield f"{'[' if run[0].opens else ''}{run[0].text}{times}{run[-1].close}"


def _sort_corners(code: CircuitCode) -> tuple[dict[int, CodedCorner], dict[int, list[str]]]:
    """Return the corners that brackets can show, and the others as details, by first step."""
    before = list(accumulate((len(step.rows) for step in code.steps), initial=0))
    brackets: dict[int, CodedCorner] = {}
    counted = defaultdict(list)
    free = 0
    for corner in code.corners:
        first, last = corner.places[0].step, corner.places[-1].step
        if first >= free and corner.places == tuple(places_of(code.steps[first : last + 1], first)):
            brackets[first], free = corner, last + 1
        else:
            numbers = ((before[at] + n - before[first]) % before[-1] for at, n in corner.places)
            counted[first].append(f"corner={'+'.join(_ranges(numbers))}{_options(corner)}")
    return brackets, counted


def _options(corner: CodedCorner) -> str:
    options = [str(corner.brake_zone), str(corner.return_lane)]
    if corner.return_lane == DEFAULT_RETURN_LANE:
        options = options[: corner.brake_zone != DEFAULT_BRAKE_ZONE]
    if corner.flipped:
        options.append("flip")
    if corner.reversed:
        options.append("reversed")
    if corner.comes_from:
        options.append(f"from={corner.comes_from.token}")
    if corner.goes_into:
        options.append(f"into={corner.goes_into.token}")
    return "".join(f":{option}" for option in options)


def _settings(step: CodeStep) -> tuple[str, str]:
    if not step.rows:
        return _USUAL_SETTINGS
    return f"lanes={step.lanes}", f"red={'right' if step.red_right else 'left'}"


def _token(track: Track, step: CodeStep, lines: list[int], corners: list[str]) -> str:
    token, fields = step.way.token, len(step.rows)
    if lines and step.way == track.segment_set.straight():
        token = track.segment_set.straight(Role.START).token
        lines = [] if lines == [fields - 1] else lines
    details = [f"line={after}" for after in lines]
    if step.rows and fields != step.way.face.fields:
        details.append(f"fields={fields}")
    if step.speeds:
        details.append(f"speeds={'/'.join(map(str, step.speeds))}")
    details += [*corners, *_paint(step)]
    return f"{token}{{{' '.join(details)}}}" if details else token


def _paint(step: CodeStep) -> Iterator[str]:
    for row, run in groupby(step.painted, key=lambda painted: painted[1]):
        indices = [index for index, _row in run]
        colours = "/".join("".join(LETTERS[colour] for colour in lane) for lane in row)
        spans = [""] if len(indices) == len(step.rows) else _ranges(indices)
        yield from (f"paint{span}={colours}" for span in spans)


def _ranges(indices: Iterable[int]) -> Iterator[str]:
    """Yield each run of consecutive indices, counted from 1, such as “2-5” or “7”."""
    for _offset, run in groupby(enumerate(indices), key=lambda pair: pair[1] - pair[0]):
        numbers = [index + 1 for _at, index in run]
        yield f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def _terms(terms: Terms) -> Iterator[str]:
    for word, name in TERM_KEYS.items():
        if (value := getattr(terms, name)) != getattr(Terms(), name):
            yield f"{word}={value}"
