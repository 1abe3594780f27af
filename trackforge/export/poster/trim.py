"""The smoothing of a poster's ground where its sheets end.

The sheets end in steps. The ground is drawn back from them in curves that are as wide as the roads
and panels allow. Lengths are mm at the default edge length.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.export.ground import filled

_BAY_RADII = 150, 110, 80, 55, 30, 10
"""The curves that are tried where the ground turns inwards, widest first."""
_CORNER_RADII = 80, 40, 20, 10
"""The same where it turns outwards."""
_OPENING_RADIUS = 55.0
_STEP_RADIUS = 400.0
"""The steps along the side of an opening are evened out by a curve this wide."""
_ROADSIDE = 25.0
"""So much ground beyond the verges holds the gravel and the pit lane, and is kept if it can be."""
_HAIR = 0.15
_ARC_STEPS = 24
_WAYS = np.exp(1j * np.radians(np.arange(0, 360, 5))).view(float).reshape(-1, 2)


def trimmed(outline: BaseGeometry, paper: BaseGeometry, needed: BaseGeometry) -> BaseGeometry:
    """Returns a smooth part of the outline that lies on the paper, with what is `needed` of it."""
    if outline.difference(paper).area < _HAIR:
        return outline
    ground = outline.intersection(paper)
    for hole in shapely.get_parts(filled(ground).difference(ground).buffer(-_HAIR)):
        ground = ground.difference(_opening(hole, needed))
    corners = shapely.get_parts(shapely.extract_unique_points(paper.simplify(_HAIR)))
    shapely.prepare([ground, paper])
    inwards = shapely.dwithin(ground, corners, _HAIR) & _turn_inwards(corners, paper)
    bays = [_bay(corner, paper, needed) for corner in corners[inwards]]
    ground = ground.difference(shapely.union_all(bays))
    cut = outline.difference(ground.buffer(_HAIR))
    shapely.prepare([cut, needed])
    for radius in _CORNER_RADII:
        tips = shapely.get_parts(ground.difference(_rounded(ground, radius).buffer(_HAIR)))
        spare = shapely.dwithin(cut, tips, 3 * _HAIR) & ~shapely.intersects(needed, tips)
        ground = ground.difference(shapely.union_all(tips[spare]))
    parts = shapely.get_parts(ground.simplify(_HAIR / 3).intersection(paper))
    return shapely.union_all(parts[shapely.intersects(needed, parts) & (shapely.area(parts) > 0)])


def _turn_inwards(corners: np.ndarray, paper: BaseGeometry) -> np.ndarray:
    """Tells which corners have paper on more than half of the way round them."""
    round_each = shapely.buffer(corners, 1, quad_segs=2)
    covered = shapely.area(shapely.intersection(round_each, paper))
    return np.asarray(covered > 0.6 * shapely.area(round_each))


def _opening(hole: BaseGeometry, needed: BaseGeometry) -> BaseGeometry:
    """Widens a hole just enough that rounding its corners uncovers none of it."""
    even = hole.buffer(_STEP_RADIUS, _ARC_STEPS).buffer(-_STEP_RADIUS, _ARC_STEPS)
    wider = even.union(hole).buffer(0.3 * _OPENING_RADIUS, join_style="mitre", mitre_limit=2)
    return _rounded(wider.difference(needed.buffer(_ROADSIDE)), _OPENING_RADIUS)


def _bay(corner: shapely.Point, paper: BaseGeometry, needed: BaseGeometry) -> BaseGeometry:
    """Returns the widest disc through a corner of the paper that keeps clear of what is needed."""
    at, gap = np.array([corner.x, corner.y]), corner.distance(needed)
    ways = _WAYS[~shapely.contains_xy(paper, *(at + _WAYS).T)]
    reach = 2 * (_BAY_RADII[0] + _ROADSIDE)
    near = shapely.clip_by_rect(needed, *(at - reach), *(at + reach)).simplify(
        1, preserve_topology=False
    )
    for radius in _BAY_RADII if len(ways) else ():
        centres = shapely.points(at + radius * ways)
        room = np.nan_to_num(shapely.distance(centres, near), nan=reach)
        if room.max() >= radius + 0.6 * min(gap, _ROADSIDE):
            return shapely.Point(centres[room.argmax()]).buffer(radius + _HAIR, _ARC_STEPS)
    return shapely.Polygon()


def _rounded(shape: BaseGeometry, radius: float) -> BaseGeometry:
    return shape.buffer(-radius, _ARC_STEPS).buffer(radius, _ARC_STEPS)
