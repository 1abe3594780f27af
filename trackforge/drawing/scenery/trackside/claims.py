"""The ground that is already taken, as the trackside is laid out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.kinds import KINDS, footprint
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.trackside.path import RoadPath
from trackforge.track.artwork import Landscape, SceneryKind

_CELL = 180.0
_OVERHANG = 5.0
"""So much of an object's shadow may fall beyond the edge of the ground."""


class Claims:
    """The areas that nothing later may cover, and the objects that have found room so far."""

    def __init__(self, ground: BaseGeometry, landscape: Landscape) -> None:
        self.landscape = landscape
        self.objects: list[SceneryObject] = []
        self._ground = ground.buffer(_OVERHANG, quad_segs=2)
        shapely.prepare(self._ground)
        self._taken: dict[tuple[int, int], list[BaseGeometry]] = defaultdict(list)

    def take(self, *areas: BaseGeometry) -> None:
        for area in areas:
            for cell in _cells(area):
                self._taken[cell].append(area)

    def is_free(self, area: BaseGeometry) -> bool:
        near = [other for cell in _cells(area) for other in self._taken.get(cell, ())]
        return self._ground.contains(area) and not (near and shapely.intersects(area, near).any())

    def fits(self, thing: SceneryObject) -> bool:
        return self.is_free(footprint(thing, self.landscape))

    def add(self, things: Iterable[SceneryObject]) -> None:
        for thing in things:
            self.objects.append(thing)
            self.take(footprint(thing, self.landscape))

    def add_first(self, choices: Iterable[SceneryObject]) -> SceneryObject | None:
        """Adds the first of these objects that has room, if any has."""
        if thing := next(filter(self.fits, choices), None):
            self.add([thing])
        return thing


def beside(
    path: RoadPath,
    distance: float,
    offset: float,
    kind: SceneryKind,
    variant: int = 0,
    *,
    scale: float = 1,
    turn: float = 0,
) -> SceneryObject:
    """Returns an object that faces the road, or is turned from that by `turn` degrees."""
    at = path.point(distance, offset)
    angle = (path.facing(distance, 1 if offset > 0 else -1) + turn + 180) % 360 - 180
    place = round(at.real, 2), round(at.imag, 2)
    return SceneryObject(
        kind, place, angle, KINDS[kind].size * scale, variant % KINDS[kind].variants
    )


def _cells(area: BaseGeometry) -> Iterator[tuple[int, int]]:
    if area.is_empty:
        return iter(())
    left, bottom, right, top = (math.floor(edge / _CELL) for edge in area.bounds)
    return product(range(left, right + 1), range(bottom, top + 1))
