"""The centre lines of roads and chains, as complex points that are measured in edges."""

from collections.abc import Iterable, Sequence

import numpy as np

from trackforge.assist.tiles import TURNS, Ints
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.geometry.point import EDGE_MM, FULL_TURN, XY
from trackforge.geometry.polyline import ComplexPoints, Floats, length
from trackforge.geometry.pose import Pose
from trackforge.track.marks import Leg
from trackforge.track.model import Track

STEP_RADIANS = 2 * np.pi / FULL_TURN
DIRECTIONS = np.exp(1j * STEP_RADIANS * np.arange(FULL_TURN))
"""This holds a step of length 1 for each heading."""
MOVE_LENGTHS = np.where(TURNS, abs(TURNS) * STEP_RADIANS / 2, 1.0)
"""This holds the length of each move's road."""
_MAX_LINE_LENGTH = 10_000


def from_mm(points: Sequence[XY]) -> ComplexPoints:
    line = np.array(points, float).reshape(-1, 2) @ (1, 1j) / EDGE_MM
    if not np.isfinite(line).all() or length(line) > _MAX_LINE_LENGTH:
        raise InputError(_("The line reaches too far beyond the board."))
    return np.asarray(line)


def xy_in_edges(pose: Pose) -> complex:
    return complex(*pose.point.mm) / EDGE_MM


def along_road(turns: Ints, shares: Floats) -> ComplexPoints:
    """Return a row of points for each road, at these shares of it, entering along +x."""
    turns = turns[..., None]
    arcs = 0.5j * np.sign(turns) * (1 - np.exp(1j * STEP_RADIANS * turns * shares))
    return np.asarray(np.where(turns == 0, shares, arcs))


def chain_points(chains: Ints, each: int) -> ComplexPoints:
    """Return so many points to a move along chains that leave the origin along +x.

    The origin itself is left out, and the last point is the chain's end.
    """
    turns = TURNS[chains]
    directions = DIRECTIONS[(turns.cumsum(axis=-1) - turns) % FULL_TURN]
    roads = along_road(TURNS, np.arange(1, each + 1) / each)[chains] * directions[..., None]
    entries = roads[..., -1].cumsum(axis=-1) - roads[..., -1]
    return np.asarray(entries[..., None] + roads).reshape(*chains.shape[:-1], -1)


def road_points(track: Track, legs: Iterable[Leg], each: int) -> ComplexPoints:
    """Return a row for each leg, with so many points along the middle of its road."""
    legs = list(legs)
    entries = [track.entry(leg) for leg in legs]
    local = along_road(np.array([track.way(leg).turn for leg in legs]), np.arange(each) / each)
    places = np.array([xy_in_edges(entry) for entry in entries])
    directions = DIRECTIONS[[entry.heading for entry in entries]]
    return np.asarray(places[:, None] + directions[:, None] * local)


def centre_line(track: Track, legs: Sequence[Leg]) -> list[XY]:
    """Return the middle of the road along consecutive legs, in millimetres."""
    line = np.append(road_points(track, legs, 6), xy_in_edges(track.exit(legs[-1]))) * EDGE_MM
    return [(point.real, point.imag) for point in line.tolist()]
