"""The places on a GP route where the start line may go."""

from functools import lru_cache
from typing import NamedTuple

from trackforge.course.gp.course import GRID_FIELDS
from trackforge.track.lap import Lap
from trackforge.track.marks import Field, StartLine

MIN_FIELDS_TO_CORNER = 13
"""The fewest fields between the start line and the first corner (G5)."""


class StartLinePosition(NamedTuple):
    """One legal place for the start line."""

    line: StartLine
    clear_grid: bool
    """Whether the grid behind it stays out of every corner too."""
    fields_away: int
    """From the present line, whichever way is shorter."""


@lru_cache(maxsize=4)
def legal_line_positions(lap: Lap) -> list[StartLinePosition]:
    """List the legal places on a closed lap, from the present line backwards."""
    if not lap.closed:
        return []
    cornered = {field for index in lap.corners for field in lap.track.corners[index].fields}
    clear = [field not in cornered for field in lap.fields]

    def clear_run(first: int, count: int) -> bool:
        return all(clear[(first + step) % len(clear)] for step in range(count))

    return [
        StartLinePosition(
            line_after(field),
            clear_run(-back - GRID_FIELDS, GRID_FIELDS),
            min(back, len(clear) - back),
        )
        for back, field in enumerate(lap.behind_line)
        if clear_run(-back, MIN_FIELDS_TO_CORNER)
    ]


def line_after(field: Field) -> StartLine:
    return StartLine(field.leg, field.place + field.leg.forward)
