"""The pit lane, which leaves the road before the start and rejoins it afterwards."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.circuit.palette import (
    APRON,
    CONCRETE,
    PIT_LANE,
    RUBBER,
    TEAM_COLOURS,
)
from trackforge.drawing.scenery.circuit.people import paint_people
from trackforge.drawing.scenery.light import SHADOW, toned
from trackforge.drawing.scenery.palette import AMBER, PALETTES, WHITE
from trackforge.drawing.scenery.sketch import Sketcher, circle, oblong
from trackforge.drawing.scenery.trackside.home_straight import HomeStraight
from trackforge.drawing.scenery.trackside.path import eased, steps
from trackforge.drawing.shapes import Placed
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.polyline import Floats
from trackforge.track.artwork import Landscape

WALL, LANE, BOXES, GARAGES, BACK = 3.0, 6.0, 19.0, 35.0, 56.0
"""How far from the asphalt's edge the middle of the wall lies, and where each other part begins."""
BOX_LENGTH = EDGE_MM / 6
GARAGE_LENGTH = EDGE_MM / 2

_RAMPS = 115.0, 80.0, 50.0
_LANE_WIDTH = BOXES - LANE


class PitLane(NamedTuple):
    """A pit lane's extent along the home straight."""

    straight: HomeStraight
    first: float
    last: float
    """The ends of the row of boxes."""
    way_in: float
    way_out: float
    """The lengths of the slip roads. With no room for one, it is 0 and the lane just ends."""

    def offset(self, out: float) -> float:
        """Returns the offset that lies so far from the asphalt's edge."""
        return self.straight.pit_side * (self.straight.edge + out)

    @property
    def distances(self) -> Floats:
        return steps(self.first - self.way_in, self.last + self.way_out)

    def edge(self, out: float) -> Floats:
        """Returns the offsets of a line along the lane, which slips under the road at each end."""
        along = self.distances
        entered = 1 - eased((self.first - along) / (self.way_in or 1))
        left = eased((along - self.last) / (self.way_out or 1))
        return self.offset(out) - self.straight.pit_side * BOXES * (1 - entered + left)

    def strip(self, near: float, far: float, extra: float = 0) -> BaseGeometry:
        ends = np.array([self.first - extra, self.last + extra])
        return self.straight.path.band(ends, self.offset(near), self.offset(far))

    @property
    def ground(self) -> BaseGeometry:
        """The ground of the lane and its boxes."""
        lane = self.straight.path.band(self.distances, self.offset(0), self.edge(BOXES + 0.2))
        return shapely.union_all([lane.difference(self._road), self.strip(0, GARAGES)])

    @property
    def _road(self) -> BaseGeometry:
        return self.straight.path.band(self.distances, 0, self.offset(0))


def pit_lane(straight: HomeStraight, obstacles: list[BaseGeometry]) -> PitLane:
    """Makes each end of the lane as long as it can be while it keeps off the obstacles."""
    start, end = straight.start, straight.start + EDGE_MM

    index = shapely.STRtree(obstacles)

    def clear(lane: PitLane) -> bool:
        within = lane.first - lane.way_in >= 0 and lane.last + lane.way_out <= straight.path.length
        return within and not index.query(lane.ground, "intersects").size

    lane = PitLane(straight, start, end, 0, 0)
    entries = (
        lane._replace(first=start - extra, way_in=ramp)
        for extra, ramp in _ends(start - straight.first, most=1 if straight.last > end else 2)
    )
    lane = next(filter(clear, entries), lane)
    exits = (
        lane._replace(last=end + extra, way_out=ramp)
        for extra, ramp in _ends(straight.last - end, most=1 if lane.first < start else 2)
    )
    return next(filter(clear, exits), lane)


def _ends(room: float, most: int) -> Iterator[tuple[float, float]]:
    """Yields extra lengths of boxes, each with the length of a slip road, the best first."""
    for garages in range(most, -1, -1):
        if not garages or (garages + 1) * GARAGE_LENGTH <= room + 1:
            yield from ((garages * GARAGE_LENGTH, ramp) for ramp in _RAMPS)


@lru_cache(maxsize=16)
def draw_apron(lane: PitLane, landscape: Landscape) -> Placed:
    """Draws the concrete that the lane, the boxes and the garages stand on."""
    sketch = Sketcher(PALETTES[landscape])
    sketch.region(lane.ground, APRON)
    sketch.region(lane.strip(BOXES - 1, BACK, 8).buffer(-5).buffer(5), APRON)
    return Placed(sketch.figure())


