"""Small pieces in rows, so that one cut of the scissors serves two neighbours."""

from collections.abc import Sequence

from trackforge.base.units import Size
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Line, Placed, Transform
from trackforge.drawing.theme import Theme
from trackforge.geometry.point import XY

KitPiece = tuple[Placed, ...]
"""The artwork of one small piece, centred on the origin."""


def piece_grid(label: str, rows: Sequence[Sequence[KitPiece]], size: Size) -> Cutout:
    """Joins rows of equal length, from the top down, in one cut-out."""
    width, height = size
    right, bottom = width * len(rows[0]), -height * len(rows)
    items = (
        item
        for down, row in enumerate(rows)
        for across, piece in enumerate(row)
        for item in Transform(((across + 0.5) * width, -(down + 0.5) * height)).map_items(piece)
    )
    cuts = (
        *(((0, -down * height), (right, -down * height)) for down in range(1, len(rows))),
        *(((across * width, 0), (across * width, bottom)) for across in range(1, len(rows[0]))),
    )
    return Cutout(label, rectangle(0, bottom, right, 0), tuple(items), cuts)


def piece_grids(label: str, pieces: Sequence[KitPiece], size: Size, room: Size) -> list[Cutout]:
    """Joins pieces in grids that fit the room.

    Rows come out even if they can, and an odd one stands alone.
    """
    most, deep = (max(int(space / side), 1) for space, side in zip(room, size, strict=True))
    abreast = next((n for n in range(most, most // 2, -1) if len(pieces) % n == 0), most)
    rows = [pieces[at : at + abreast] for at in range(0, len(pieces), abreast)]
    full = [row for row in rows if len(row) == abreast]
    grids = [full[at : at + deep] for at in range(0, len(full), deep)]
    grids += ([row] for row in rows[len(full) :])
    return [piece_grid(label, each, size) for each in grids]


def fold_line(start: XY, end: XY, theme: Theme) -> Line:
    return Line((start, end), theme.ink, 0.2, (0.9, 0.7))
