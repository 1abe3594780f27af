"""Where the garages, race control, the teams' lorries and the helipad go."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.circuit.palette import CONCRETE, PADDOCK
from trackforge.drawing.scenery.kinds import footprint
from trackforge.drawing.scenery.light import toned
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.palette import PALETTES, WHITE
from trackforge.drawing.scenery.sketch import Sketcher
from trackforge.drawing.scenery.trackside.claims import Claims, beside
from trackforge.drawing.scenery.trackside.path import RoadPath
from trackforge.drawing.scenery.trackside.pit_lane import BACK, GARAGE_LENGTH, GARAGES, PitLane
from trackforge.drawing.shapes import Placed
from trackforge.geometry.point import EDGE_MM
from trackforge.track.artwork import Landscape, SceneryKind

_LORRY_LENGTH, _LORRY_WIDTH = 66.0, 32.0
"""The room that a lorry and its awning need in a row."""
_MAX_LORRIES = 6
_LEAST_LORRIES = 2
_VERGE_ROW = 69.0
"""The offset of a row that lies just behind a guard rail."""
_SMALL_HELIPAD = 0.78


def add_pit_buildings(claims: Claims, lane: PitLane) -> None:
    """Adds a garage behind every three boxes, and race control at one end of them."""
    path, start = lane.straight.path, lane.straight.start
    offset = lane.offset((GARAGES + BACK) / 2)
    garages = (
        beside(path, at, offset, SceneryKind.GARAGES, int((at - start) // GARAGE_LENGTH))
        for at in np.arange(lane.first + GARAGE_LENGTH / 2, lane.last, GARAGE_LENGTH).tolist()
    )
    row = list(filter(claims.fits, garages))
    ends = (at for gap in (20, 28) for at in (lane.last + gap, lane.first - gap))
    places = [(at, offset) for at in ends]
    places += ((start + at, -lane.straight.pit_side * _VERGE_ROW) for at in (EDGE_MM - 25, 25))
    claims.add_first(beside(path, *place, SceneryKind.CONTROL_TOWER) for place in places)
    claims.add(row)


def add_paddock(claims: Claims, lane: PitLane, straights: list[RoadPath]) -> BaseGeometry:
    """Parks the lorries behind the garages or else beside a straight, and returns their tarmac."""
    row: list[SceneryObject] = []
    for slots in _rows(lane, straights):
        runs = [list(run) for free, run in groupby(slots, claims.fits) if free]
        if len(longest := max(runs, key=len, default=[])) >= _LEAST_LORRIES:
            spare = max(len(longest) - _MAX_LORRIES, 0) // 2
            row = longest[spare : spare + _MAX_LORRIES]
            break
    outlines = shapely.GeometryCollection([footprint(lorry, claims.landscape) for lorry in row])
    tarmac = outlines.minimum_rotated_rectangle.buffer(3, quad_segs=4)
    claims.add(row)
    claims.take(tarmac)
    for pads in _helipads(lane, straights):
        pads.sort(key=lambda pad: math.dist(pad.at, row[0].at) if row else 0)
        if claims.add_first(pads):
            break
    # Where the lorries stand behind the garages, the tarmac runs up to them.
    pits = lane.strip(GARAGES, BACK)
    return shapely.union_all([tarmac, pits]).buffer(8).buffer(-8) if row else tarmac


def _rows(lane: PitLane, straights: list[RoadPath]) -> Iterator[list[SceneryObject]]:
    """Yields rows of places for lorries, the best first."""

    def row(
        path: RoadPath, first: float, last: float, offset: float, turn: int
    ) -> list[SceneryObject]:
        pitch = _LORRY_WIDTH if turn else _LORRY_LENGTH
        slots = enumerate(np.arange(first + pitch / 2, last - pitch / 3, pitch).tolist())
        return [beside(path, at, offset, SceneryKind.TEAM_LORRY, n, turn=turn) for n, at in slots]

    path, straight = lane.straight.path, lane.straight
    side_by_side = row(path, lane.first, lane.last, lane.offset(BACK + 39), 90)
    yield side_by_side
    ends = max(lane.first - 66, straight.first), min(lane.last + 66, straight.last)
    yield row(path, *ends, lane.offset(BACK + 21), 0)
    for other in straights:
        for side in 1, -1:
            yield row(other, 0, other.length, side * _VERGE_ROW, 0)


def _helipads(lane: PitLane, straights: list[RoadPath]) -> Iterator[list[SceneryObject]]:
    """Yields lists of places for the helipad, the best list first."""
    path, kind = lane.straight.path, SceneryKind.HELIPAD
    along = np.arange(max(lane.first - 120, 0), min(lane.last + 120, path.length), 14).tolist()
    for out, scale in (BACK + 38, 1.2), (BACK + 21, _SMALL_HELIPAD):
        yield [beside(path, at, lane.offset(out), kind, 1, scale=scale) for at in along]
    yield [
        beside(other, at, side * _VERGE_ROW, kind, 1, scale=_SMALL_HELIPAD)
        for other in straights
        for at in range(20, int(other.length), 35)
        for side in (1, -1)
    ]


@lru_cache(maxsize=16)
def draw_tarmac(area: BaseGeometry, landscape: Landscape) -> Placed:
    sketch = Sketcher(PALETTES[landscape])
    sketch.region(area, PADDOCK, toned(CONCRETE, -0.05), 1.2)
    sketch.region(area.buffer(-2.2), None, WHITE + "70", 0.35)
    return Placed(sketch.figure())
