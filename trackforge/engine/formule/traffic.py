"""The places of Formule's cars, and the order that these put them in."""

from dataclasses import dataclass
from functools import lru_cache

from trackforge.course.formule.cells import CellTable
from trackforge.course.formule.course import GRID
from trackforge.engine.formule.actions import CourseArea, FormulePosition, FormuleSetup

_position = lru_cache(maxsize=4096)(FormulePosition)
_ROAD = CourseArea.ROAD  # Looking a member up in its enum is slow in Python 3.11.


@dataclass(eq=False, slots=True)
class FormuleCar:
    """A car's speed, tyres and place in a race."""

    number: int
    tyres: int
    cell: int
    """The index of the cell that it stands on or beside."""
    position: FormulePosition | None
    """None once it has finished."""
    arrival: int
    """Lower for a car that got to its place sooner."""
    speed: int = 0
    crossings: int = 0
    """Red rows entered; the first only takes it off the grid."""
    beside: bool = False
    """Whether it is on the verge or in the pits."""

    @property
    def laps(self) -> int:
        return self.crossings - 1 if self.crossings else 0


class FormuleTraffic:
    """All the cars of a race, with the cells that they take up."""

    def __init__(self, setup: FormuleSetup, cells: CellTable) -> None:
        self._cells = cells
        self.racing: list[FormuleCar] = []
        self.finished: list[FormuleCar] = []
        self.taken = 0
        """The cells that cars stand on, one bit for each."""
        self._clock = 0
        grid = zip(setup.entrants, GRID, setup.rules.grid_tyres, strict=False)
        for entrant, (lane, row), tyres in grid:
            car = FormuleCar(entrant.number, tyres, 0, None, 0)
            self.racing.append(car)
            self.put(car, CourseArea.ROAD, cells.index[lane + 1, row + 1])

    def put(self, car: FormuleCar, area: CourseArea, cell: int) -> None:
        self._lift(car)
        depth = 0
        if area is _ROAD:
            self.taken |= 1 << cell
        else:
            depth = 1 + len(self._beside(cell))
        self._clock += 1
        car.cell, car.arrival, car.beside = cell, self._clock, depth > 0
        car.position = _position(area, self._cells.name[cell], depth)

    def finish(self, car: FormuleCar) -> None:
        self._lift(car)
        self.racing.remove(car)
        self.finished.append(car)

    def order(self) -> list[FormuleCar]:
        """Return the cars still racing, leader first (F5, F13, F15)."""
        progress = self._cells.progress
        return sorted(
            self.racing,
            key=lambda car: (-car.crossings, -progress[car.cell], car.beside, car.arrival),
        )

    def _lift(self, car: FormuleCar) -> None:
        position, car.position = car.position, None
        if position is None:
            return
        if not car.beside:
            self.taken &= ~(1 << car.cell)
            return
        car.beside = False
        for depth, other in enumerate(self._beside(car.cell), 1):
            other.position = _position(position.area, position.cell, depth)

    def _beside(self, cell: int) -> list[FormuleCar]:
        there = [car for car in self.racing if car.cell == cell and car.beside]
        return sorted(there, key=lambda car: car.arrival)


def is_on_verge(car: FormuleCar) -> bool:
    return car.position is not None and car.position.area is CourseArea.VERGE
