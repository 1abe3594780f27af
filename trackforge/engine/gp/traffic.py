"""The places of GP's cars, the order that these put them in, and what a move runs into."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from trackforge.base.colours import LaneColour
from trackforge.base.terms import ASSUMED_STARTERS
from trackforge.course.gp.spots import Spot, SpotTable, Zone
from trackforge.engine.gp.actions import GpSetup
from trackforge.engine.gp.dice import open_lanes
from trackforge.engine.gp.records import GpPosition, LandingReason
from trackforge.engine.race import Result, Status, teams


@dataclass(eq=False, slots=True)
class Stable:
    """The re-throws that the cars of one stable share."""

    shared_rethrows: int
    """Those that are not reserved for one of its drivers."""
    racing: int = 0
    """The number of its cars that are on the course."""


@dataclass(eq=False, slots=True)
class GpCar:
    """A car's place, penalty points and re-throws in a race."""

    number: int
    stable: Stable
    spot: Spot
    """Where it stands, or where its race ended."""
    winner_rethrows: int
    reserved_rethrows: int = 1
    released_rethrows: int = 0
    """Those that went back to the stable when its race ended."""
    position: GpPosition | None = None
    """None when it is out or home."""
    lane_rank: int = 0
    arrival: int = 0
    crossings: int = 0
    """Times over the line; the first only takes it off the grid."""
    penalty: int = 0
    skips: int = 0
    started: bool = False
    pitted: bool = False
    status: Status = Status.RACING

    @property
    def laps(self) -> int:
        return self.crossings - 1 if self.crossings else 0

    @property
    def rethrows(self) -> int:
        """How many re-throws this driver could still use (G22)."""
        return self.winner_rethrows + self.reserved_rethrows + self.stable.shared_rethrows

    def use_rethrow(self) -> None:
        if self.winner_rethrows:
            self.winner_rethrows -= 1
        elif self.reserved_rethrows:
            self.reserved_rethrows -= 1
        else:
            self.stable.shared_rethrows -= 1

    def set_rethrows(self, count: int) -> None:
        """Change the stable's shared re-throws, and the driver's own only if none are left."""
        self.winner_rethrows = min(self.winner_rethrows, count)
        self.reserved_rethrows = min(self.reserved_rethrows, count - self.winner_rethrows)
        self.stable.shared_rethrows = count - self.winner_rethrows - self.reserved_rethrows


@dataclass(slots=True)
class Landing:
    """The place where a move would end, with the reason."""

    reason: LandingReason
    distance: int
    steps: int
    """The fields really driven."""
    spot: Spot
    """Where the car would stand, or where its race would end."""
    victim: int | None = None


_REASONS = {
    (Zone.ROAD, False): LandingReason.ROAD,
    (Zone.ROAD, True): LandingReason.CORNER,
    (Zone.BRAKE, True): LandingReason.BRAKE_ZONE,
    (Zone.RETURN, True): LandingReason.RETURN_LANE,
}
"""The reason for a move that nothing cuts short, by its zone and whether that is a corner's."""


