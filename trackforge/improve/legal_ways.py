"""A board's ways round, each from the start lines that make it legal."""

from collections.abc import Iterator
from typing import NamedTuple

from trackforge.improve.diagnosis import spread
from trackforge.improve.edit import Edit
from trackforge.improve.games import GAME_IMPROVERS
from trackforge.track.checks import errors
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.ways_round import WayRound

_MAX_OTHER_LINES = 3


class LegalStart(NamedTuple):
    """A board on a legal route, with the move of the start line that it took, if any."""

    track: Track
    move: Edit | None


def legal_starts(way: WayRound) -> Iterator[LegalStart]:
    """Yield the way from its own start line, and from a few others, wherever it is legal."""
    lap = way.analysis.lap
    if way.valid:
        yield LegalStart(lap.track, None)
    for move in spread(GAME_IMPROVERS[lap.track.game].line_moves(lap), _MAX_OTHER_LINES):
        if (track := move.apply(lap.track)) and not errors(analyse(track)):
            yield LegalStart(track, move)
