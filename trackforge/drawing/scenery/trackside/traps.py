"""The gravel trap outside a bend, with its wall of tyres, and the tapered ends of its kerbs."""

from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.kerbs import KERB_PERIOD, KERB_RIM, KERB_WIDTH
from trackforge.drawing.scenery.chance import chance
from trackforge.drawing.scenery.circuit.palette import RUBBER, SURFACES
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import PALETTES, STEEL, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, circle, line_of, lines_in, points_in
from trackforge.drawing.scenery.trackside.bends import Bend
from trackforge.drawing.scenery.trackside.path import RAIL_OFFSET, eased, steps
from trackforge.drawing.scenery.trackside.verge import corridor
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.geometry.polyline import ComplexPoints, Floats, resampled
from trackforge.track.artwork import Landscape

TRAP_REACH = 73.0
NARROW_REACH = 51.0
"""How far gravel reaches from the middle of the road: as a rule, and by a stand or in town."""
WALL_WIDTH = 6.0
RUNOFF_SHOULDER = 2.2

_PAINT_WIDTH = 3.0
_TYRE = 2.9
_BLOCK_WIDTH = 3.4
_LEAST_WALL = 22.0
_STACKED = 0.2, 0.8
"""The part of a wall that cars are likely to hit, and that has tyres."""
_BLOCK = "#6683a6"
"""In red, a wall of blocks would pass for another kerb."""
_STONE_ROOM = 26.0
"""There is a stone of each tone to so many mm² of gravel."""
_BED_WIDTH = 12.0
"""How far gravel reaches beyond a run-off."""
_FILLET = 40.0
_JOIN_RADIUS = 11.0
_LEAST_STEPS = 28


class Trap(NamedTuple):
    """The ground outside a bend where a car that goes off comes to rest."""

    bend: Bend
    kerb: float
    """The offset of the kerb's inner edge."""
    reach: float = TRAP_REACH
    before: float = 0.0
    after: float = 0.0
    """How far it runs on beside the roads before and after the bend. Less than 0 stops short."""
    narrowed: tuple[float, float] | None = None
    """The distances between which it makes room for a stand."""
    runoffs: tuple[shapely.Polygon, ...] = ()
    """The run-offs that its gravel and its tyres go round."""

    @property
    def near(self) -> float:
        return self.kerb + KERB_WIDTH - 0.5

    @property
    def distances(self) -> Floats:
        bend = self.bend
        return steps(max(bend.start - self.before, 0), min(bend.end + self.after, bend.path.length))

    @property
    def far(self) -> Floats:
        """The offset of its outer edge at each of `distances`."""
        along = self.distances
        taper = min(80, np.ptp(along) * 0.5)
        to_end = np.maximum(1 - np.minimum(along - along[0], along[-1] - along) / taper, 0)
        far = self.near + (self.reach - self.near) * (1 - to_end**2) ** 0.75
        if self.narrowed:
            beyond = np.maximum(self.narrowed[0] - along, along - self.narrowed[1])
            far = np.minimum(far, NARROW_REACH + (self.reach - NARROW_REACH) * eased(beyond / 45))
        return np.asarray(far)

    def line(self, offsets: float | Floats) -> ComplexPoints:
        return self.bend.path.points(self.distances, self.bend.outside * offsets)

    def band(self, near: float | Floats, far: float | Floats) -> BaseGeometry:
        side = self.bend.outside
        return self.bend.path.band(self.distances, side * near, side * far)


def clear_of_roads(trap: Trap, roads: list[BaseGeometry]) -> Trap:
    """Shortens a trap to its longest part that no other road runs through, as at a fork."""
    along, free = trap.distances, np.ones(len(trap.distances), bool)
    for line in (trap.line(offset) for offset in (RAIL_OFFSET, trap.reach)):
        for road in roads:
            free &= ~shapely.contains_xy(road, line.real, line.imag)
    if free.all():
        return trap
    runs = (list(run) for is_free, run in groupby(range(len(free)), free.item) if is_free)
    longest = max(runs, key=len, default=[])
    if len(longest) < _LEAST_STEPS:
        return trap._replace(reach=trap.near + 0.5)
    first, last = along[[longest[0], longest[-1]]].tolist()
    return trap._replace(before=trap.bend.start - first, after=last - trap.bend.end)