class GpTraffic:
    """All the cars of a race, with the lanes that they take up."""

    def __init__(self, setup: GpSetup, spots: SpotTable) -> None:
        self._setup = setup
        self._spots = spots
        self.cars: dict[int, GpCar] = {}
        """The starters by number, in grid order."""
        self.finished: list[GpCar] = []
        self._positions = _positions_of(spots)
        self._on: defaultdict[Spot, dict[int, GpCar]] = defaultdict(dict)
        """Each field's cars by the index of their lane, in order of arrival."""
        self._full: set[Spot] = set()
        self._clock = 0

    def line_up(self, grid: Iterable[int]) -> None:
        """Put the cars on the grid (G11) and hand out the re-throws (G22)."""
        setup = self._setup
        stables = {}
        for team in teams(setup.entrants):
            stable = Stable(setup.terms.stable_rethrows - ASSUMED_STARTERS)
            stables.update(dict.fromkeys(team, stable))
        for place, number in enumerate(grid):
            spot = self._spots.road[-1 - place // 2]
            extra = setup.rules.winner_rethrows if number == setup.previous_winner else 0
            car = self.cars[number] = GpCar(number, stables[number], spot, extra)
            car.stable.racing += 1
            self.put(car, spot, spot.fastest_first[place % 2])

    def on(self, spot: Spot) -> dict[int, GpCar]:
        return self._on[spot]

    def open_lanes(self, spot: Spot, colours: tuple[LaneColour, ...]) -> tuple[int, ...]:
        """Return the indices of the field's free lanes that these colours allow (G13)."""
        return open_lanes(spot.lanes, colours, *self._on[spot])

    def put(self, car: GpCar, spot: Spot, lane: int) -> None:
        self._move(car, spot)
        there = self._on[spot]
        there[lane] = car
        if len(there) == len(spot.lanes):
            self._full.add(spot)
        car.position, car.lane_rank = self._positions[spot.index][lane]

    def remove(self, car: GpCar, status: Status, spot: Spot) -> None:
        """End a car's race at `spot`. Its reserved re-throw goes back to the stable."""
        self._move(car, spot)
        car.status, car.lane_rank = status, 0
        car.stable.racing -= 1
        car.stable.shared_rethrows += car.reserved_rethrows
        car.released_rethrows, car.reserved_rethrows = car.reserved_rethrows, 0
        if status is Status.FINISHED:
            self.finished.append(car)

    def bring_back(self, car: GpCar) -> None:
        """Undo `remove`, for a car that is about to be put on the course again."""
        if car.status is Status.FINISHED:
            self.finished.remove(car)
        car.status = Status.RACING
        car.stable.racing += 1
        car.reserved_rethrows = min(car.released_rethrows, car.stable.shared_rethrows)
        car.stable.shared_rethrows -= car.reserved_rethrows

    def _move(self, car: GpCar, spot: Spot) -> None:
        if car.position is not None:
            del self._on[car.spot][car.position.lane - 1]
            self._full.discard(car.spot)
        self._clock += 1
        car.spot, car.position, car.arrival = spot, None, self._clock

    def landing(self, start: Spot, distance: int, finishing: bool) -> Landing:
        """Follow a move (G14 to G16). With `finishing`, it ends at the line (G23)."""
        home = finishing and distance >= start.to_line
        way = start.ahead[: start.to_line - 1 if home else distance]
        if self._full and not self._full.isdisjoint(way):
            return self._meet_full_field(start, way, distance)
        if home:
            return Landing(LandingReason.FINISH, distance, start.to_line, start.ahead[len(way)])
        spot = way[-1]
        if len(way) < distance:
            return Landing(LandingReason.OVERSHOOT, distance, len(way), spot)
        return Landing(_REASONS[spot.zone, spot.corner is not None], distance, distance, spot)

    def _meet_full_field(self, start: Spot, way: tuple[Spot, ...], distance: int) -> Landing:
        away, full = next((away, spot) for away, spot in enumerate(way, 1) if spot in self._full)
        if full.zone is Zone.RETURN:
            return Landing(LandingReason.QUEUE, distance, away - 1, (start, *way)[away - 1])
        if distance >= away + len(full.lanes):
            return Landing(LandingReason.PAST_FULL_FIELD, distance, away, full)
        victim = next(reversed(self._on[full].values()))
        return Landing(LandingReason.COLLISION, distance, away, full, victim.number)

    def to_full_field(self, spot: Spot) -> int | None:
        """Return the shortest move from here that meets a full field, if any does."""
        if not self._full or self._full.isdisjoint(spot.ahead):
            return None
        return 1 + min(map(spot.ahead.index, self._full.intersection(spot.ahead)))

    def order(self) -> list[GpCar]:
        """Return the cars still racing, leader first (G12)."""
        return sorted([car for car in self.cars.values() if car.position], key=_leader_first)

    def standings(self) -> list[Result]:
        def laps_in_the_end(car: GpCar) -> int:
            return car.crossings - (car.status is Status.FINISHED)

        # Stable, so that cars on equal laps keep their order of crossing (G23).
        placed = sorted(self.finished + self.order(), key=laps_in_the_end, reverse=True)
        out = sorted((car for car in self.cars.values() if car not in placed), key=_leader_first)
        return [
            Result(car.number, place if place <= len(placed) else None, car.laps, car.status)
            for place, car in enumerate(placed + out, 1)
        ]


@lru_cache(maxsize=8)
def _positions_of(spots: SpotTable) -> list[list[tuple[GpPosition, int]]]:
    """Return each lane's position and its rank in the order of play, by spot and lane."""

    def in_lane(spot: Spot, lane: int) -> tuple[GpPosition, int]:
        on_road = spot.zone is Zone.ROAD
        corner = None if on_road else spot.corner
        position = GpPosition(spot.zone, spot.field, corner, spot.lanes[lane], lane + 1)
        return position, spot.fastest_first.index(lane) if on_road else 0

    return [[in_lane(spot, lane) for lane in range(len(spot.lanes))] for spot in spots.every]


def _leader_first(car: GpCar) -> tuple[int, int, int, int]:
    return -car.crossings, -car.spot.rank, car.lane_rank, car.arrival
