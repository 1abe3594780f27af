"""The table of the kinds of scenery, and the drawing of one object of any kind."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.base.i18n import N_
from trackforge.drawing.scenery import animals, boats, buildings, leisure, plants, rocks, vehicles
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
    SceneryKind.CONIFER: KindArt(N_("Conifer"), plants.conifer, 24, 6),
    SceneryKind.PALM: KindArt(N_("Palm"), plants.palm, 26, 6),
    SceneryKind.BUSH: KindArt(N_("Bush"), plants.bush, 10, 12),
    SceneryKind.CACTUS: KindArt(N_("Cactus"), plants.cactus, 12, 4),
    SceneryKind.ROCK: KindArt(N_("Boulder"), rocks.rock, 12, 8),
    SceneryKind.HOUSE: KindArt(N_("House"), buildings.house, 36, 12),
    SceneryKind.ADOBE_HOUSE: KindArt(N_("Adobe house"), buildings.adobe_house, 28, 8),
    SceneryKind.BARN: KindArt(N_("Barn"), buildings.barn, 50, 3),
    SceneryKind.MANOR: KindArt(N_("Manor"), buildings.manor, 90, 2),
    SceneryKind.CHURCH: KindArt(N_("Church"), buildings.church, 68, 2),
    SceneryKind.LIGHTHOUSE: KindArt(N_("Lighthouse"), buildings.lighthouse, 26),
    SceneryKind.SOLAR_PANELS: KindArt(N_("Solar panels"), buildings.solar_panels, 30),
    SceneryKind.TENT: KindArt(N_("Tent"), leisure.tent, 14, 12),
    SceneryKind.NOMAD_TENT: KindArt(N_("Desert tent"), leisure.nomad_tent, 30, 6),
    SceneryKind.PARASOL: KindArt(N_("Parasol"), leisure.parasol, 9, 6),
    SceneryKind.FOUNTAIN: KindArt(N_("Fountain"), leisure.fountain, 22),
    SceneryKind.SWIMMING_POOL: KindArt(N_("Swimming pool"), leisure.swimming_pool, 28, 2),
    SceneryKind.TENNIS_COURT: KindArt(N_("Tennis court"), leisure.tennis_court, 56, 2),
    SceneryKind.FOOTBALL_PITCH: KindArt(N_("Football pitch"), leisure.football_pitch, 120, 3),
    SceneryKind.CAR: KindArt(N_("Parked car"), vehicles.car, 16, 9),
    SceneryKind.BUS: KindArt(N_("Bus"), vehicles.bus, 38, 4),
    SceneryKind.CARAVAN: KindArt(N_("Caravan"), vehicles.caravan, 22, 4),
    SceneryKind.TRACTOR: KindArt(N_("Tractor"), vehicles.tractor, 14, 3),
    SceneryKind.AEROPLANE: KindArt(N_("Aeroplane"), vehicles.aeroplane, 42, 3),
    SceneryKind.BALLOON: KindArt(N_("Hot-air balloon"), vehicles.balloon, 36, 3),
    SceneryKind.ROWING_BOAT: KindArt(N_("Rowing boat"), boats.rowing_boat, 12, 4),
    SceneryKind.SAILING_BOAT: KindArt(N_("Sailing boat"), boats.sailing_boat, 24, 4),
    SceneryKind.YACHT: KindArt(N_("Yacht"), boats.yacht, 34, 6),
    SceneryKind.SHEEP: KindArt(N_("Sheep"), animals.sheep, 6, 3),
    SceneryKind.CAMEL: KindArt(N_("Camel"), animals.camel, 12, 3),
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
    points = chain.from_iterable(map(shape_outline, figure.shapes))
    return convex_hull(np.fromiter(chain.from_iterable(points), float).view(complex))
