"""The choice of the lines in a file that could be the circuit, and of the likeliest."""

import re
from collections import Counter
from dataclasses import dataclass

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.files.outlines.duplicates import centre_line, same_road
from trackforge.files.outlines.joining import with_open_lines_joined
from trackforge.files.outlines.laps import one_lap
from trackforge.files.outlines.lines import SourceLine
from trackforge.geometry.polyline import (
    Floats,
    enclosed_area,
    extent,
    loop_length,
    to_xy,
    without_repeats,
)

MAX_OFFERED = 50
_MAX_TRIED = 150
_CLEAR_RATIO = 3
_MIN_OFFERED_WEIGHT = 1 / 25
"""This is a share of the likeliest line's weight."""
_MAX_NAME_LENGTH = 60
_CIRCUIT_WORDS = re.compile(r"\b(track|circuit|raceway|okruh|trať|trat|dráha|draha)\b")
_OTHER_WORDS = re.compile(r"\b(pits?|pitlane|boxy|boxová|background|pozadí|frame|logo)\b")


@dataclass(frozen=True, eq=False)
class CircuitOutline:
    """One line of a file, cleaned into a single lap and named for the user to choose by."""

    name: str
    points: Floats
    """These are rows of x and y at equal steps in driving order, with y up."""


@dataclass(frozen=True, eq=False)
class FileOutlines:
    """The outlines that a file holds."""

    lines: tuple[CircuitOutline, ...]
    """There is at least one, and the likeliest comes first."""
    clear: bool
    """This is true if the first is so much the likeliest that the user need not be asked."""


def choose(lines: list[SourceLine]) -> FileOutlines:
    lines = [
        SourceLine(
            line.name, without_repeats(line.points), line.likelihood * _name_likelihood(line.name)
        )
        for line in lines
    ]
    lines = [line for line in lines if len(line.points) > 1]
    if not lines:
        raise InputError(_("It holds no line to trace."))
    roads = _roads(_laps(with_open_lines_joined(lines)))
    if not roads:
        raise InputError(_("None of its lines makes a loop."))
    best = _weight(roads[0])
    roads = [road for road in roads if _weight(road) >= _MIN_OFFERED_WEIGHT * best]
    return FileOutlines(
        tuple(map(CircuitOutline, _names(roads), (to_xy(road.points) for road in roads))),
        clear=len(roads) == 1 or best >= _CLEAR_RATIO * _weight(roads[1]),
    )


def _name_likelihood(name: str) -> float:
    words = re.sub(r"[\d_]", " ", name.lower())
    return 0.2 if _OTHER_WORDS.search(words) else 1.5 if _CIRCUIT_WORDS.search(words) else 1


def _weight(lap: SourceLine) -> float:
    return loop_length(lap.points) * lap.likelihood


def _laps(lines: list[SourceLine]) -> list[SourceLine]:
    """Return a lap for each of the largest lines that makes one, the likeliest first."""
    laps = []
    for line in sorted(lines, key=lambda line: -extent(line.points) * line.likelihood)[:_MAX_TRIED]:
        lap = one_lap(line.points)
        if lap is not None:
            # An upright rectangle is nearly always the page's background or frame.
            box = float((lap.real.max() - lap.real.min()) * (lap.imag.max() - lap.imag.min()))
            frame = enclosed_area(lap) > 0.97 * box
            laps.append(SourceLine(line.name, lap, line.likelihood * (0.05 if frame else 1)))
        if len(laps) == MAX_OFFERED:
            break
    return sorted(laps, key=_weight, reverse=True)


def _roads(laps: list[SourceLine]) -> list[SourceLine]:
    """Return one line for all the laps that show the same road."""
    groups: list[list[SourceLine]] = []
    for lap in laps:
        for group in groups:
            # A lawn or a frame that hugs the road is not one of its edges.
            alike = lap.likelihood > group[0].likelihood / 5
            if alike and same_road(group[0].points, lap.points):
                group.append(lap)
                break
        else:
            groups.append([lap])
    return [
        SourceLine(
            next((lap.name for lap in group if lap.name), ""),
            centre_line([lap.points for lap in group]),
            group[0].likelihood,
        )
        for group in groups
    ]


def _names(roads: list[SourceLine]) -> list[str]:
    """Return names that all differ, so that a list of them can be chosen from."""
    names = []
    seen: Counter[str] = Counter()
    for number, road in enumerate(roads, 1):
        name = excerpt(" ".join(road.name.split()), _MAX_NAME_LENGTH)
        name = name or _("Line {number}").format(number=number)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
