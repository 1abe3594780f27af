"""The 100 mm rulers that show whether a printer has scaled the page."""

from functools import cache

from trackforge.base.i18n import _
from trackforge.drawing.shapes import Figure, Line, Placed, Rect, Text
from trackforge.export.blocks import BLACK

RULER_LENGTH = 100
BORDER_BAND = 4.0
"""The room for rulers and labels, in mm, between the paper's margin and the board."""
_GAP = 3.6
"""The distance from the framed area to a ruler's spine. Its ticks point back at the area."""


def rulers(frame: Rect, indent: float = 0.0) -> tuple[Placed, Placed]:
    """Puts one ruler below the frame and one to its right, where a poster is seldom cut."""
    ruler = _ruler(_("{length} mm").format(length=RULER_LENGTH))
    return (
        Placed(ruler, (frame.left + indent, frame.bottom - _GAP)),
        Placed(ruler, (frame.right + _GAP, frame.top - indent - RULER_LENGTH), angle=90),
    )


@cache
def _ruler(caption: str) -> Figure:
    spine = Line(((0, 0), (RULER_LENGTH, 0)), BLACK, 0.2)
    ticks = (
        Line(((x, 0), (x, 1.0 if x % RULER_LENGTH else 2.8)), BLACK, 0.2)
        for x in range(0, RULER_LENGTH + 1, 10)
    )
    return Figure(
        (spine, *ticks, Text((RULER_LENGTH / 2, 2.2), caption, 2.2, BLACK, fit=RULER_LENGTH / 2))
    )
