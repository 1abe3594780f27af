"""What a print shop needs round a board: crop marks, fold marks, check rulers and a note."""

from collections.abc import Iterator, Sequence

from trackforge.drawing.shapes import Figure, Line, Placed, Rect, Shape, Text
from trackforge.export.blocks import BLACK
from trackforge.export.rulers import BORDER_BAND, RULER_LENGTH, rulers
from trackforge.geometry.point import XY

MARKS_LAYER = "printers-marks"
_GAP, _LENGTH = 1.0, 4.0
"""A mark begins this far beyond the bleed, and is this long."""
_PEN = 0.15
_FOLD_DASH = (0.8, 0.8)


def marks_reach(bleed: float) -> float:
    """Returns how far from the trim the marks, rulers and note reach."""
    return bleed + _GAP + _LENGTH + BORDER_BAND


def printers_marks(
    trim: Rect, bleed: float, note: str, folds: tuple[Sequence[float], Sequence[float]] = ((), ())
) -> tuple[Placed, ...]:
    """Draws all of them outside the bleed. The folds are given by their x, and by their y."""
    inner, outer = trim.grown(bleed + _GAP), trim.grown(bleed + _GAP + _LENGTH)

    def in_line_with(xs: Sequence[float], ys: Sequence[float]) -> Iterator[tuple[XY, XY]]:
        for x in xs:
            yield (x, inner.bottom), (x, outer.bottom)
            yield (x, inner.top), (x, outer.top)
        for y in ys:
            yield (inner.left, y), (outer.left, y)
            yield (inner.right, y), (outer.right, y)

    crops = in_line_with((trim.left, trim.right), (trim.bottom, trim.top))
    at = outer.left, outer.top + BORDER_BAND / 2
    marks: tuple[Shape, ...] = (
        *(Line(ends, BLACK, _PEN) for ends in crops),
        *(Line(ends, BLACK, _PEN, _FOLD_DASH) for ends in in_line_with(*folds)),
        Text(at, note, 2.6, BLACK, anchor="start", fit=outer.width),
    )
    has_room = min(outer.width, outer.height) >= RULER_LENGTH
    return Placed(Figure(marks)), *(rulers(outer) if has_room else ())
