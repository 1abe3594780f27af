"""The search for ground on a board where an object covers nothing, and nothing covers it."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.builder import LayerName
from trackforge.drawing.extent import board_ground, shown_roads
from trackforge.drawing.scenery.kinds import footprint
from trackforge.drawing.scenery.outline import OBJECT_MARGIN, Ground
from trackforge.drawing.scenery.site import designers_prints, obstacles, outlines_in
from trackforge.drawing.scenery.trackside.plan import plan_trackside
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.edits.artwork import BoardMotion

_SCALES = 1, 0.85, 0.7, 0.55, 0.4, 0.3, 0.2
_REACH, _STEPS = 700.0, 70
"""The search looks this far along each axis, at so many places."""
_SHRINKING_COST = 2000.0
"""Places are ranked by their distance in mm. Shrinking to nothing would count as this much more."""
_OVERHANG_COST = 150.0
"""The same for lying beyond the smooth outline, to which a poster is trimmed."""
_COVERING_COST = 4.0
"""The same for each mm of the side of a square as large as the scenery that is covered."""
_ROUNDING = 1.5


class FreeGround:
    """The part of a board's present rectangle that no road, label or object takes."""

    def __init__(self, analysis: TrackAnalysis, scenery: Sequence[shapely.Polygon] = ()) -> None:
        """The footprints in `scenery` are spared where that costs little."""
        roads = shown_roads(analysis)
        self._room = board_ground(analysis).buffer(-OBJECT_MARGIN - _ROUNDING, join_style="mitre")
        self._outline = board_ground(analysis, Ground.OUTLINE)
        objects = outlines_in(roads, LayerName.DECORATIONS)
        self._taken = shapely.STRtree([*obstacles(analysis, roads), *objects])
        self._scenery = shapely.STRtree(scenery)

    def motion_to(
        self,
        outlines: Sequence[shapely.Polygon],
        near: XY,
        within: Rect | None = None,
        least_scale: float = 0,
    ) -> BoardMotion | None:
        """Finds the move, and any shrinking, that takes some outlines to the best free place."""
        room = self._room.intersection(shapely.box(*within)) if within else self._room
        if not room.area:
            return None
        shapely.prepare([room, self._outline])
        pivot = complex(*Rect(*shapely.total_bounds(outlines)).centre)
        rings = [shapely.get_coordinates(each).view(complex).ravel() - pivot for each in outlines]
        centres = _places_in(room, near)
        best, least = None, np.inf
        for scale in _SCALES:
            if scale < least_scale or (1 - scale) * _SHRINKING_COST >= least:
                break
            free, costs = self._costs([ring * scale for ring in rings], centres, room)
            costs += abs(free - complex(*near)) + (1 - scale) * _SHRINKING_COST
            if len(free) and costs.min() < least:
                least = costs.min()
                best = BoardMotion(scale, complex(free[costs.argmin()]) - pivot * scale)
        return best

    def _costs(
        self, rings: list[ComplexPoints], centres: ComplexPoints, room: BaseGeometry
    ) -> tuple[ComplexPoints, Floats]:
        """Returns the centres at which all the rings are free, and the harm that they do there."""
        costs = np.zeros(len(centres))
        for ring in rings:
            points = centres[:, None] + ring
            areas = np.asarray(shapely.polygons(np.stack([points.real, points.imag], axis=-1)))
            is_free = shapely.contains(room, areas)
            is_free[self._taken.query(areas, "intersects")[0]] = False
            centres, areas, costs = centres[is_free], areas[is_free], costs[is_free]
            places, covered = self._scenery.query(areas, "intersects")
            hidden = np.bincount(
                places, shapely.area(self._scenery.geometries[covered]), len(areas)
            )
            overhangs = ~shapely.contains(self._outline, areas)
            costs += (_COVERING_COST * np.sqrt(hidden) + _OVERHANG_COST * overhangs) / len(rings)
        return centres, costs


def trackside_footprints(analysis: TrackAnalysis) -> list[shapely.Polygon]:
    """Returns the ground of the pits, the stands and the like, without drawing any landscape."""
    roads, landscape = shown_roads(analysis), analysis.track.artwork.landscape
    ground, labels = board_ground(analysis, Ground.OUTLINE), outlines_in(roads, LayerName.LABELS)
    side = plan_trackside(analysis, ground, labels, prints=designers_prints(roads))
    return [footprint(each, landscape) for each in side.objects]


def _places_in(room: BaseGeometry, near: XY) -> ComplexPoints:
    """Lists `near`, and a grid over the part of the room that is nearest to it."""
    low, high = np.reshape(room.bounds, (2, 2))
    middle = np.clip(near, low, high)
    xs, ys = np.linspace(
        np.maximum(middle - _REACH, low), np.minimum(middle + _REACH, high), _STEPS
    ).T
    return np.append((xs[:, None] + 1j * ys).ravel(), complex(*near))
