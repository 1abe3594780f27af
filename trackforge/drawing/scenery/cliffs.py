"""Tablelands of rock, which rise in tiers of cliffs from a slope of scree."""

import numpy as np

from trackforge.drawing.scenery.light import TOWARDS_LIGHT, toned, translucent
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.scenery.terrain import Terrain
from trackforge.geometry.polyline import ComplexPoints, Floats

_TIERS = (17, 7, "#c98556"), (36, 8, "#d6996a"), (64, 6, "#dfa878"), (125, 8, "#e9c096")
"""For each cliff: how far in it stands, how wide its face is, and the colour of its top."""
_FACES = "#6e3a30", "#874532", "#a3553a", "#bf6c44", "#dc8f58", "#efae72"
"""From the shade to the full light."""
_SHADE = "#46202c55"


def tableland(plot: Plot, terrain: Terrain, rise: Floats) -> None:
    """Draws the rock where a field, which is about the distance in from its foot, is positive."""
    palette = plot.palette
    for value in -5, 2:
        terrain.fill(Level.FIELDS, 0, rise, value, translucent(palette.stone, 0.24))
    for tier, (value, width, top) in enumerate(_TIERS):
        order, rims = 1 + 4 * tier, terrain.lines(rise, value)
        for rim in rims:
            _cliff(plot, rim, width, order)
        terrain.fill(Level.FIELDS, order + 2, rise, value, top)
        for rim in rims:
            plot.on(Level.FIELDS, order + 3).line(rim, toned(top, 0.4), 0.7)
        terrain.fill(Level.FIELDS, order + 3, rise, value + 6, translucent(toned(top, 0.5), 0.16))


def _cliff(plot: Plot, rim: ComplexPoints, width: float, order: int) -> None:
    """Draws the facets below a rim, each lit for the way that it faces, and their shadow."""
    rim = rim[np.append(np.abs(np.diff(rim)) > 1.5, True) | (np.arange(len(rim)) == 0)]
    outwards = -1j * np.exp(1j * np.angle(np.gradient(rim)))
    foot = rim + outwards * width * (1 + 0.22 * plot.noise("buttress", rim, 17))
    facets = np.stack([rim[:-1], foot[:-1], foot[1:], rim[1:]], axis=1)
    lit = np.cos(np.angle(-1j * np.diff(rim + foot) / TOWARDS_LIGHT))
    sketch = plot.on(Level.FIELDS, order + 1)
    fallen = foot + sketch.throw(2.4 * width)
    shadows = np.stack([foot[:-1], fallen[:-1], fallen[1:], foot[1:]], axis=1)
    plot.on(Level.FIELDS, order).patches(shadows[(np.diff(foot) / TOWARDS_LIGHT).imag < 0], _SHADE)
    tones = np.rint((lit + 1) * 2.3 + plot.dice.uniform(-0.4, 0.8, len(lit))).clip(0, 5)
    for tone, colour in enumerate(_FACES):
        sketch.patches(facets[tones == tone], colour, colour, 0.25)
    sketch.line((rim + foot) / 2, translucent(_FACES[0], 0.3), 0.5)
