"""The run-offs on a route's map."""

from functools import lru_cache

from trackforge.drawing.shapes import (
    Figure,
    Line,
    Placed,
)
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.analysis import as_gp
from trackforge.track.gp.runoff import Runoff
from trackforge.track.ribbon import evenly_spaced


def runoff_lines(analysis: TrackAnalysis) -> list[Placed]:
    runoffs = as_gp(analysis).runoffs
    return [_runoff(runoffs[index]) for index in analysis.lap.corners if index in runoffs]


@lru_cache(maxsize=4096)
def _runoff(runoff: Runoff) -> Placed:
    """Draws a thin line that comes out from under the road's and goes back."""
    loop = (
        runoff.point(f, share, 17)
        for f in range(runoff.fields)
        for share in evenly_spaced(0, 1, 12)
    )
    leaves, rejoins = (
        section.point((section.start + section.end) / 2)
        for section in (runoff.leaves, runoff.rejoins[0])
    )
    return Placed(Figure((Line((leaves, *loop, rejoins), THEME.blue, 12),)))
