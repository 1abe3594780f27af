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
    blank: PackingShape
    footprint: Footprint
    at: XY


class _Strategy(NamedTuple):
    stance: int | None = None
    """Which to try first; or None for only the most upright that fits."""
    in_columns: bool = False


def pack(
    blanks: Sequence[PackingShape], frame: Rect, progress: Progress
) -> list[list[PackedShape]]:
    """Every blank must fit the frame. Pieces are turned only if that saves a sheet."""
    wanted = Counter(sorted(blanks, key=lambda blank: -round(blank.area)))
    stances = range(max((len(blank.stances) for blank in wanted), default=0))
    every_tactic = [_Strategy(stance, columns) for stance in stances for columns in (False, True)]
    plans: list[list[list[PackedShape]]] = []
    for done, tactics in enumerate(([_Strategy()], every_tactic)):
        plans.append([])
        placed = done * len(blanks)
        for sheet in _sheets(wanted.copy(), frame, tactics):
            progress(placed, 2 * len(blanks))
            plans[-1].append(sheet)
            placed += len(sheet)
        if len(plans[-1]) <= 1:
            break
    return min(plans, key=len)


def _sheets(
    wanted: Counter[PackingShape], frame: Rect, tactics: list[_Strategy]
) -> Iterator[list[PackedShape]]:
    while wanted:
        trials = (_fill(wanted, frame, tactic) for tactic in tactics)
        best = max(trials, key=lambda spots: round(sum(spot.blank.area for spot in spots)))
        used = Counter(spot.blank for spot in best)
        while used <= wanted:
            wanted -= used
            yield best


def _fill(wanted: Counter[PackingShape], frame: Rect, tactic: _Strategy) -> list[PackedShape]:
    stance, in_columns = tactic
    spots: list[PackedShape] = []
    for blank, count in wanted.items():
        stances = [each for each in blank.stances if each[0].fits(frame)]
        first = (stance or 0) % len(stances)
        for footprints in stances[:1] if stance is None else stances[first:] + stances[:first]:
            rooms = [_FreeArea(footprint, frame, in_columns) for footprint in footprints]
            while count and (places := [p for room in rooms if (p := room.best(spots))]):
                _rank, footprint, at = min(places, key=lambda place: place[0])
                spots.append(PackedShape(blank, footprint, at))
                count -= 1
    return spots


class _FreeArea:
    """Where on a sheet one footprint's origin may still go."""

    def __init__(self, footprint: Footprint, frame: Rect, in_columns: bool) -> None:
        self._footprint, self._in_columns = footprint, in_columns
        self._free: shapely.Geometry = shapely.box(*np.subtract(frame, footprint.box))
        self._seen = 0

    def best(self, spots: list[PackedShape]) -> tuple[XY, Footprint, XY] | None:
        """The place's rank, lowest best; the footprint; and the place."""
        for spot in spots[self._seen :]:
            barred = shapely.Polygon(_no_fit(spot.footprint, self._footprint) + spot.at)
            self._free = shapely.difference(self._free, barred)
        self._seen = len(spots)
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
    """The outline of the places where `moving` would overlap `fixed` at the origin."""
    own, other = shapely.get_coordinates(fixed.hull), shapely.get_coordinates(moving.hull)
    differences = (own[:, None] - other).reshape(-1, 2)
    return shapely.get_coordinates(shapely.MultiPoint(differences).convex_hull)
