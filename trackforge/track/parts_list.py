"""The parts list: which piece goes where, and which side up."""

from trackforge.base.i18n import _
from trackforge.track.box import PieceUse, allocate_pieces
from trackforge.track.games import analyse
from trackforge.track.model import Track


def parts_list(track: Track) -> list[PieceUse]:
    """List each segment's piece, in driving order and then those off the route."""
    parts = {part.segment: part for part in allocate_pieces(track).parts}
    return [parts[segment] for segment in analyse(track).segment_numbers]


def _describe(part: PieceUse) -> str:
    if part.piece is None:
        return _("{face}: no piece is left for it").format(face=part.face)
    return _("Piece {sides}, with {side} up").format(
        sides=" / ".join(part.piece.sides), side=part.side
    )


def parts_lines(track: Track) -> list[str]:
    return [f"{number}. {_describe(part)}" for number, part in enumerate(parts_list(track), 1)]
