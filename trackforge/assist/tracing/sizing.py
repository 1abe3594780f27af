"""The limits on the size of a traced circuit."""

import math
from typing import NamedTuple

import numpy as np

from trackforge.assist.constraints import PieceSupply
from trackforge.assist.road_lines import MOVE_LENGTHS
from trackforge.assist.tracing.cleaning import crossings_of
from trackforge.assist.tracing.easing import eased
from trackforge.geometry.polyline import ComplexPoints, Floats, blurred, loop_steps
from trackforge.track.games import game_of
from trackforge.track.model import Track
from trackforge.track.table import hull_of

MAX_SIZE = 100
DEFAULT_SIZE = 40
MIN_LAP_LENGTH = 6.0
"""An outline is never tried at fewer edges than this."""
_LOST_TO_A_RADIAN = 0.22
"""Bends are shorter than straights, so a lap that turns more is shorter by about so many edges."""
_TABLE_COVER = 1.1
"""No circuit with an infield manages this many segments to a square edge of table."""


class SizeLimits(NamedTuple):
    """The range of sizes that tracing can be asked for, in segments."""

    minimum: int
    default: int
    maximum: int


def size_limits(like: Track) -> SizeLimits:
    """Return the sizes that make sense with the game, box and table of `like`.

    With a table the default is the maximum, so that the table alone limits the circuit.
    """
    least, most = _min_size(like), MAX_SIZE
    if like.boxes:
        most = min(most, like.boxes * sum(piece.count for piece in like.segment_set.pieces))
    if like.table_mm:
        most = min(most, int(math.prod(like.table_mm) / like.edge_mm**2 * _TABLE_COVER))
    most = max(most, least)
    return SizeLimits(least, most if like.table_mm else min(most, DEFAULT_SIZE), most)


def _min_size(like: Track) -> int:
    """Count the segments of an oval whose straights can hold the start."""
    return 2 * (1 + game_of(like).straights_round_the_start(like)[0]) + 4


def longest_lap(outline: ComplexPoints, like: Track, supply: PieceSupply, size: int) -> float:
    """Return the most edges of road that the size, box and table are likely to allow."""
    bridges = len(crossings_of(outline))
    ahead = loop_steps(blurred(eased(outline, 0.85 * size).line, 1))
    turning = abs(np.angle(np.roll(ahead, 1) / ahead)).sum()
    longest = size + bridges - _LOST_TO_A_RADIAN * turning
    if like.boxes:
        longest = min(longest, 1 + 2 * bridges + _most_road(supply, size))
    length = longest = max(longest, MIN_LAP_LENGTH)
    if like.table_mm:
        table = np.divide(like.table_mm, like.edge_mm)
        for _round in range(3):  # easing changes the shape, and more so as it shrinks
            length *= _spare_room(eased(outline, length).line, table)
            length = max(min(length, longest), MIN_LAP_LENGTH)
    return float(length)


def _most_road(supply: PieceSupply, size: int) -> float:
    chain: list[int] = []
    for move in sorted(supply.moves.tolist(), key=lambda move: -MOVE_LENGTHS[move]):
        while len(chain) < size and supply.allows(np.array([[*chain, move]]))[0]:
            chain.append(move)
    return float(MOVE_LENGTHS[chain].sum())


def _spare_room(line: ComplexPoints, table: Floats) -> float:
    """Return how many times larger the line could be, with its road still on the table."""
    turned = hull_of(line)[:, None] * np.exp(1j * np.radians(np.arange(180)))
    spans = np.ptp(turned.real, axis=0), np.ptp(turned.imag, axis=0)
    return float(np.minimum((table[0] - 1) / spans[0], (table[1] - 1) / spans[1]).max())
