"""People seen from above, each about 3 mm across the shoulders."""

from collections.abc import Sequence

import numpy as np

from trackforge.drawing.scenery.light import SHADOW
from trackforge.drawing.scenery.sketch import Sketcher, circle
from trackforge.geometry.polyline import ComplexPoints

_SHOULDERS = 0.95 * circle(8).real + 1.3j * circle(8).imag
_HEAD = 0.3 + 0.54 * circle(6)


def paint_people(
    sketch: Sketcher,
    spots: ComplexPoints,
    facing: ComplexPoints,
    shirts: Sequence[str],
    heads: Sequence[str],
    *,
    standing: bool = True,
) -> None:
    """Paints a person at each spot, with one shape for all that has the same colour."""
    if standing:
        sketch.patches(spots[:, None] + sketch.throw(1.3) + facing[:, None] * _SHOULDERS, SHADOW)
    for part, colours in (_SHOULDERS, shirts), (_HEAD, heads):
        outlines = spots[:, None] + facing[:, None] * part
        for colour in dict.fromkeys(colours):
            sketch.patches(outlines[np.array(colours) == colour], colour)
