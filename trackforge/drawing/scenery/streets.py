"""A city's streets. Each parcel draws the halves that lie along its own borders."""

import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.light import toned, translucent
from trackforge.drawing.scenery.palette import WHITE
from trackforge.drawing.scenery.plot import Level, Plot
from trackforge.drawing.scenery.sketch import degrees_of, line_of, points_in, polygon_of
from trackforge.track.artwork import SceneryKind

HALF_WIDTH = 11.0

_TARMAC = "#9b9da0"
"""It is far paler than the circuit's asphalt, so that no player takes a street for the road."""
_CROSSING = HALF_WIDTH + 10
_PAVEMENT = 4.0


def lay_streets(plot: Plot) -> shapely.Polygon:
    """Draws the streets, their markings and their traffic, and returns the block between them."""
    corners = [border[0] for border in plot.parcel.borders()]
    cell = polygon_of(corners)
    block = cell.buffer(-HALF_WIDTH - 7).buffer(7, quad_segs=5)
    # A pavement runs all along the circuit's barriers.
    closed = plot.blocked.simplify(0.3).buffer(_PAVEMENT, quad_segs=3)
    plot.on(Level.GROUND, 0).region(
        cell.buffer(1, join_style="mitre").difference(block).difference(closed), _TARMAC
    )
    kerb = plot.on(Level.GROUND, 1)
    for part in shapely.get_parts(block.exterior.difference(closed)):
        if not part.is_empty:
            kerb.line(points_in(part), toned(plot.palette.ground, 0.5), 0.9)
    for side, (start, end) in enumerate(zip(corners, corners[1:] + corners[:1], strict=True)):
        if side in (0, 3):
            _markings(plot, start, end, closed)
        _traffic(plot, start, end)
    return block


def _markings(plot: Plot, start: complex, end: complex, closed: BaseGeometry) -> None:
    sketch, way = plot.on(Level.GROUND, 1), (end - start) / abs(end - start)
    paint = translucent(WHITE, 0.85)
    middle = line_of([start + (_CROSSING + 8) * way, end - (_CROSSING + 8) * way])
    for part in shapely.get_parts(middle.difference(closed)):
        if part.length > 10:
            sketch.line(points_in(part), paint, 0.5, (4, 4))
    for at in start + _CROSSING * way, end - _CROSSING * way:
        across = [at + 1j * side * (HALF_WIDTH - 1.4) * way for side in (1, -1)]
        if line_of(across).distance(closed) > 3 or closed.is_empty:
            sketch.line(across, paint, 6, (1.3, 1.25))


def _traffic(plot: Plot, start: complex, end: complex) -> None:
    """Puts vehicles in the parcel's own lane. They keep to the right."""
    random, way = plot.random, (end - start) / abs(end - start)
    lane = plot.outline.buffer(5, join_style="mitre")
    along = _CROSSING + 13 + random.expovariate(1 / 20)
    while along < abs(end - start) - _CROSSING - 12:
        kind = SceneryKind.BUS if random.random() < 0.08 else SceneryKind.CAR
        plot.place(
            kind,
            start + (along + 0.5j * HALF_WIDTH) * way,
            degrees_of(-way),
            0.92,
            within=lane,
        )
        along += 19 + random.expovariate(1 / 48)
