"""Tablelands of rock, which rise in tiers of cliffs from a slope of scree."""

import numpy as np

from trackforge.drawing.scenery.light import TOWARDS_LIGHT, toned, translucent
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.scenery.terrain import Terrain
from trackforge.geometry.polyline import ComplexPoints, Floats, length

_TIERS = (30, 12, "#dba472"), (68, 11, "#e6b988"), (135, 13, "#efcfa2")
"""For each cliff: how far in it stands, how wide its face usually is, and the colour of its top."""
_FACES = "#5c3030", "#753b30", "#8f4833", "#a95737", "#c0693e", "#d47f49"
"""From the shade to the full light. Even the last is darker than any top."""
_SCREE = "#b57a52", "#c88f60", "#dca873"
_SHADE = "#46202c55"


def tableland(plot: Plot, terrain: Terrain, rise: Floats) -> None:
    """Draws the rock where a field, which is about the distance in from its foot, is positive."""
    palette, slabs = plot.palette, terrain.noise("slabs", (120, 16), (37, 5))
    for value in -5, 2:
        terrain.fill(Level.FIELDS, 0, rise, value, translucent(palette.stone, 0.24))
    for tier, (value, width, top) in enumerate(_TIERS):
        order, rims = 1 + 4 * tier, terrain.lines(rise, value)
        for rim in rims:
            height = (1 + 0.42 * plot.noise(f"height {tier}", rim, 210)).clip(0.3, 1.3)
            is_butte = rim[0] == rim[-1]
            widths = (width * height).clip(max=length(rim) / 14 if is_butte else np.inf)
            _cliff(plot, rim, widths, order)
        terrain.fill(Level.FIELDS, order + 2, rise, value, top)
        for rim in rims:
            plot.on(Level.FIELDS, order + 3).line(rim, toned(top, 0.4), 0.7)
        ledge = np.minimum(rise - value - 4, slabs + 9 * (tier - 1))
        terrain.fill(Level.FIELDS, order + 3, ledge, 0, translucent(palette.stone, 0.16))


def _cliff(plot: Plot, rim: ComplexPoints, widths: Floats, order: int) -> None:
    """Draws the facets below a rim, each lit for the way that it faces, and their scree."""
    kept = np.append(np.abs(np.diff(rim)) > 1.5, True) | (np.arange(len(rim)) == 0)
    rim = rim[kept]
    fall = -1j * np.exp(1j * np.angle(np.gradient(rim))) * widths[kept]
    buttress = plot.noise("buttress", rim, 17)
    foot = rim + fall * (1 + 0.2 * buttress)
    lit = np.cos(np.angle(-1j * np.diff(rim + foot) / TOWARDS_LIGHT))
    lit += plot.dice.uniform(-0.25, 0.35, len(lit))
    below, sketch = plot.on(Level.FIELDS, order), plot.on(Level.FIELDS, order + 1)
    # Scree fans out furthest from the gullies between the buttresses.
    scree = _strip(rim, rim + fall * (1.55 - 0.16 * buttress))
    for tone, colour in enumerate(_SCREE):
        below.patches(scree[np.digitize(lit, (-0.3, 0.5)) == tone], colour)
    shadows = _strip(foot, foot + sketch.throw(1.9) * widths[kept])
    sketch.patches(shadows[(np.diff(foot) / TOWARDS_LIGHT).imag < 0], _SHADE)
    facets, tones = _strip(rim, foot), np.rint((lit + 1) * 2.4).clip(0, 5)
    for tone, colour in enumerate(_FACES):
        sketch.patches(facets[tones == tone], colour, colour, 0.25)
    sketch.polygon(np.append(foot, (0.55 * foot + 0.45 * rim)[::-1]), translucent(_FACES[0], 0.2))
    gullies = np.stack([rim + 0.07j * fall, foot, rim - 0.07j * fall], axis=1)
    sketch.patches(gullies[buttress < -0.5], translucent(_FACES[0], 0.7))


def _strip(upper: ComplexPoints, lower: ComplexPoints) -> ComplexPoints:
    """Returns the quadrilaterals between two lines."""
    return np.stack([upper[:-1], lower[:-1], lower[1:], upper[1:]], axis=1)
