"""How many circuits a heap of squares and triangles can make."""

from dataclasses import replace

from trackforge.assist.closing import gap_in
from trackforge.assist.search import LONGEST_SEARCH, Search
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, unwatched
from trackforge.track.edits.laying import new_track
from trackforge.track.faces import Piece, standard_set
from trackforge.track.games import Game

MOST_COUNTED = LONGEST_SEARCH + 1


def count_circuits(squares: int, triangles: int, progress: Progress = unwatched) -> int:
    """Legal codes from START, which is one of the squares. Mirrors and reversals count apart."""
    if min(squares, triangles) < 0:
        raise InputError(_("The numbers of squares and triangles cannot be negative."))
    if squares + triangles > MOST_COUNTED:
        raise InputError(
            _("Circuits can be counted for up to {limit} segments in all, not {count}.").format(
                limit=MOST_COUNTED, count=squares + triangles
            )
        )
    if not squares:
        return 0
    pieces = Piece(("START",), 1), Piece(("S", "L90"), squares - 1), Piece(("L60",), triangles)
    heap = replace(standard_set(), pieces=pieces)
    start = replace(new_track(Game.FORMULE), segment_set=heap, boxes=1)
    search = Search(*gap_in(start), LONGEST_SEARCH, progress)
    lengths = range(1, search.most + 1)
    return sum(len(batch) for length in lengths for batch in search.chains(length))
