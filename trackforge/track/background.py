"""The fitting of a background picture to a board."""

import cmath
import math
from collections.abc import Sequence

from trackforge.geometry.point import XY
from trackforge.track.artwork import Background


def fit_background(background: Background, corners: Sequence[XY]) -> tuple[XY, float]:
    """Return the picture's centre and width on a board that has these corners."""
    xs, ys = zip(*corners, strict=True)
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    turn, aspect = cmath.rect(1, math.radians(background.degrees)), background.picture.aspect
    upright = [(complex(*corner) - middle) / turn for corner in corners]
    half = max(max(abs(each.real), abs(each.imag) / aspect) for each in upright)
    x = middle.real + background.shift[0] / 100 * (max(xs) - min(xs))
    y = middle.imag + background.shift[1] / 100 * (max(ys) - min(ys))
    return (x, y), 2 * half * background.zoom / 100
