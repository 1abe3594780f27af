"""One tract while its landscape is being drawn."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from functools import cached_property
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.chance import chance, noise
from trackforge.drawing.scenery.kinds import KINDS, footprint
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.scenery.parcels import Lattice
from trackforge.drawing.scenery.sketch import (
    Sketcher,
    circle,
    heading,
    points_in,
    polygon_of,
    polygons_in,
)
from trackforge.drawing.scenery.surroundings import Surroundings, Tract, whole_parcels
from trackforge.drawing.shapes import Figure, Placed
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.artwork import Landscape, SceneryKind

NEIGHBOURHOOD = 60
"""Nothing that a parcel draws reaches further than this many mm beyond it."""

_Use = TypeVar("_Use")


class Level(IntEnum):
    """The order of painting. Every parcel's share of a level is painted before the next level."""

    GROUND = auto()
    TEXTURE = auto()
    PATCHES = auto()
    SHORE = auto()
    FIELDS = auto()
    WATER = auto()
    SURF = auto()
    PATHS = auto()
    BUILT = auto()


class Clearing(NamedTuple):
    """One piece of a parcel's free ground, and the largest circle that it holds."""

    area: BaseGeometry
    centre: complex
    radius: float


class Plot:
    """A tract, the obstacles near it, and all that has been put on it so far."""

    def __init__(
        self, tract: Tract, landscape: Landscape, obstacles: Sequence[shapely.Polygon]
    ) -> None:
        self.tract, self.landscape, self.obstacles = tract, landscape, obstacles
        self.parcel, self.outline = tract.parcel, tract.outline
        self.palette = PALETTES[landscape]
        corner = (round(side / 20) for side in self.outline.bounds[:2])
        self.random = chance(self.parcel.seed, *corner)
        shapely.prepare(self.outline)
        self._turn = self.parcel.column + 3 * self.parcel.row + self.parcel.seed
        self.objects: list[SceneryObject] = []
        self._taken: list[BaseGeometry] = []
        self._sketches: dict[tuple[Level, int], Sketcher] = {}
        self._stamps: list[tuple[tuple[Level, int], Placed]] = []

    @cached_property
    def blocked(self) -> BaseGeometry:
        """The obstacles within `NEIGHBOURHOOD` of the tract, as one area."""
        is_close = shapely.dwithin(self.outline, self.obstacles, NEIGHBOURHOOD)
        blocked = shapely.union_all(list(compress(self.obstacles, is_close)))
        shapely.prepare(blocked)
        return blocked

    def on(self, level: Level, order: int = 0) -> Sketcher:
        """Returns the sketch of a level. A higher order lies on top within the level."""
        return self._sketches.setdefault((level, order), Sketcher(self.palette))

    def stamp(
        self, level: Level, figure: Figure, at: complex, degrees: float = 0, scale: float = 1
    ) -> None:
        """Paints a figure that many parcels share, under the level's sketches."""
        self._stamps.append(((level, -1), Placed(figure, _rounded(at), round(degrees), scale)))

    def surfaces(self) -> list[tuple[tuple[Level, int], Placed]]:
        """Returns all but the objects, each with its level and order."""
        drawn = (
            (key, Placed(each.figure())) for key, each in self._sketches.items() if each.shapes
        )
        return [*self._stamps, *drawn]

    def noise(self, name: str, points: ComplexPoints, wavelength: float) -> Floats:
        return noise(self.parcel.seed, name, points, wavelength)

    def use(self, uses: Sequence[Sequence[_Use]]) -> _Use:
        """Picks from one of the groups. They take turns, so any few neighbours have them all.

        So do the members of a group, unless this is one of the several blocks of a parcel.
        """
        lap, turn = divmod(self._turn, len(uses))
        if self.tract.is_parcel:
            return uses[turn][(lap + self.parcel.row) % len(uses[turn])]
        return self.random.choice(uses[turn])

    def takes_turn(self, count: int) -> bool:
        """Tells whether this is the one parcel in so many that has some rare thing."""
        return self._turn % count == 0

    def clearings(self, margin: float, within: BaseGeometry | None = None) -> Iterator[Clearing]:
        """Yields the pieces of the free ground, or of a part of it, largest first."""
        room = (self.outline if within is None else within).difference(self.blocked)
        room = room.difference(self.taken())
        pieces = polygons_in(room.simplify(0.4).buffer(-margin, quad_segs=3))
        for area in sorted(pieces, key=lambda piece: -piece.area):
            centre, edge = points_in(shapely.maximum_inscribed_circle(area, 2)).tolist()
            shapely.prepare(area)
            yield Clearing(area, centre, abs(edge - centre))

    def hems_in(self, clearing: Clearing) -> bool:
        """Tells whether the circuit runs on opposite sides of a clearing, as in an infield."""
        rays = clearing.centre + circle(12)[:, None] * (clearing.radius + np.arange(6, 60, 8))
        stopped = np.asarray(inside(self.blocked, rays).any(axis=1))
        return bool((stopped[:6] & stopped[6:]).any())

    def is_amid_circuit(self, clearing: Clearing) -> bool:
        """Tells whether a clearing lies within the circuit's bounds, where no frame can cut it."""
        middle = polygon_of(clearing.centre + 0.8 * clearing.radius * circle(4))
        return bool(shapely.GeometryCollection(self.obstacles).envelope.contains(middle))

    def spots(self, spacing: float, jitter: float = 0.36) -> ComplexPoints:
        """Returns points all over the free ground, about evenly spaced and in no order."""
        left, bottom, right, top = (round(side / spacing) for side in self.outline.bounds)
        rows = np.arange(bottom, top + 1)[:, None]
        cells = (np.arange(left - 1, right + 1) + rows % 2 / 2 + 1j * rows).ravel()
        shifts = self.dice.uniform(-jitter, jitter, 2 * len(cells)).view(complex)
        points = self.dice.permutation(spacing * (cells + shifts))
        points = points[inside(self.outline, points)]
        return points[~inside(self.blocked, points)]

    @cached_property
    def dice(self) -> np.random.RandomState:
        """Random numbers by the array. NumPy never changes this generator's stream."""
        return np.random.RandomState(self.random.getrandbits(32))

    def reserve(self, area: BaseGeometry) -> None:
        """Keeps later objects off an area."""
        self._taken.append(area)

    def taken(self) -> BaseGeometry:
        """Returns all the ground that is placed on or reserved."""
        return shapely.union_all(self._taken)

    def is_free(self, area: BaseGeometry) -> bool:
        return not (self.blocked.intersects(area) or shapely.intersects(self._taken, area).any())

    def distances_to_taken(self, points: ComplexPoints) -> Floats:
        """Returns how far each point is from all that is placed or reserved."""
        if not self._taken:
            return np.full(points.shape, np.inf)
        taken = shapely.GeometryCollection(self._taken)
        return np.asarray(shapely.distance(taken, shapely.points(points.real, points.imag)))

    def place(
        self,
        kind: SceneryKind,
        at: complex,
        degrees: float = 0,
        scale: float = 1,
        variant: int | None = None,
        within: BaseGeometry | None = None,
    ) -> bool:
        """Adds an object if it has ground to itself, in the parcel or in the given area."""
        thing = self._object(kind, at, degrees, scale, variant)
        area = self.outline if within is None else within
        if not shapely.contains_xy(area, *thing.at) or not self.is_free(shapely.Point(thing.at)):
            return False
        ground = footprint(thing, self.landscape)
        fits = area.contains(ground) and self.is_free(ground)
        if fits:
            self.objects.append(thing)
            self.reserve(ground)
        return fits

    def put(
        self,
        kind: SceneryKind,
        at: complex,
        degrees: float = 0,
        scale: float = 1,
        variant: int | None = None,
    ) -> bool:
        """Adds an object that may overlap others, as trees do, if it is clear of the obstacles."""
        thing = self._object(kind, at, degrees, scale, variant)
        fits = not self.blocked.intersects(footprint(thing, self.landscape))
        if fits:
            self.objects.append(thing)
        return fits

    def _object(
        self, kind: SceneryKind, at: complex, degrees: float, scale: float, variant: int | None
    ) -> SceneryObject:
        art = KINDS[kind]
        variant = self.random.randrange(art.variants) if variant is None else variant
        size = round(float(art.size * scale), 1)
        return SceneryObject(kind, _rounded(at), round(degrees) % 360, size, variant)


Use = Callable[[Plot, Clearing], None]
"""It draws what a clearing is used for, such as a lake or a campsite."""


class LandscapeArt(NamedTuple):
    """How one landscape is drawn."""

    paint: Callable[[Plot], None]
    lattice: Lattice
    divide: Callable[[Surroundings], list[Tract]] = whole_parcels
    reach: float = NEIGHBOURHOOD
    """A parcel is told of the obstacles within this many mm, and no others can change it."""


def inside(area: BaseGeometry, points: ComplexPoints) -> NDArray[np.bool_]:
    return np.asarray(shapely.contains_xy(area, points.real, points.imag))


def rows_in(clearing: Clearing, degrees: float, along: float, across: float) -> ComplexPoints:
    """Returns the points of a turned grid about a clearing's centre that lie in the clearing."""
    reach = np.abs(points_in(clearing.area) - clearing.centre).max()
    xs, ys = (step * np.arange(-(reach // step), reach // step + 1) for step in (along, across))
    points = clearing.centre + (xs + 1j * ys[:, None]).ravel() * heading(degrees)
    return np.asarray(points[inside(clearing.area, points)])


def _rounded(at: complex) -> XY:
    return round(float(at.real), 1), round(float(at.imag), 1)
