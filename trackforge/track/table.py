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
_ROUNDING_MM = 1e-4
"""A fit's angle is rounded, which moves far corners by up to this much."""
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


def table_top(fit: TableFit | None) -> shapely.Polygon | None:
    """Return the table's area if the road fits on it, since the board then ends at its edge."""
    return shapely.Polygon(fit.corners) if fit and fit.fits else None


@lru_cache(maxsize=8)
def table_fit(track: Track) -> TableFit | None:
    """Fit the track to its table. Return None if no table is chosen, or nothing lies on it."""
    if track.table_mm is None or not track.segments:
        return None
    hull, (width, height) = _board_hull(track), (side / track.scale for side in track.table_mm)
    angle = fitting_angle(hull, (width, height))
    if angle is None:
        return _centred_on(track, hull, _least_bad_angle(hull, width, height))._replace(fits=False)
    return _centred_on(track, hull, angle)


@lru_cache(maxsize=8)
def table_holding(track: Track, beside: tuple[tuple[XY, ...], ...]) -> TableFit | None:
    """Fit the track to its table, together with as many as possible of the outlines beside it.

    The table slides no further than it must, and turns only if it then holds them all.
    """
    fit = table_fit(track)
    if not (fit and fit.fits and beside and track.table_mm):
        return fit
    turn, size = np.exp(1j * np.radians(fit.degrees)), np.divide(track.table_mm, track.scale)
    parts = [_board_hull(track), *(np.array(outline) @ (1, 1j) for outline in beside)]
    upright = [(part / turn).view(float).reshape(-1, 2) for part in parts]
    # The table holds a part for as long as its centre is between these two points.
    lows = np.array([part.max(axis=0) for part in upright]) - size / 2 - _ROUNDING_MM
    highs = np.array([part.min(axis=0) for part in upright]) + size / 2 + _ROUNDING_MM
    if (lows.max(axis=0) > highs.min(axis=0)).any():
        whole = hull_of(np.concatenate(parts))
        if (angle := fitting_angle(whole, (size[0], size[1]))) is not None:
            return _centred_on(track, whole, angle)
    centre, low, high = (lows[0] + highs[0]) / 2, lows[0], highs[0]
    for index in abs(np.clip(centre, lows, highs) - centre).sum(axis=1).argsort(kind="stable"):
        narrower = np.maximum(low, lows[index]), np.minimum(high, highs[index])
        if (narrower[0] <= narrower[1]).all():
            low, high = narrower
    slide = complex((np.clip(centre, low, high) - centre) @ (1, 1j) * turn)
    return fit._replace(corners=tuple((x + slide.real, y + slide.imag) for x, y in fit.corners))


def _board_hull(track: Track) -> ComplexPoints:
    ground = *(segment.outline_mm for segment in track.segments), *analyse(track).aprons
    return hull_of(np.array([xy for outline in ground for xy in outline]) @ (1, 1j))


def _centred_on(track: Track, hull: ComplexPoints, angle: float) -> TableFit:
    assert track.table_mm
    width, height = (side / track.scale for side in track.table_mm)
    turn = np.exp(1j * angle)
    upright = hull / turn
    low = complex(upright.real.min(), upright.imag.min())
    high = complex(upright.real.max(), upright.imag.max())
    signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
    corners = ((low + high + complex(x * width, y * height)) / 2 * turn for x, y in signs)
    return TableFit(
        True,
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