@lru_cache(maxsize=2048)
def trap_ground(trap: Trap) -> BaseGeometry:
    """Returns the ground of a trap and its tyres, which the guard rail runs round."""
    far = trap.far
    ground = trap.band(trap.kerb, far + np.minimum(2 * (far - trap.near), WALL_WIDTH))
    if trap.runoffs:
        return ground.union(_gravel(trap).buffer(WALL_WIDTH, quad_segs=4))
    return ground


@lru_cache(maxsize=2048)
def _gravel(trap: Trap) -> BaseGeometry:
    area = trap.band(trap.near, trap.far)
    if trap.runoffs:
        area = shapely.union_all([area, *shapely.buffer(trap.runoffs, _BED_WIDTH)])
        area = area.simplify(0.05).buffer(_FILLET).buffer(-_FILLET)
    return area.buffer(-1.2, quad_segs=3).buffer(1.2, quad_segs=3).simplify(0.05)


@lru_cache(maxsize=2048)
def draw_trap(trap: Trap, others: frozenset[BaseGeometry], landscape: Landscape) -> Placed:
    """Draws a trap. Its tyres keep off `others`, the ground of the roads and traps near it."""
    sketch, colours, area = Sketcher(PALETTES[landscape]), SURFACES[landscape], _gravel(trap)
    if not area.is_empty:
        sketch.region(area, colours.trap)  # with no outline, so that neighbouring traps merge
        if not colours.paved:
            _paint_stones(sketch, trap, area, colours.trap)
        _paint_skid(sketch, trap, area, toned(colours.trap, -0.2))
        sketch.region(trap.band(trap.near, _paint_edge(trap)), colours.paint)
    for piece in lines_in(shapely.line_merge(_wall(trap).difference(shapely.union_all([*others])))):
        if piece.length > _LEAST_WALL:
            (_paint_blocks if colours.paved else _paint_tyres)(sketch, piece)
    return Placed(sketch.figure())


@lru_cache(maxsize=2048)
def draw_join(one: Trap, other: Trap, landscape: Landscape) -> Placed:
    """Draws gravel to lie beneath two traps that meet, which rounds off the grass between them."""
    sketch, both = Sketcher(PALETTES[landscape]), _gravel(one).union(_gravel(other))
    gaps = both.buffer(_JOIN_RADIUS).buffer(-_JOIN_RADIUS).difference(both.buffer(-0.5))
    sketch.region(gaps.buffer(-0.4).buffer(0.4).simplify(0.05), SURFACES[landscape].trap)
    return Placed(sketch.figure())


def _wall(trap: Trap) -> BaseGeometry:
    """Returns the line of the tyres, which stand only where the gravel is deep."""
    far, out = trap.far, _TYRE - 0.3
    if trap.runoffs:
        verges = [corridor(road, RAIL_OFFSET + out) for road in trap.bend.path.roads]
        return _gravel(trap).buffer(out).boundary.difference(shapely.union_all(verges))
    deep = far > min(RAIL_OFFSET - WALL_WIDTH + 0.5, far.max() - 4)
    deep &= far > trap.near + 1.5
    return line_of(trap.line(far + out)[deep]) if deep.sum() > 1 else shapely.LineString()


@lru_cache(maxsize=2048)
def draw_runoff_kerb(runoff: shapely.Polygon) -> Placed:
    """Draws the kerb round a run-off. The road hides the part that lies between its mouths."""
    sketch, width = Sketcher(PALETTES[Landscape.PLAIN]), 3.2
    line = points_in(runoff.buffer(RUNOFF_SHOULDER + width / 2 - 0.1).exterior.simplify(0.05))
    sketch.line(line, FULL_COLOUR.asphalt, width + 2 * KERB_RIM)
    sketch.line(line, FULL_COLOUR.paper, width)
    sketch.line(line, FULL_COLOUR.red, width, (KERB_PERIOD / 2, KERB_PERIOD / 2))
    return Placed(sketch.figure())


def _paint_edge(trap: Trap) -> Floats:
    along = trap.distances
    share = eased(np.minimum(along - along[0], along[-1] - along) / 40)
    return np.asarray(trap.near + _PAINT_WIDTH * share)


def _paint_stones(sketch: Sketcher, trap: Trap, area: BaseGeometry, colour: str) -> None:
    random = np.random.default_rng(chance("gravel", trap.bend.key).getrandbits(32))
    left, bottom, right, top = area.bounds
    count = int((right - left) * (top - bottom) / _STONE_ROOM)
    for tone in -0.26, 0.65:
        stones = random.uniform(left, right, count) + 1j * random.uniform(bottom, top, count)
        stones = stones[shapely.contains_xy(area, stones.real, stones.imag)][:, None]
        sizes = random.uniform(0.35, 0.8, stones.shape) * 1j ** random.uniform(0, 4, stones.shape)
        sketch.patches(stones + sizes * circle(3), toned(colour, tone))


