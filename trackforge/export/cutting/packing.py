"""Nest convex pieces on as few sheets as a greedy search finds.

Each piece goes as high as it can and then as far left, or the other way about. The places where it
may go are the frame less its no-fit polygon with every piece already there.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from trackforge.base.progress import Progress
from trackforge.drawing.shapes import Rect
from trackforge.export.cutting.footprint import Footprint, PackingShape
from trackforge.geometry.point import XY


class PackedShape(NamedTuple):
    """A piece's shape, with the angle and the place that packing gave it on a sheet."""

    shape: PackingShape
    footprint: Footprint
    at: XY


class _Strategy(NamedTuple):
    """One way to fill a sheet."""

    orientation: int | None = None
    """The orientation to try first, or None for only the most upright that fits."""
    in_columns: bool = False


def pack(
    shapes: Sequence[PackingShape], frame: Rect, progress: Progress
) -> list[list[PackedShape]]:
    """Packs shapes that each fit the frame. They are turned only if that saves a sheet."""
    wanted = Counter(sorted(shapes, key=lambda shape: -round(shape.area)))
    orientations = range(max((len(shape.orientations) for shape in wanted), default=0))
    every_strategy = [
        _Strategy(orientation, columns) for orientation in orientations for columns in (False, True)
    ]
    plans: list[list[list[PackedShape]]] = []
    for done, strategies in enumerate(([_Strategy()], every_strategy)):
        plans.append([])
        placed = done * len(shapes)
        for sheet in _sheets(wanted.copy(), frame, strategies):
            progress(placed, 2 * len(shapes))
            plans[-1].append(sheet)
            placed += len(sheet)
        if len(plans[-1]) <= 1:
            break
    return min(plans, key=len)


def _sheets(
    wanted: Counter[PackingShape], frame: Rect, strategies: list[_Strategy]
) -> Iterator[list[PackedShape]]:
    while wanted:
        trials = (_fill(wanted, frame, strategy) for strategy in strategies)
        best = max(trials, key=lambda sheet: round(sum(packed.shape.area for packed in sheet)))
        used = Counter(packed.shape for packed in best)
        while used <= wanted:
            wanted -= used
            yield best


def _fill(wanted: Counter[PackingShape], frame: Rect, strategy: _Strategy) -> list[PackedShape]:
    orientation, in_columns = strategy
    sheet: list[PackedShape] = []
    for shape, count in wanted.items():
        usable = [each for each in shape.orientations if each[0].fits(frame)]
        first = (orientation or 0) % len(usable)
        for footprints in usable[:1] if orientation is None else usable[first:] + usable[:first]:
            areas = [_FreeArea(footprint, frame, in_columns) for footprint in footprints]
            while count and (places := [p for free in areas if (p := free.best(sheet))]):
                _rank, footprint, at = min(places, key=lambda place: place[0])
                sheet.append(PackedShape(shape, footprint, at))
                count -= 1
    return sheet


class _FreeArea:
    """Where on a sheet one footprint's origin may still go."""

    def __init__(self, footprint: Footprint, frame: Rect, in_columns: bool) -> None:
        self._footprint, self._in_columns = footprint, in_columns
        self._free: shapely.Geometry = shapely.box(*np.subtract(frame, footprint.box))
        self._seen = 0

    def best(self, sheet: list[PackedShape]) -> tuple[XY, Footprint, XY] | None:
        """Returns the best place's rank (the lower the better), the footprint and the place."""
        for packed in sheet[self._seen :]:
            barred = shapely.Polygon(_no_fit(packed.footprint, self._footprint) + packed.at)
            self._free = shapely.difference(self._free, barred)
        self._seen = len(sheet)
        corners = shapely.get_coordinates(self._free).tolist()
        if not corners:
            return None
        x, y = min(corners, key=self._rank)
        return self._rank((x, y)), self._footprint, (x, y)

    def _rank(self, at: Sequence[float]) -> XY:
        box, (middle_x, middle_y) = self._footprint.box, self._footprint.centroid
        if self._in_columns:
            return round(at[0] + box.right, 2), -at[1] - middle_y
        return -round(at[1] + box.bottom, 2), at[0] + middle_x


@lru_cache(maxsize=4096)
def _no_fit(fixed: Footprint, moving: Footprint) -> np.ndarray:
    """Returns the outline of the places where `moving` would overlap `fixed` at the origin."""
    own, other = shapely.get_coordinates(fixed.hull), shapely.get_coordinates(moving.hull)
    differences = (own[:, None] - other).reshape(-1, 2)
    return shapely.get_coordinates(shapely.MultiPoint(differences).convex_hull)
