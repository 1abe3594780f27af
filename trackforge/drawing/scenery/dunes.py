"""Ridges of sand. A few are drawn with care, and stamped wherever one has room to be whole."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.light import TOWARDS_LIGHT, translucent
from trackforge.drawing.scenery.palette import Palette
from trackforge.drawing.scenery.plot import Level, Plot, inside
from trackforge.drawing.scenery.sketch import (
    Sketcher,
    convex_hull,
    degrees_of,
    heading,
    points_in,
    polygon_of,
)
from trackforge.drawing.scenery.surroundings import OVERHANG
from trackforge.drawing.shapes import Figure
from trackforge.drawing.theme import blend
from trackforge.geometry.polyline import ComplexPoints, Floats

DOWNWIND = -TOWARDS_LIGHT * heading(-12)
"""The wind blows about from the light, so that the steep side of every dune is in shade."""
LIGHT, GOLD, SHADE = "#fdebbd", "#e8a24c", "#9a5230"

_ALONG, _ACROSS = 68, 215
"""The spacing of the dunes along the wind and across it."""
_SLIDES = np.array([0, 50, -50])
"""A dune tries these places along its own line before it shrinks."""
_SPINE = np.linspace(-90j, 90j, 7)
"""The sand must have some height all along a dune, which so keeps out of a riverbed."""
_VARIANTS = 9


class _Dune(NamedTuple):
    figure: Figure
    outline: ComplexPoints


def scatter(plot: Plot, height: Callable[[Plot, ComplexPoints], Floats]) -> None:
    """Stamps dunes on the free ground, each as large as its room and a height from 0 to 1 allow."""
    places, bounds = _places(plot), plot.outline.buffer(OVERHANG, quad_segs=1)
    in_the_way = shapely.STRtree([*plot.obstacles, plot.taken().buffer(8, quad_segs=1)])
    sizes = height(plot, places) ** 0.5 * (1.05 + 0.3 * plot.noise("dunes", places, 420)).clip(
        0, 1.5
    )
    for at, largest in zip(places, sizes, strict=True):
        dune = _dune(plot.palette, plot.random.randrange(_VARIANTS))
        turn = DOWNWIND * heading(plot.random.uniform(-9, 9))
        scales = np.arange(largest, 0.4, -0.2).round(2).tolist()
        for scale, middle in product(scales, at + 1j * turn * _SLIDES):
            ground = polygon_of(middle + scale * turn * dune.outline)
            is_free = bounds.contains(ground) and not in_the_way.query(ground, "intersects").size
            if is_free and height(plot, middle + scale * turn * _SPINE).all():
                plot.stamp(Level.SHORE, dune.figure, middle, degrees_of(turn), scale)
                break


def _places(plot: Plot) -> ComplexPoints:
    """Returns a parcel's share of staggered rows that run on into its neighbours."""
    corners = points_in(plot.outline) / DOWNWIND
    rows, columns = (
        range(int(side.min() // step) - 1, int(side.max() // step) + 2)
        for side, step in ((corners.real, _ALONG), (corners.imag, _ACROSS))
    )
    cells = [complex(_ALONG * x, _ACROSS * (y + x % 2 / 2)) for x, y in product(rows, columns)]
    places = DOWNWIND * np.array(cells)
    places += DOWNWIND * (
        7 * plot.noise("drift", places, 260) + 14j * plot.noise("veer", places, 90)
    )
    return np.asarray(places[inside(plot.outline, places)])


@cache
def _dune(palette: Palette, variant: int) -> _Dune:
    """Draws a long ridge of crescents that have joined. The wind blows along the x axis."""
    random, sketch, lobes = chance("dune", variant), Sketcher(palette), (2, 3, 2, 3, 4)[variant % 5]
    along = np.linspace(0, 1, 17 + 12 * lobes)
    across, taper = 2 * along - 1, np.sin(np.pi * along).clip(0)
    arch = np.sin(np.pi * lobes * (along + random.uniform(-0.1, 0.1) * taper))
    swell = 0.75 * arch**2 + 0.35 * taper
    crest = 1j * (66 + 18 * lobes) * across + 18 - 12 * taper**0.7 - 26 / lobes * swell
    crest += random.uniform(-12, 12) * across + 1.3 * np.sin(9 * across + variant) * taper
    back = -(24 + 10 * swell) * taper**0.6 + 16j * across * taper**0.6
    lee = (10 + 13 * swell) * taper**0.8
    sand = blend(GOLD, palette.ground, 0.4)

    def band(reach: ComplexPoints | Floats, colour: str) -> None:
        sketch.polygon(np.append(crest, (crest + reach)[::-1]), colour)

    for share in 1.5, 1.25:
        band(share * lee, translucent(SHADE, 0.07))
    for share in 1.3, 1.15:
        band(share * back, translucent(SHADE, 0.045))
    for share in np.linspace(1, 0.15, 7):
        band(share * back, translucent(LIGHT, 0.15))
    for depth in np.linspace(0, 1, 9):
        band((1 - 0.85 * depth) * lee, blend(sand, SHADE, 0.26 + 0.38 * depth))
    for share in np.linspace(0.14, 0.95, 8):
        ripple = crest + share * back + 0.5 * np.sin(38 * along + random.uniform(0, 6))
        dashes = tuple(round(random.uniform(*span)) for span in ((9, 26), (3, 9)) * 2)
        sketch.line(ripple[3:-3], translucent(SHADE, 0.2), 0.4, dashes)
    band(-1.1 * taper, LIGHT)
    return _Dune(sketch.figure(), convex_hull(np.append(crest + 0.7 * back, crest + lee)))
