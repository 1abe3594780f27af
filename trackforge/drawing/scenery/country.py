"""A landscape over a whole board, gathered from its parcels."""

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
from trackforge.drawing.scenery.parcels import Parcel, parcel_outline, parcels_near
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.shapes import Placed
from trackforge.track.artwork import Landscape
from trackforge.track.model import Track

MAX_DISTANCE = 1100
"""The ground is bare from about this many mm from every segment, so cost follows the road."""

_OVERHANG = 30
"""A parcel that is further from the ground has nothing that would show on it."""


class Country(NamedTuple):
    """The surfaces of a landscape and the objects on them, each from the bottom up."""

    surfaces: list[Placed]
    objects: list[SceneryObject]


def draw_country(
    track: Track, ground: BaseGeometry, obstacles: Sequence[shapely.Polygon], progress: Progress
) -> Country:
    """Draws the parcels that show on the ground. Each is cached by the obstacles near it."""
    landscape = track.artwork.landscape
    art, index = LANDSCAPES[landscape], shapely.STRtree(obstacles)
    middles = (complex(*segment.centre.mm) for segment in track.segments)
    shapely.prepare(ground)
    surfaces, objects = [], []
    parcels = parcels_near(art.lattice, track.artwork.seed, middles, MAX_DISTANCE)
    for done, parcel in enumerate(parcels):
        progress(done, len(parcels))
        outline = parcel_outline(parcel)
        if shapely.dwithin(ground, outline, _OVERHANG):
            found = index.query(outline.convex_hull, "dwithin", art.reach)
            near = frozenset(obstacles[at] for at in found)
            drawn, standing = _draw_parcel(parcel, landscape, near)
            surfaces += drawn
            objects += standing
    if objects:
        centres = shapely.points([each.at for each in objects])
        showing = shapely.dwithin(ground, centres, _OVERHANG)
        objects = list(compress(objects, showing))
    surfaces.sort(key=lambda each: each[0])
    return Country([item for _level, item in surfaces], sorted(objects, key=_height_order))


@lru_cache(maxsize=1024)
def _draw_parcel(
    parcel: Parcel, landscape: Landscape, obstacles: frozenset[shapely.Polygon]
) -> tuple[list[tuple[tuple[Level, int], Placed]], list[SceneryObject]]:
    # A set's order differs from run to run, and rounding in a union would follow it.
    plot = Plot(parcel, landscape, sorted(obstacles, key=lambda each: each.wkb))
    LANDSCAPES[landscape].paint(plot)
    return plot.surfaces(), plot.objects


def _height_order(thing: SceneryObject) -> float:
    """Puts larger objects on top, and those nearer the light, whose shadows fall on the others."""
    return (complex(*thing.at) / TOWARDS_LIGHT).real + 2 * thing.size
