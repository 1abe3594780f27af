"""The division of an endless plane into parcels, which are drawn and cached one by one.

Parcels lie in rows, like bricks. The whole lattice is then bent by smooth noise and turned.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.drawing.scenery.chance import chance, drift
from trackforge.drawing.scenery.sketch import heading, polygon_of
from trackforge.drawing.shapes import Rect
from trackforge.geometry.polyline import ComplexPoints, Floats

GRID_STEP = 6
"""Terrain is sampled this many mm apart. Parcels meet on the grid, so that their contours join."""

_BEND_WAVELENGTH = 620


class Lattice(NamedTuple):
    """The size and the regularity of a landscape's parcels, in mm."""

    length: int
    depth: int
    """It is a multiple of `GRID_STEP`."""
    bend: float
    """How far a border usually strays from a straight line."""
    stagger: bool
    """Whether each pair of rows is cut in places of its own, so that few borders cross."""


class Parcel(NamedTuple):
    """One cell of a lattice."""

    lattice: Lattice
    seed: int
    column: int
    row: int

    @property
    def box(self) -> Rect:
        """Its sides, before the lattice is bent and turned."""
        left, right = (_cut(self._replace(column=self.column + side)) for side in (0, 1))
        return Rect(left, self.row * self.lattice.depth, right, (self.row + 1) * self.lattice.depth)

    @property
    def middle(self) -> complex:
        """About where it lies on the board."""
        lattice, shift = self.lattice, self.lattice.stagger * (self.row // 2 % 2) / 2
        unturned = complex(
            (self.column + shift + 0.5) * lattice.length, (self.row + 0.5) * lattice.depth
        )
        return unturned * heading(self.degrees)

    @property
    def degrees(self) -> float:
        """The direction of the rows."""
        return _degrees(self.seed)

    def on_board(self, points: ComplexPoints) -> ComplexPoints:
        if self.lattice.bend:
            points = points + self.lattice.bend * drift(self.seed, "bend", points, _BEND_WAVELENGTH)
        return points * heading(self.degrees)

    def off_board(self, points: ComplexPoints) -> ComplexPoints:
        """Undoes `on_board`, to within about 1 mm."""
        straight = points * heading(-self.degrees)
        for _ in range(3 * bool(self.lattice.bend)):
            straight = straight + (points - self.on_board(straight)) * heading(-self.degrees)
        return straight

    def borders(self) -> list[ComplexPoints]:
        """Returns the bottom, right, top and left borders, which run anticlockwise."""
        return _borders(self)

    def grid(self, step: int = GRID_STEP, margin: int = 0) -> tuple[Floats, Floats]:
        """Returns the multiples of a step that span the box, with `margin` more at each end."""
        left, bottom, right, top = self.box
        across, up = (
            step * np.arange(low // step - margin, math.ceil(high / step) + margin + 1.0)
            for low, high in ((left, right), (bottom, top))
        )
        return across, up


@lru_cache(maxsize=8192)
def parcel_outline(parcel: Parcel) -> shapely.Polygon:
    return polygon_of(np.concatenate([border[:-1] for border in parcel.borders()]))


def parcels_near(
    lattice: Lattice, seed: int, points: Iterable[complex], reach: float
) -> list[Parcel]:
    """Returns the parcels within about `reach` of any of the points, row by row."""
    back = heading(-_degrees(seed))
    homes = {
        (int(at.imag // lattice.depth), int(at.real // lattice.length))
        for at in (point * back for point in points)
    }
    rows, columns = (math.ceil(reach / side) for side in (lattice.depth, lattice.length))
    found = {
        (row + up, column + across)
        for row, column in homes
        for up in range(-rows, rows + 1)
        for across in range(-columns, columns + 1)
    }
    return [Parcel(lattice, seed, column, row) for row, column in sorted(found)]


@lru_cache(maxsize=8192)
def _borders(parcel: Parcel) -> list[ComplexPoints]:
    corners = [complex(*corner) for corner in parcel.box.corners]
    sides = []
    for start, end in pairwise([*corners, corners[0]]):
        steps = round(abs(end - start) / GRID_STEP) if parcel.lattice.bend else 1
        sides.append(start + (end - start) / steps * np.arange(steps + 1, dtype=complex))
    return np.split(parcel.on_board(np.concatenate(sides)), np.cumsum([*map(len, sides[:3])]))


@lru_cache(maxsize=64)
def _degrees(seed: int) -> float:
    random = chance(seed, "rows")
    return random.uniform(12, 33) * random.choice((1, -1))


@lru_cache(maxsize=8192)
def _cut(parcel: Parcel) -> int:
    """Returns where a parcel begins along its row."""
    lattice = parcel.lattice
    pair = parcel.row // 2 if lattice.stagger else 0
    shift = chance(parcel.seed, "cut", parcel.column, pair).uniform(-0.16, 0.16) + pair % 2 / 2
    return GRID_STEP * round((parcel.column + shift) * lattice.length / GRID_STEP)
