"""Chance that depends only on a seed and a place, so that scenery is the same wherever it is drawn.

No stream of random numbers runs through a board: an edit would change all that came after it.
"""

from functools import lru_cache
from random import Random

import numpy as np

from trackforge.geometry.polyline import ComplexPoints, Floats

_WAVES = 7


def chance(*keys: int | str) -> Random:
    """Returns random numbers that are the same for the same keys, in any process."""
    return Random(" ".join(map(str, keys)))


def noise(seed: int, name: str, points: ComplexPoints, wavelength: float) -> Floats:
    """Returns a smooth value at each point. Its mean is 0 and its standard deviation is 1."""
    waves, phases = _waves(seed, name)
    turns = (waves[:, None] / wavelength * points.ravel()).real + phases[:, None]
    # Single precision is many times quicker, and ample once the whole turns are taken off.
    angles = (turns - np.rint(turns)).astype(np.float32) * np.float32(2 * np.pi)
    return np.asarray(np.cos(angles).sum(axis=0) * np.sqrt(2 / _WAVES), float).reshape(points.shape)


def drift(seed: int, name: str, points: ComplexPoints, wavelength: float) -> ComplexPoints:
    """Returns a smooth displacement at each point, of about 1 along each axis."""
    across, up = (noise(seed, name + axis, points, wavelength) for axis in "xy")
    return np.asarray(across + 1j * up)


@lru_cache(maxsize=1024)
def _waves(seed: int, name: str) -> tuple[ComplexPoints, Floats]:
    """Picks waves of unrelated lengths and directions, whose sum never repeats."""
    random = chance(seed, name)
    directions = [(wave + random.random()) * np.pi / _WAVES for wave in range(_WAVES)]
    lengths = random.sample(list(np.geomspace(0.62, 1.6, _WAVES)), _WAVES)
    phases = [random.random() for _ in range(_WAVES)]
    return np.exp(1j * np.array(directions)) / lengths, np.array(phases)
