"""Bare grass, for a designer who places everything by hand."""

from trackforge.drawing.scenery import textures
from trackforge.drawing.scenery.light import toned
from trackforge.drawing.scenery.palette import STRAW
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.plot import LandscapeArt, Level, Plot
from trackforge.drawing.scenery.terrain import Terrain


def paint(plot: Plot) -> None:
    textures.spread(plot, Level.TEXTURE, textures.grass, plot.spots(66), 0)
    textures.mottle(Terrain(plot), plot.palette.foliage[1], toned(STRAW, 0.4))


ART = LandscapeArt(paint, Lattice(264, 216, 0, stagger=False))
