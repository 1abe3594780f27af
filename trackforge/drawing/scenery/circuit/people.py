"""People seen from above, each about 3 mm across the shoulders."""

from collections.abc import Sequence

import numpy as np

from trackforge.drawing.scenery.light import SHADOW
from trackforge.drawing.scenery.sketch import Sketcher, circle, mirrored
from trackforge.geometry.polyline import ComplexPoints

_SHOULDERS = mirrored([0.2 + 0.5j, 0.55 + 1.25j, -0.5 + 1.25j, -0.9 + 0.5j])
_HEAD = 0.3 + 0.66 * circle(6)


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
