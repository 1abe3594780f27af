"""The count of the circuits that so many squares and triangles can make."""

from dataclasses import replace

from trackforge.assist.closing import gap_in
from trackforge.assist.search import MAX_SEARCH_LENGTH, ChainSearch
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.track.edits.laying import new_track
from trackforge.track.faces import Piece, standard_set
from trackforge.track.games import STANDARD_SET_GAME

MAX_COUNTED_SEGMENTS = MAX_SEARCH_LENGTH + 1


def count_circuits(squares: int, triangles: int, progress: Progress = ignore_progress) -> int:
    """Count the legal codes from START, which is one of the squares.

    Mirror images and reversals count separately.
    """
    if min(squares, triangles) < 0:
        raise InputError(_("The numbers of squares and triangles cannot be negative."))
    if squares + triangles > MAX_COUNTED_SEGMENTS:
        raise InputError(
            _("Circuits can be counted for up to {limit} segments in all, not {count}.").format(
                limit=MAX_COUNTED_SEGMENTS, count=squares + triangles
            )
        )
    if not squares:
        return 0
    pieces = Piece(("START",), 1), Piece(("S", "L90"), squares - 1), Piece(("L60",), triangles)
    heap = replace(standard_set(), pieces=pieces)
    start = replace(new_track(STANDARD_SET_GAME), segment_set=heap, boxes=1)
    search = ChainSearch(*gap_in(start), MAX_SEARCH_LENGTH, progress)
    lengths = range(1, search.most + 1)
    return sum(len(batch) for length in lengths for batch in search.chains(length))
