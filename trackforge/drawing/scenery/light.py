"""The one light on a board, which comes from the upper left."""

import cmath
import math
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.theme import blend

TOWARDS_LIGHT = cmath.rect(1, math.radians(135))
"""The direction of the light on the board, as x + iy."""
SHADOW = "#16204048"
DEEP_SHADOW = "#0a10246b"
"""A shadow that has to show on asphalt."""
SHADOW_LENGTH = 0.6
"""How long a shadow is for each mm of height."""

_SUNLIT, _SHADED = "#fff8d8", "#141c38"


@lru_cache(maxsize=4096)
def toned(colour: str, amount: float) -> str:
    """Returns a colour in warm light, up to an amount of 1, or in cool shade, down to -1."""
    return blend(colour, _SUNLIT if amount > 0 else _SHADED, abs(amount))


def translucent(colour: str, opacity: float) -> str:
    return f"{colour}{round(opacity * 255):02x}"


def face_tone(colour: str, facing: complex, light: complex = TOWARDS_LIGHT) -> str:
    """Returns the colour of a slope that falls away in the direction `facing`."""
    lit = math.cos(cmath.phase(facing) - cmath.phase(light))
    return toned(colour, round(lit * (0.2 if lit > 0 else 0.3), 2))


def shadow_of(
    footprint: BaseGeometry, height: float, light: complex = TOWARDS_LIGHT
) -> BaseGeometry:
    """Returns the ground that an upright body shades, with the ground that it stands on."""
    throw = -light * SHADOW_LENGTH * height
    shift = np.array([throw.real, throw.imag])
    points, ring = shapely.get_coordinates(
        shapely.get_rings(shapely.get_parts(footprint)), return_index=True
    )
    edges = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
    swept = shapely.linestrings(np.concatenate([edges, edges + shift], axis=1))
    walls = np.asarray(shapely.convex_hull(swept))
    return shapely.union_all([footprint, *walls[shapely.area(walls) > 1e-6]])
