"""The table of the kinds of scenery, and the drawing of one object of any kind."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.base.i18n import N_
from trackforge.drawing.scenery import plants
from trackforge.drawing.scenery.circuit import pits, posts, stands
from trackforge.drawing.scenery.light import TOWARDS_LIGHT
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.scenery.site import shape_outline
from trackforge.drawing.scenery.sketch import Sketcher, convex_hull, heading, polygon_of
from trackforge.drawing.shapes import Figure, Placed
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.artwork import Landscape, SceneryKind

_LIGHT_STEP = 30
"""An object is lit for the nearest multiple of this many degrees, so that few figures serve all."""


class KindArt(NamedTuple):
    """How one kind of scenery is drawn."""

    name: str
    """What the editor calls it, before translation."""
    paint: Callable[[Sketcher, int], None]
    """It draws a variant about the origin and along the x axis, with its shadow."""
    size: float
    """The length in mm at which it is drawn, which is also its usual size."""
    variants: int = 1


KINDS = {
    SceneryKind.TREE: KindArt(N_("Tree"), plants.tree, 32, 24),
    SceneryKind.GRANDSTAND: KindArt(N_("Grandstand"), stands.grandstand, 84, 8),
    SceneryKind.CURVED_STAND: KindArt(N_("Curved grandstand"), stands.curved_stand, 84, 4),
    SceneryKind.SPECTATORS: KindArt(N_("Spectators"), stands.spectators, 40, 6),
    SceneryKind.GARAGES: KindArt(N_("Garages"), pits.garages, 89, 4),
    SceneryKind.CONTROL_TOWER: KindArt(N_("Control tower"), pits.control_tower, 34, 1),
    SceneryKind.TEAM_LORRY: KindArt(N_("Team lorry"), pits.team_lorry, 60, 8),
    SceneryKind.HELIPAD: KindArt(N_("Helipad"), pits.helipad, 40, 3),
    SceneryKind.START_GANTRY: KindArt(N_("Start lights"), posts.start_gantry, 28, 1),
    SceneryKind.MARSHAL_POST: KindArt(N_("Marshals’ post"), posts.marshal_post, 19, 3),
    SceneryKind.BRAKING_BOARD: KindArt(N_("Braking board"), posts.braking_board, 9, 3),
    SceneryKind.RECOVERY_CRANE: KindArt(N_("Recovery crane"), posts.recovery_crane, 26, 1),
}


def draw_object(thing: SceneryObject, landscape: Landscape) -> Placed:
    art = KINDS[thing.kind]
    lit_at = round(thing.angle / _LIGHT_STEP) * _LIGHT_STEP % 360
    figure = _figure(thing.kind, thing.variant % art.variants, lit_at, landscape)
    return Placed(figure, thing.at, thing.angle, thing.size / art.size)


def footprint(thing: SceneryObject, landscape: Landscape) -> shapely.Polygon:
    """Returns the convex outline of an object and its shadow."""
    item = draw_object(thing, landscape)
    return polygon_of(_hull(item.figure) * (item.scale * heading(item.angle)) + complex(*item.at))


@lru_cache(maxsize=4096)
def _figure(kind: SceneryKind, variant: int, degrees: int, landscape: Landscape) -> Figure:
    sketch = Sketcher(PALETTES[landscape], TOWARDS_LIGHT / heading(degrees))
    KINDS[kind].paint(sketch, variant)
    return sketch.figure()


@lru_cache(maxsize=4096)
def _hull(figure: Figure) -> ComplexPoints:
    points = [point for shape in figure.shapes for point in shape_outline(shape)]
    return convex_hull(np.array(points) @ (1, 1j))
