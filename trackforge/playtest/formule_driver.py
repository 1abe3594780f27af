"""A Formule driver who looks a few moves ahead and puts a price on tyres.

Everything is valued in cells gained. Tyres grow dearer as they run short for the road that is left.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import exp

from trackforge.base.house_rules import MOST_TYRES, SPEED_STEP, FormuleRules
from trackforge.course.cells import Cells
from trackforge.course.formule import FormuleCourse
from trackforge.engine.formule.actions import FormuleAction, NoWay, SetSpeed
from trackforge.engine.formule.paths import FAR, Ending, Path, Start, paths_of
from trackforge.engine.formule.race import FormuleRace, change_costs
from trackforge.engine.formule.risk import risk_of

_MOVES_AHEAD = 2
_DEAREST_TYRE = 2.5
"""The worth of a car's last tyre, in cells."""
_TYRES_A_CELL = 0.25
"""Each so many tyres for a cell of the road left make a tyre e times cheaper."""
_PRICE_STEP = 0.25
"""Prices are rounded, so that a few tables serve every car."""


def drive_formule(race: FormuleRace) -> FormuleAction:
    judge = _Judge(race)
    if race.speed is not None:
        speed = race.speed
        return max(race.paths(speed), key=lambda path: judge.worth(speed, path)).drive
    if not race.speeds():
        return NoWay()
    return SetSpeed(max(race.speeds(), key=judge.best))


class _Judge:
    """Weighs the moves open to the car whose turn it is."""

    def __init__(self, race: FormuleRace) -> None:
        self._race = race
        self._road = road = _road(race.setup.course, race.rules)
        self._costs = road.costs[race.car.speed]
        self._tyres = race.car.tyres + (0 if race.speed is None else self._costs[race.speed])
        left = road.to_red[race.car.cell] + (road.lap if race.start.on_grid else 0)
        price = _DEAREST_TYRE * exp(-self._tyres / (_TYRES_A_CELL * left))
        self._price = max(round(price / _PRICE_STEP), 0.2) * _PRICE_STEP

    def best(self, speed: int) -> float:
        """The worth of a speed with its best path."""
        if speed:
            worth = max([self.worth(speed, path) for path in self._race.paths(speed)])
        else:
            worth = self._road.prospect(self._race.car.cell, 0, False, self._price, _MOVES_AHEAD)
        return worth - self._price * self._costs[speed]

    def worth(self, speed: int, path: Path) -> float:
        road, race = self._road, self._race
        tyres = self._tyres - self._costs[speed]
        worth = road.worth(race.car.cell, speed, path, tyres, self._price, _MOVES_AHEAD)
        if path.ending is Ending.FINISH:
            return worth
        # Tyres are wanted for the next lap too, and the pits hand out new ones.
        if path.ending is Ending.PITS:
            return worth + road.stock_worth(race.rules.pit_tyres) - road.stock_worth(tyres)
        return worth


class _Road:
    """What each cell and speed is worth on an empty road, worked out as it is needed."""

    def __init__(self, course: FormuleCourse, rules: FormuleRules) -> None:
        self._rules = rules
        self._paths = paths_of(course)
        self._cells = cells = self._paths.cells
        self.costs = change_costs(rules)
        self.to_red = _cells_to_red(cells)
        self.lap = self.to_red[cells.pit_cell]
        self._home = (_MOVES_AHEAD + 3) * rules.top_speed / SPEED_STEP
        self.prospect = lru_cache(1 << 17)(self._prospect)
        self._best = lru_cache(1 << 17)(self._best_path)
        self.worth = lru_cache(1 << 16)(self._worth)

    def stock_worth(self, tyres: int) -> float:
        """What so many tyres are worth over one lap: the sum of their falling prices."""
        scale = _TYRES_A_CELL * self.lap
        return _DEAREST_TYRE * scale * (1 - exp(-tyres / scale))

    def _worth(
        self, cell: int, speed: int, path: Path, tyres: int, price: float, moves: int
    ) -> float:
        if path.ending is Ending.FINISH:
            worth = self._home
        else:
            pit = path.ending is Ending.PITS
            end = self._cells.pit_cell if pit else path.cells[-1]
            onward = self.prospect(end, 0 if pit else speed, pit, price, moves)
            worth = self._gain(cell, path.cells, end) + onward
        if not path.throws:
            return worth
        risk = risk_of(self._rules, len(path.throws), tyres)
        way = path.cells[: path.throws[0] + 1]
        verge = self._cells.verge[way[-1]]
        off = self._gain(cell, way[:-1], verge) + self.prospect(verge, 0, True, price, moves)
        off -= price * min(self.costs[speed][0], tyres)
        return (1 - risk.off) * worth + risk.off * off - price * risk.tyres

    def _gain(self, cell: int, way: tuple[int, ...], end: int) -> int:
        laps = sum(self._cells.red[step] for step in way)
        return self.to_red[cell] - self.to_red[end] + laps * self.lap

    def _prospect(self, cell: int, speed: int, beside: bool, price: float, moves: int) -> float:
        """The most that a car here can gain in so many more moves."""
        if not moves:
            return speed / SPEED_STEP / 2
        return max(
            self._best(cell, after, beside, price, moves - 1) - price * cost
            for after, cost in self.costs[speed].items()
            if after
        )

    def _best_path(self, cell: int, speed: int, beside: bool, price: float, moves: int) -> float:
        return max(
            self._worth(cell, speed, path, MOST_TYRES, price, moves)
            for path in self._open_road(cell, speed, beside)
        )

    def _open_road(self, cell: int, speed: int, beside: bool) -> Iterator[Path]:
        for path in self._paths.free(Start(cell, beside, FAR, False, False), speed, 0):
            if path.ending is Ending.ROAD:
                yield path


@lru_cache(maxsize=4)
def _road(course: FormuleCourse, rules: FormuleRules) -> _Road:
    return _Road(course, rules)


def _cells_to_red(cells: Cells) -> list[int]:
    """The fewest cells from each cell to the next red one."""
    steps = [0] * len(cells.name)
    for cell in sorted(range(len(steps)), key=cells.progress.__getitem__, reverse=True):
        steps[cell] = 1 + min(0 if cells.red[on] else steps[on] for on in cells.successors[cell])
    return steps
