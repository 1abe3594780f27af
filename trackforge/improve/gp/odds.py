"""The exact difficulty of a GP corner, and the penalty limit that suits a distance."""

from functools import cache
from math import ceil, sqrt
from statistics import fmean

from trackforge.base.gp.house_rules import MAX_DICE
from trackforge.base.house_rules import DIE_FACES
from trackforge.course.gp.course import GpCorner
from trackforge.engine.gp.dice import corner_odds

_POINTS_PER_FIELD = 0.012
"""At this rate the usual limit of 5 puts out one car in ten, over two laps of 100 fields."""
_SPREAD = 1.65


@cache
def corner_risk(length: int, brake_zone: int) -> float:
    """Return the chance that a plain throw overshoots, over all distances and numbers of dice.

    A crash counts twice as much as a stop in the brake zone.
    """
    corner = GpCorner(0, length - 1, brake_zone, 0)
    throws = (
        corner_odds(corner, distance, dice)
        for distance in range(1, MAX_DICE * DIE_FACES + 1)
        for dice in range(1, MAX_DICE + 1)
    )
    return fmean(odds.brake + 2 * odds.crash for odds in throws)


def suitable_limit(distance: int) -> int:
    """Return the limit that about nine cars in ten stay under, if points fall at random."""
    mean = _POINTS_PER_FIELD * distance
    return ceil(mean + _SPREAD * sqrt(mean))
