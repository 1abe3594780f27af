"""The barriers that shut a road which the route does not use."""

from functools import lru_cache

import numpy as np
import shapely

from trackforge.drawing.kerbs import KERB_WIDTH
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.scenery.circuit.palette import OVERALLS, RUBBER
from trackforge.drawing.scenery.light import DEEP_SHADOW, toned
from trackforge.drawing.scenery.outline import centre_line
from trackforge.drawing.scenery.palette import PALETTES, SCARLET, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, circle, lines_in, oblong, points_in
from trackforge.drawing.shapes import Figure, Placed, Polygon
from trackforge.drawing.theme import Theme
from trackforge.geometry.polyline import ComplexPoints, resampled
from trackforge.track.artwork import Landscape
from trackforge.track.ribbon import PlacedRoad, RoadSection, evenly_spaced, paved_areas

_BLOCK_LENGTH, _BLOCK_WIDTH = 10.0, 4.4
_CONE_PITCH = 15.0


def barrier(section: RoadSection, t: float, theme: Theme) -> Placed:
    """Draws a bar across a closed road, for a theme that saves ink."""
    return Placed(striped_bar(section.ribbon.half + 3, theme), section.point(t), section.degrees(t))


@lru_cache(maxsize=16)
def striped_bar(half: float, theme: Theme) -> Figure:
    bar = rectangle(-3.5, -half, 3.5, half)
    stripes = (
        Polygon(((-3.5, y), (3.5, y + 4), (3.5, y + 10), (-3.5, y + 6)), theme.red)
        for y in evenly_spaced(-half, half - 10, 5)
    )
    return Figure((Polygon(bar, theme.paper), *stripes, Polygon(bar, None, theme.ink, 0.7)))


@lru_cache(maxsize=1024)
def wall_across(closed: PlacedRoad, driven: PlacedRoad, shoulder: float) -> Placed:
    """Draws blocks and cones across each mouth of a closed road, along the driven road's edge."""
    sketch = Sketcher(PALETTES[Landscape.PLAIN])
    asphalt = paved_areas(closed._replace(ribbon=closed.ribbon.widened(shoulder + 2)))[0]
    kerb = driven.ribbon.half + shoulder + KERB_WIDTH
    for out, pitch, paint in (4, _BLOCK_LENGTH, _paint_blocks), (13, _CONE_PITCH, _paint_cones):
        edge = centre_line(driven).buffer(kerb + out).exterior
        for mouth in lines_in(shapely.line_merge(edge.intersection(asphalt))):
            if count := round(mouth.length / pitch):
                paint(sketch, resampled(points_in(mouth), count + 1))
    return Placed(sketch.figure())


def _paint_blocks(sketch: Sketcher, joints: ComplexPoints) -> None:
    middles, ways = (joints[1:] + joints[:-1])[:, None] / 2, np.diff(joints)[:, None]
    ways /= _BLOCK_LENGTH
    feet = middles + ways * oblong(0, _BLOCK_LENGTH - 0.5, _BLOCK_WIDTH, 1)
    tops = middles + ways * oblong(0, _BLOCK_LENGTH - 1.6, _BLOCK_WIDTH - 2, 0.6)
    sketch.line(joints + sketch.throw(3), DEEP_SHADOW, _BLOCK_WIDTH)
    for first, colour in enumerate((SCARLET, WHITE)):
        sketch.patches(feet[first::2], toned(colour, -0.22))
        sketch.patches(tops[first::2] + 0.4 * sketch.light, colour)


def _paint_cones(sketch: Sketcher, joints: ComplexPoints) -> None:
    spots = (joints[1:] + joints[:-1])[:, None] / 2
    aside = 1.5j * sketch.light
    sketch.patches(spots + np.array([-aside, aside, sketch.throw(8)]), DEEP_SHADOW)
    sketch.patches(spots + oblong(0, 3.8, 3.8), RUBBER)
    for radius, colour in (1.7, OVERALLS), (1.1, WHITE), (0.6, OVERALLS):
        sketch.patches(spots + radius * circle(10), colour)