def _paint_skid(sketch: Sketcher, trap: Trap, area: BaseGeometry, colour: str) -> None:
    """Paints the tracks of a car that went straight on, at about half of the bends."""
    bend, random = trap.bend, chance("skid", trap.bend.key)
    if random.random() < 0.55:
        first = bend.start + (bend.end - bend.start) * random.uniform(0.05, 0.45)
        shares = np.linspace(0, 1, 12)
        for wheel in 0, 6:
            out = trap.near - 7 + wheel + (trap.reach - trap.near - 6) * shares**1.5
            rut = line_of(bend.path.points(first + 46 * shares - wheel / 2, bend.outside * out))
            for piece in lines_in(rut.intersection(area)):
                sketch.line(points_in(piece), colour + "90", 1.1)


def _paint_tyres(sketch: Sketcher, wall: shapely.LineString) -> None:
    """Paints two rows of stacked tyres.

    Each tyre is a dash of no length with round ends, which keeps the file small.
    """
    line = resampled(points_in(wall), int(wall.length / _TYRE))
    line = line[slice(*(round(share * len(line)) for share in _STACKED))]
    sketch.line(line + sketch.throw(2.2), SHADOW, 2 * _TYRE - 0.4, round_caps=True)
    sketch.line(line, RUBBER, 2 * _TYRE - 0.4, round_caps=True)
    aside = 0.42j * np.gradient(line)
    for row in line + aside, (line[1:] + line[:-1]) / 2 - aside[1:]:
        pitch = round(float(np.abs(np.diff(row)).mean()), 3)
        every = 0.02, pitch - 0.03  # a little short, so that the last tyre is not lost
        four_in_sixteen = (*every * 3, 0.02, every[1] + 12 * sum(every))
        sketch.line(row, "#767b85", _TYRE - 0.5, every, round_caps=True)
        sketch.line(row, WHITE, _TYRE - 0.5, four_in_sixteen, round_caps=True)
        sketch.line(row, RUBBER, 1.2, every, round_caps=True)


def _paint_blocks(sketch: Sketcher, wall: shapely.LineString) -> None:
    points = points_in(wall)
    sketch.line(points + sketch.throw(2.2), SHADOW, _BLOCK_WIDTH)
    sketch.line(points, toned(STEEL, -0.5), _BLOCK_WIDTH)
    sketch.line(points, _BLOCK, _BLOCK_WIDTH - 0.8, (7.4, 0.6))


@lru_cache(maxsize=2048)
def draw_kerb_ends(bend: Bend, shoulder: float) -> Placed:
    """Draws the tapered ends of a bend's kerbs on the straights. The longest is at its exit."""
    sketch = Sketcher(PALETTES[Landscape.PLAIN])
    ends = [(bend.start, -1)] * bend.after_straight + [(bend.end, 1)] * bend.before_straight
    kerbs: list[ComplexPoints] = []
    stripes: list[ComplexPoints] = []
    for (joint, way), side in product(ends, (1, -1)):
        length = KERB_PERIOD * (5 if way > 0 and side == bend.outside else 2.5)
        # Each red stripe runs from the first quarter of a period to the third.
        along = np.arange(0, length + 1, KERB_PERIOD / 4)
        width = KERB_WIDTH * eased((length - along) / 18)
        straight = bend.path.sections[0 if way < 0 else -1]
        from_joint = straight.end if way < 0 else straight.start
        places = from_joint + way * straight.sense * along / straight.ribbon.length
        kerb = np.array([straight.ribbon.half_at(t) for t in places]) + shoulder
        near, far = (
            bend.path.points(joint + way * along, side * (kerb + out)) for out in (-0.5, width)
        )
        kerbs.append(np.append(near, far[::-1]))
        stripes += (
            np.append(near[at : at + 3], far[at : at + 3][::-1])
            for at in range(1, len(along) - 2, 4)
        )
    sketch.patches(kerbs, FULL_COLOUR.paper)
    sketch.patches(stripes, FULL_COLOUR.red)
    for rim in kerbs:
        sketch.line(rim[len(rim) // 2 :], FULL_COLOUR.asphalt, KERB_RIM)
    return Placed(sketch.figure())
