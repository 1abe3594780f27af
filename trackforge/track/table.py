"""The test of whether a board fits a table, at any angle at all."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.base.units import Size
from trackforge.geometry.point import STEP_DEGREES, XY
from trackforge.geometry.polyline import ComplexPoints
from trackforge.track.games import analyse
from trackforge.track.model import Track

_SLACK_MM = 1e-6  # a board of exactly the table's size fits
_HALF_DEGREES = np.radians(np.arange(0, 180, 0.5))
_STEPS = np.radians(np.array([0, 3, 1, 5, 2, 4]) * STEP_DEGREES)


class TableFit(NamedTuple):
    """The position of the table under a board, so that it fits or comes as near as it can."""

    fits: bool
    degrees: float
    """Of the table's first side, anticlockwise from the x axis."""
    size_ratio: float
    """How many times too large the board is at that angle; under 1 if it has room to spare."""
    corners: tuple[XY, ...]
    """The table's, at the default edge length like the board."""
    board_size_mm: Size
    """The board's true size along the table's first side and along its second."""


@lru_cache(maxsize=8)
def table_fit(track: Track) -> TableFit | None:
    """Fit the track to its table. Return None if no table is chosen, or nothing lies on it."""
    if track.table_mm is None or not track.segments:
        return None
    ground = *(segment.outline_mm for segment in track.segments), *analyse(track).aprons
    hull = hull_of(np.array([xy for outline in ground for xy in outline]) @ (1, 1j))
    width, height = (side / track.scale for side in track.table_mm)
    angle = fitting_angle(hull, (width, height))
    turn = np.exp(1j * (_least_bad_angle(hull, width, height) if angle is None else angle))
    upright = hull / turn
    low = complex(upright.real.min(), upright.imag.min())
    high = complex(upright.real.max(), upright.imag.max())
    signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
    corners = ((low + high + complex(x * width, y * height)) / 2 * turn for x, y in signs)
    return TableFit(
        angle is not None,
        round(float(np.angle(turn, deg=True)), 6) % 180,
        max((high - low).real / width, (high - low).imag / height),
        tuple((float(corner.real), float(corner.imag)) for corner in corners),
        ((high - low).real * track.scale, (high - low).imag * track.scale),
    )


def hull_of(points: ComplexPoints) -> ComplexPoints:
    hull = shapely.convex_hull(shapely.linestrings(points.real, points.imag))
    return np.asarray(shapely.get_coordinates(hull)[:-1] @ (1, 1j))


def fitting_angle(hull: ComplexPoints, table: Size) -> float | None:
    """Return an angle in radians for the table's first side: a multiple of 30° if one will do.

    Two vertices that are further apart than a side is long rule out an arc of angles, so the board
    fits exactly when those arcs leave a gap.
    """
    chords = (hull[:, None] - hull)[np.triu_indices(len(hull), 1)]
    chords = np.concatenate([chords, chords * 1j])
    ratios = np.repeat(np.add(table, _SLACK_MM), len(chords) // 2) / abs(chords)
    middles, reaches = np.angle(chords[ratios < 1]), np.arccos(ratios[ratios < 1])
    begins = (middles - reaches) % math.pi
    for step in _STEPS:
        if not ((step - begins) % math.pi < 2 * reaches).any():
            return float(step)
    order = begins.argsort()
    ends = (begins + 2 * reaches)[order]
    covered = np.maximum.accumulate(np.concatenate([[ends.max() - math.pi], ends[:-1]]))
    gaps = begins[order] - covered
    widest = gaps.argmax()
    return float(covered[widest] + gaps[widest] / 2) if gaps[widest] > 0 else None


def _least_bad_angle(hull: ComplexPoints, width: float, height: float) -> float:
    turned = hull[:, None] * np.exp(-1j * _HALF_DEGREES)
    excess = np.maximum(np.ptp(turned.real, axis=0) / width, np.ptp(turned.imag, axis=0) / height)
    return float(_HALF_DEGREES[excess.round(6).argmin()])
