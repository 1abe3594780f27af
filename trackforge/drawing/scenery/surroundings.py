"""What a landscape knows of the whole board, and the tracts into which it divides the ground."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.parcels import Lattice, Parcel, parcel_outline, parcels_near
from trackforge.drawing.scenery.shoreline import Shoreline, ShoreShape, shoreline_round
from trackforge.drawing.scenery.sketch import heading
from trackforge.track.model import Track

MAX_DISTANCE = 1100
"""The ground is bare from about this many mm from every segment, so cost follows the road."""
OVERHANG = 30
"""What is further from the ground has nothing that would show on it."""

_Geometry = TypeVar("_Geometry", bound=BaseGeometry)


class Thoroughfare(NamedTuple):
    """A street, a lane or a footpath."""

    course: shapely.LineString
    width: float
    dead_ends: tuple[bool, bool] = False, False
    """Whether the circuit stops it at its start, and at its end."""


class Tract(NamedTuple):
    """A piece of ground that is drawn and cached by itself, such as a parcel or a city block."""

    parcel: Parcel
    outline: shapely.Polygon
    ways: tuple[Thoroughfare, ...] = ()
    shoreline: Shoreline | None = None

    @property
    def is_parcel(self) -> bool:
        return self.outline == parcel_outline(self.parcel)


class Surroundings:
    """The parcels round a track, and all that stands in the landscape's way."""

    def __init__(
        self,
        track: Track,
        lattice: Lattice,
        ground: BaseGeometry,
        obstacles: Sequence[shapely.Polygon],
    ) -> None:
        self.seed, self.ground = track.artwork.seed, ground
        self.obstacles = [_simplified(each) for each in obstacles]
        """Each holds the true one, with far fewer corners."""
        self._middles = [complex(*segment.centre.mm) for segment in track.segments]
        self._parcels = parcels_near(lattice, self.seed, self._middles, MAX_DISTANCE)
        self._parcel_radius = 0.8 * lattice.length + 3 * lattice.bend
        shapely.prepare(ground)

    def parcels(self) -> list[Parcel]:
        """Returns the parcels that show on the ground."""
        near = self.around(OVERHANG)
        showing = shapely.dwithin(self.ground, [*map(parcel_outline, near)], OVERHANG)
        return list(compress(near, showing))

    def around(self, reach: float) -> list[Parcel]:
        """Returns the parcels within a distance of the ground, and a few more."""
        middles = np.array([parcel.middle for parcel in self._parcels])
        points = np.asarray(shapely.points(middles.real, middles.imag))
        return list(
            compress(
                self._parcels, shapely.dwithin(self.ground, points, reach + self._parcel_radius)
            )
        )

    @cached_property
    def blocked(self) -> BaseGeometry:
        """All the obstacles as one area."""
        return shapely.union_all(self.obstacles)

    def shoreline(self, shape: ShoreShape) -> Shoreline:
        """Returns a shore across the circuit from its first segment, and so from the stands."""
        side = 1j if np.mean(self._middles).imag > self._middles[0].imag else -1j
        skew = heading(chance(self.seed, "sea").uniform(-35, 35))
        return shoreline_round(self.blocked, side * skew, self.seed, shape)


def whole_parcels(surroundings: Surroundings) -> list[Tract]:
    return [Tract(parcel, parcel_outline(parcel)) for parcel in surroundings.parcels()]


def snapped(geometry: _Geometry) -> _Geometry:
    """Rounds and orders a geometry, so that it is equal however the whole plan was traced."""
    return shapely.normalize(shapely.transform(geometry, lambda points: points.round(1)))


@lru_cache(maxsize=8192)
def _simplified(obstacle: shapely.Polygon) -> shapely.Polygon:
    # Simplifying the union instead would let an edit move points all round the circuit.
    return obstacle.simplify(1).buffer(1, join_style="mitre", mitre_limit=1.5)
