"""A Formule driver who looks a few moves ahead and puts a price on tyres.

Everything is valued in cells gained. Tyres grow dearer as they run short for the road that is left.
"""

from functools import cache, lru_cache, partial
from math import inf
from operator import itemgetter

from trackforge.base.house_rules import SPEED_STEP, FormuleRules
from trackforge.engine.formule.actions import FormuleAction, NoWay, SetSpeed
from trackforge.engine.formule.paths import Ending, Offer, Path, Paths, Start
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.formule.tyres import change_costs, risk_of
from trackforge.playtest.formule_plan import MOVES_AHEAD, Planner

_PRICES = ((0.12, 1.6), (0.3, 0.9), (0.6, 0.5), (inf, 0.15))
"""Up to so many tyres for each cell left of the lap, a tyre is worth so many cells."""
_PLENTY = 8
"""Cars with half as many tyres or more run much the same risks, so they share their rankings."""


def drive_formule(race: FormuleRace) -> FormuleAction:
    road, car = _road(race.finder, race.rules), race.car
    costs = road.costs[car.speed]
    tyres = car.tyres + (0 if race.speed is None else costs[race.speed])
    cells_left = road.to_red[car.cell] + (0 if car.crossings else road.lap)
    price = next(price for most, price in _PRICES if tyres <= most * cells_left)
    best_worth, best_speed, best_offer = -inf, None, None
    speeds = race.speeds() if race.speed is None else [race.speed]
    hopes = (
        (road.hope(race.start, speed, price) - price * costs[speed], speed) for speed in speeds
    )
    for hope, speed in sorted(hopes, reverse=True):
        if hope <= best_worth:
            break  # Listing a speed's paths is the slow part.
        if not speed:
            best_worth, best_speed = hope, 0
            continue
        paid = price * costs[speed]
        for worth, offer in road.ranking(race.start, speed, tyres - costs[speed], price):
            if worth - paid <= best_worth:
                break
            if road.paths.is_open(offer, race.others):
                best_worth, best_speed, best_offer = worth - paid, speed, offer
    if race.speed and best_offer:
        return road.paths.around(best_offer, race.speed, race.others).drive
    return NoWay() if best_speed is None else SetSpeed(best_speed)


class _Road:
    """What each cell and speed is worth on an empty road, worked out as it is needed."""

    def __init__(self, paths: Paths, rules: FormuleRules) -> None:
        self.paths = paths
        self.costs = change_costs(rules)
        self._cells = self.paths.cells
        self.to_red = self._cells.to_red
        self.lap = self.to_red[self._cells.pit_cell]
        self._pit_tyres = rules.pit_tyres
        self._home = (MOVES_AHEAD + 2) * rules.top_speed / SPEED_STEP
        self._risk = lru_cache(None)(partial(risk_of, rules))
        self._prospects = cache(Planner(self._cells, rules).prospects)
        # Rankings hold on to sets of cells, which grow with the circuit.
        self._ranked = lru_cache(min(1 << 15, (1 << 23) // len(self.to_red)))(self._rank)

    def hope(self, start: Start, speed: int, price: float) -> float:
        """The most that a move at this speed is expected to be worth, whatever the traffic."""
        if speed and self._near_line(start, speed):
            return inf
        return self._prospects(price).best.item(speed // SPEED_STEP, start.cell)

    def _near_line(self, start: Start, speed: int) -> bool:
        return start.may_pit or self.to_red[start.cell] * SPEED_STEP <= speed

    def ranking(
        self, start: Start, speed: int, tyres: int, price: float
    ) -> list[tuple[float, Offer]]:
        """The paths at a speed with their worth, best first."""
        if not self._near_line(start, speed) or start.to_finish == 1:
            tyres = _PLENTY if tyres >= _PLENTY // 2 else tyres
        return self._ranked(start, speed, tyres, price)

    def _rank(
        self, start: Start, speed: int, tyres: int, price: float
    ) -> list[tuple[float, Offer]]:
        worths = (
            (self._worth(start.cell, speed, offer.path, tyres, price), offer)
            for offer in self.paths.offers(start, speed)
        )
        return sorted(worths, key=itemgetter(0), reverse=True)

    def _worth(self, cell: int, speed: int, path: Path, tyres: int, price: float) -> float:
        prospects = self._prospects(price)
        if path.ending is Ending.ROAD:
            end = path.cells[-1]
            worth = self._gain(cell, path.cells, end)
            worth += prospects.rolling.item(speed // SPEED_STEP, end)
        elif path.ending is Ending.PITS:
            end = self._cells.pit_cell
            worth = self._gain(cell, path.cells, end) + prospects.standing.item(end)
            worth += self._stock_worth(self._pit_tyres) - self._stock_worth(tyres)
        else:
            worth = self._home
        if not path.throws:
            return worth
        risk = self._risk(len(path.throws), tyres)
        first = path.throws[0]
        verge = self._cells.verge[path.cells[first]]
        off = self._gain(cell, path.cells[:first], verge) - price * min(self.costs[speed][0], tyres)
        off += prospects.standing.item(verge)
        return (1 - risk.off) * worth + risk.off * off - price * risk.tyres

    def _stock_worth(self, tyres: int) -> float:
        """What so many tyres are worth over a whole lap: the sum of their falling prices."""
        worth = below = 0.0
        for most, price in _PRICES:
            counted = min(tyres, most * self.lap)
            worth, below = worth + (counted - below) * price, counted
        return worth

    def _gain(self, cell: int, way: tuple[int, ...], end: int) -> float:
        laps = sum(map(self._cells.red.__getitem__, way))
        return self.to_red[cell] - self.to_red[end] + laps * self.lap


@lru_cache(maxsize=4)
def _road(paths: Paths, rules: FormuleRules) -> _Road:
    return _Road(paths, rules)
