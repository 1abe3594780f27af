"""The runs of consecutive bends in one direction, each of which is driven as one corner."""

from collections.abc import Container, Sequence
from itertools import groupby


def bend_runs(turns: Sequence[int], *, closed: bool, alone: Container[int] = ()) -> list[list[int]]:
    """Return the indices of each run of bends in one direction, in driving order.

    A turn is positive to the left, negative to the right and 0 on a straight. On a closed lap, a
    run may go on from the last segment to the first, and it then comes last. The bends whose
    indices are in `alone` join no others.
    """
    sides = [
        ((turn > 0) - (turn < 0), index if index in alone else None)
        for index, turn in enumerate(turns)
    ]
    order = list(range(len(sides)))
    if closed:
        first = next((index for index in order if sides[index] != sides[index - 1]), 0)
        order = order[first:] + order[:first]
    return [list(run) for (side, _alone), run in groupby(order, sides.__getitem__) if side]