@lru_cache(maxsize=16)
def draw_pit_lane(lane: PitLane, gantry: bool, landscape: Landscape) -> Placed:
    """Draws the lane and its boxes, for a game that prints none of its own."""
    sketch, straight = Sketcher(PALETTES[landscape]), lane.straight
    path, along, side = straight.path, lane.distances, straight.pit_side
    sketch.region(path.band(along, lane.edge(LANE - 0.8), lane.edge(BOXES + 0.6)), PIT_LANE)
    for out in LANE, BOXES - 0.3:
        sketch.line(path.points(along, lane.edge(out)), WHITE, 0.5)
    for distance, ramp in (lane.first, lane.way_in), (lane.last, lane.way_out):
        sketch.line([path.point(distance, lane.offset(out)) for out in (LANE, BOXES)], WHITE, 1.2)
        if ramp:
            at = distance + (-14 if distance == lane.first else 14)
            offset = np.interp(at, along, lane.edge(LANE + _LANE_WIDTH / 2))
            _paint_arrow(sketch.moved(path.point(at, offset), path.facing(at, 1)))
    for distance in np.arange(lane.first + BOX_LENGTH / 2, lane.last, BOX_LENGTH).tolist():
        box = sketch.moved(path.point(distance, lane.offset(0)), path.facing(distance, side))
        number = int((distance - straight.start) // BOX_LENGTH)
        paint_wall(box, -BOX_LENGTH / 2, BOX_LENGTH / 2)
        _paint_box(box, team_colour(number, side), crewed=number % 4 != 3)
        at_the_line = straight.line is not None and abs(distance - straight.line) < BOX_LENGTH / 2
        if not at_the_line and number % 2 == 0:
            paint_wall_stand(box, team_colour(number, side))
    if straight.line is not None and gantry:
        foot = path.point(straight.line, lane.offset(WALL + 0.3))
        paint_gantry_foot(sketch.moved(foot, path.facing(straight.line, side)))
    return Placed(sketch.figure())


def team_colour(box: int, side: int) -> str:
    """Returns the colour of the garage behind a box. Garages on the right are turned round."""
    garage, door = divmod(box, 3)
    return TEAM_COLOURS[(3 * (garage % 4) + (door if side > 0 else 2 - door)) % len(TEAM_COLOURS)]


def paint_wall(sketch: Sketcher, first: float, last: float) -> None:
    """Paints part of the pit wall, in a frame whose x axis is the asphalt's edge."""
    ends = np.array([first, last]) + 1j * WALL
    sketch.line(ends + sketch.throw(2), SHADOW, 2.2)
    sketch.line(ends, toned(CONCRETE, -0.35), 2.4)
    sketch.line(ends + 0.15 * sketch.light, WHITE, 1.8, (14.6, 0.4))


def _paint_arrow(sketch: Sketcher) -> None:
    half = np.array([5, 1 + 2.4j, 1 + 0.7j, -5 + 0.7j])
    sketch.polygon(np.append(half, half[::-1].conj()), WHITE)


def _paint_box(sketch: Sketcher, colour: str, crewed: bool) -> None:
    middle = 1j * (BOXES + GARAGES) / 2
    sketch.line([-15 + 1j * (BOXES + 0.6), -15 + 1j * GARAGES], toned(APRON, -0.15), 0.3)
    sketch.box(middle, 21, 9, toned(APRON, -0.1))
    for end in 1, -1:
        corners = np.array([7.5 + 4.5j, 10.5 + 4.5j, 10.5 - 4.5j, 7.5 - 4.5j])
        sketch.line(middle + end * corners, colour, 0.9)
    sketch.strokes([(middle + y - 7, middle + y + 8) for y in (2.6j, -2.6j)], RUBBER + "38", 1.1)
    tyres = middle + np.array([-12.4 + 6j, -9.6 + 6.4j, 12.2 + 6.1j])
    sketch.patches(tyres[:, None] + 1.3 * circle(10), RUBBER)
    sketch.patches(tyres[:, None] + 0.6 * circle(8), None, AMBER, 0.3)
    if crewed:
        spots = np.array([5 + 5.4j, -4.5 + 5.6j, 5.5 - 5.3j, -5 - 5.5j, 12.4, -12.2, 1.5 + 6j])
        paint_people(sketch, middle + spots, -spots / abs(spots), [colour] * 7, [WHITE] * 7)


def paint_gantry_foot(sketch: Sketcher) -> None:
    foot = oblong(0, 13, 5, 0.6)
    sketch.shadow(foot, 4)
    sketch.polygon(foot, WHITE, RUBBER, 0.4)
    squares = (complex(x, y) for x in range(6) for y in range(2) if (x + y) % 2)
    sketch.patches((oblong(1.9 * (at - 2.5 - 0.5j), 1.9, 1.9) for at in squares), RUBBER)


def paint_wall_stand(sketch: Sketcher, colour: str) -> None:
    roof = oblong(1j * (WALL + 0.2), 13, 4.4, 0.6)
    sketch.shadow(roof, 2.5)
    sketch.polygon(roof, colour)
    sketch.box(1j * (WALL + 0.2), 11.4, 1, toned(colour, 0.5))
