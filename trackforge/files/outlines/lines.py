"""The lines that a file gives, and the limits on their number and size."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, format_number
from trackforge.geometry.polyline import ComplexPoints

MAX_POINTS = 500_000
MAX_LINES = 20_000
AREA_LIKELIHOOD = 0.5
"""An area is more often a lake or a lawn than a road."""
_MAX_COORDINATE = 1e12


class SourceLine(NamedTuple):
    """One line of a file, with y up, and what the file says about it."""

    name: str
    """This is empty where the file gives none."""
    points: ComplexPoints
    likelihood: float = 1
    """This is above 1 where the file marks it as a race track, and below for anything else."""


def require_few_points(count: int) -> None:
    if count > MAX_POINTS:
        message = _("It has more than the limit of {most} points.")
        raise InputError(message.format(most=format_number(MAX_POINTS, ",")))


def require_few_lines(count: int) -> None:
    if count > MAX_LINES:
        message = _("It has more than the limit of {most} lines and shapes.")
        raise InputError(message.format(most=format_number(MAX_LINES, ",")))


def from_xy(pairs: ArrayLike) -> ComplexPoints:
    """Make points of pairs, leaving out those that are no place, as with a missing number."""
    xy = np.asarray(pairs, dtype=float).reshape(-1, 2)
    xy = xy[(np.abs(xy) < _MAX_COORDINATE).all(axis=1)]
    return np.asarray(xy[:, 0] + 1j * xy[:, 1], dtype=complex)
