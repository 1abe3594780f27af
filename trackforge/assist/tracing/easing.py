"""The least bending of an outline that lets a road one segment wide follow it."""

from typing import NamedTuple

import numpy as np

from trackforge.assist.tracing.cleaning import crossings_of
from trackforge.geometry.polyline import (
    ComplexPoints,
    Floats,
    blurred,
    loop_length,
    loop_shares,
    resampled_loop,
)

_POINTS_TO_AN_EDGE = 3
_ROUNDS = 40
_CLEARANCE = 1.05
_PULL = 0.06
"""Each round goes this share of the way back to the outline."""


class EasedLine(NamedTuple):
    """An outline that has been bent to leave room for the road."""

    line: ComplexPoints
    """This is in edges, at equal steps, and turned like the outline."""
    crossings: Floats
    """Each bridge has a row, with the two shares of the lap at which the line passes it."""


def eased(outline: ComplexPoints, length: float) -> EasedLine:
    """Scale to so many edges, with roads an edge apart, bends round and crossings square."""
    count = round(length * _POINTS_TO_AN_EDGE)
    crossings = (crossings_of(outline) + 0.5) / len(outline)
    wanted = line = resampled_loop(outline - outline.mean(), count) * length / loop_length(outline)
    shares = np.arange(count) / count
    # Near neighbours may be as close as they are on the tightest bend.
    room = np.sin(np.minimum(_apart(shares[:, None], shares) * length, np.pi / 2))
    room *= 1 + (_CLEARANCE - 1) * (room == 1)
    for done in range(_ROUNDS):
        least = room
        for passes in crossings:
            one, other = _apart(passes[:, None], shares) * length
            square = np.hypot(one[:, None], other)
            least = np.minimum(least, np.minimum(square, square.T))
        fitted = wanted * np.vdot(wanted, line).real / np.vdot(wanted, wanted).real
        pull = _PULL * min(1, 3 * (1 - done / _ROUNDS))
        line = line + blurred(_push(line, least), 1.5) + pull * (fitted - line)
        crossings = np.interp(crossings, np.append(shares, 1), loop_shares(line))
        line = resampled_loop(line - line.mean(), count)
        line *= length / loop_length(line)
    return EasedLine(line, crossings)


def _apart(one: Floats, other: Floats) -> Floats:
    return np.asarray(abs((one - other + 0.5) % 1 - 0.5))


def _push(line: ComplexPoints, least: Floats) -> ComplexPoints:
    away = line[:, None] - line
    distance = abs(away) + 1e-9
    lack = np.maximum(least - distance, 0)
    return np.asarray(0.5 * (away * (lack / distance)).sum(axis=1) / (1 + (lack > 0).sum(axis=1)))
