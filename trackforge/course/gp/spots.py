"""A GP course as one table of road and run-off fields, worked out once for every race on it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from trackforge.base.colours import Lane, LaneColour, fastest_first
from trackforge.course.gp.course import GpCourse

MAX_MOVE = 24
"""Three sixes, taken four times (G17)."""
OUT_OF_REACH = MAX_MOVE + 1
_RUNOFF_LANES: tuple[Lane, ...] = ((LaneColour.BLUE,),) * 2


class Zone(StrEnum):
    """The part of a course that a field lies in: the road, a brake zone or a return lane."""

    ROAD = "road"
    BRAKE = "brake"
    RETURN = "return"


@dataclass(eq=False, slots=True)
class Spot:
    """A field of the road, of a brake zone or of a return lane."""

    index: int
    """In `Spots.every`, where a move always leads to a later spot or over the line."""
    zone: Zone
    field: int
    """From 1: after the line on the road, otherwise within the zone."""
    corner: int | None
    """From 1: the corner that this field or run-off belongs to."""
    lanes: tuple[Lane, ...]
    """From the left. A run-off's two places count as two blue lanes."""
    fastest_first: tuple[int, ...]
    rank: int = 0
    """Its place in the order of play along the lap (G12); higher plays sooner."""
    ahead: tuple["Spot", ...] = ()
    """Where moves of 1, 2, 3… end. A longer move than these runs out of brake zone (G14)."""
    to_line: int = OUT_OF_REACH
    """The shortest move that crosses the line."""
    next_corner: int | None = None
    to_corner: int = 0
    """The move that just reaches the first field of `next_corner`."""

    def __repr__(self) -> str:
        return f"Spot({self.zone} {self.field}, corner {self.corner})"


class SpotTable:
    """Every spot of a course, each with the spots that moves from it lead to."""

    def __init__(self, course: GpCourse) -> None:
        self.course = course
        self.every: list[Spot] = []
        self.road: list[Spot] = []
        self._runoffs: dict[int, list[Spot]] = {}
        self._lay_out()
        self._rank()
        for spot in self.every:
            self._look_ahead(spot)

    def find(self, zone: Zone, field: int, corner: int | None) -> Spot:
        if corner is None or zone is Zone.ROAD:
            return self.road[field - 1]
        before = 0 if zone is Zone.BRAKE else self.course.corners[corner - 1].brake_zone
        return self._runoffs[corner][before + field - 1]

    def _lay_out(self) -> None:
        corners = self.course.corners
        corner_at = {
            index: number
            for number, corner in enumerate(corners, 1)
            for index in range(corner.first, corner.last + 1)
        }
        for index, lanes in enumerate(self.course.fields):
            number = corner_at.get(index)
            self.road.append(self._add(Zone.ROAD, index + 1, number, lanes))
            if number and index == (corner := corners[number - 1]).last:
                zones = ((Zone.BRAKE, corner.brake_zone), (Zone.RETURN, corner.return_lane))
                self._runoffs[number] = [
                    self._add(zone, field, number, _RUNOFF_LANES)
                    for zone, length in zones
                    for field in range(1, length + 1)
                ]

    def _add(self, zone: Zone, field: int, corner: int | None, lanes: tuple[Lane, ...]) -> Spot:
        spot = Spot(len(self.every), zone, field, corner, lanes, tuple(fastest_first(lanes)))
        self.every.append(spot)
        return spot

    def _rank(self) -> None:
        def order(spot: Spot) -> tuple[int, int]:
            # A brake zone is driven after its corner's fields but ranks behind them.
            if spot.corner and spot.zone is Zone.BRAKE:
                first = self.road[self.course.corners[spot.corner - 1].first]
                return first.index - 1, spot.field
            return spot.index, 0

        for rank, spot in enumerate(sorted(self.every, key=order)):
            spot.rank = rank

    def _look_ahead(self, spot: Spot) -> None:
        corners, lap = self.course.corners, len(self.road)
        way: list[Spot] = []
        resume = spot.field
        if spot.corner and spot.zone is not Zone.ROAD:
            runoff = self._runoffs[spot.corner]
            way = runoff[runoff.index(spot) + 1 :]
            resume = corners[spot.corner - 1].last + 1
        end = resume + MAX_MOVE
        brake_zone: list[Spot] = []
        if corners:
            number, corner = min(enumerate(corners, 1), key=lambda c: (c[1].first - resume) % lap)
            gap = (corner.first - resume) % lap
            spot.next_corner, spot.to_corner = number, len(way) + gap + 1
            end = min(end, resume + gap + corner.last - corner.first + 1)
            brake_zone = self._runoffs[number][: corner.brake_zone]
        if lap < end:
            spot.to_line = min(len(way) + lap - resume + 1, OUT_OF_REACH)
        way += [self.road[index % lap] for index in range(resume, end)]
        spot.ahead = tuple(way + brake_zone)[:MAX_MOVE]


@lru_cache(maxsize=8)
def spots_of(course: GpCourse) -> SpotTable:
    return SpotTable(course)
