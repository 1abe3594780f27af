"""A landscape over a whole board, gathered from its tracts."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.base.progress import Progress
from trackforge.drawing.scenery.landscapes import LANDSCAPES
from trackforge.drawing.scenery.light import TOWARDS_LIGHT
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.scenery.surroundings import OVERHANG, Surroundings, Tract
from trackforge.drawing.shapes import Placed
from trackforge.track.artwork import Landscape
from trackforge.track.model import Track


class Country(NamedTuple):
    """The surfaces of a landscape and the objects on them, each from the bottom up."""

    surfaces: list[Placed]
    objects: list[SceneryObject]


def draw_country(
    track: Track, ground: BaseGeometry, obstacles: Sequence[shapely.Polygon], progress: Progress
) -> Country:
    """Draws the tracts that show on the ground. Each is cached by the obstacles near it."""
    landscape = track.artwork.landscape
    art = LANDSCAPES[landscape]
    progress(0, 1)
    surroundings = Surroundings(track, art.lattice, ground, obstacles)
    tracts, index = (
        art.divide(surroundings) if track.segments else [],
        shapely.STRtree(surroundings.obstacles),
    )
    surfaces, objects = [], []
    for done, tract in enumerate(tracts):
        progress(done, len(tracts))
        found = index.query(tract.outline.convex_hull, "dwithin", art.reach)
        drawn, standing = _draw_tract(tract, landscape, frozenset(index.geometries[found]))
        surfaces += drawn
        objects += standing
    if objects:
        centres = shapely.points([each.at for each in objects])
        showing = shapely.dwithin(ground, centres, OVERHANG)
        objects = list(compress(objects, showing))
    surfaces.sort(key=lambda each: each[0])
    return Country([item for _level, item in surfaces], sorted(objects, key=_height_order))


@lru_cache(maxsize=2048)
def _draw_tract(
    tract: Tract, landscape: Landscape, obstacles: frozenset[shapely.Polygon]
) -> tuple[list[tuple[tuple[Level, int], Placed]], list[SceneryObject]]:
    # A set's order differs from run to run, and rounding in a union would follow it.
    plot = Plot(tract, landscape, sorted(obstacles, key=lambda each: each.wkb))
    LANDSCAPES[landscape].paint(plot)
    return plot.surfaces(), plot.objects


def _height_order(thing: SceneryObject) -> float:
    """Puts larger objects on top, and those nearer the light, whose shadows fall on the others."""
    return (complex(*thing.at) / TOWARDS_LIGHT).real + 2 * thing.size
