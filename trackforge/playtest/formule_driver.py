"""A Formule driver who takes the free path that a lone car's plan values most.

Of equally good moves it takes the natural one: the cheapest in tyres, then the fastest, then the
one with the fewest dice, the one that gets furthest, and the straightest.
"""

from collections.abc import Iterable
from math import inf
from sys import getsizeof
from typing import NamedTuple

import numpy as np

from trackforge.base.caching import bounded_cache
from trackforge.base.house_rules import SPEED_STEP, FormuleRules
from trackforge.base.progress import Progress
from trackforge.base.style import Style
from trackforge.engine.formule.actions import FormuleAction, NoWay, SetSpeed
from trackforge.engine.formule.paths import Offer, Paths, Start
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.formule.tyres import change_costs
from trackforge.playtest.formule_plan import Plan, Turns, plan_bytes
from trackforge.playtest.plan_cache import cached_plan, per_race

_DREAD = {Style.CAREFUL: 1.0, Style.BALANCED: 1 / 3, Style.BOLD: 0.0}
"""The turns that going off is felt to cost, beyond what it costs a lone car."""
FASTEST_STYLE = Style.BOLD
"""With no dread, a lone car takes the fewest turns on average."""
_HASTE = 0.12
"""Turns for each cell left before the last move: within a round, the car ahead finishes first."""
_THRIFT = 1e-4
"""Turns for each tyre: too few to change a real choice, but none is spent for nothing."""
_DIGITS = 9
"""Turns are rounded to these, so that rounding errors never decide between equal moves."""
_SPARE_TYRES = 3
"""Behind other cars, a driver reckons on an even chance of losing these to a forced braking."""
_ROW_BYTES = 150
"""A row in a cached list of speeds or of offers."""


class Choice(NamedTuple):
    turns: float
    """Those still to come after this move, as the driver feels them."""
    speed: int
    offer: Offer | None
    """None for braking to a stop."""


def drive_formule(race: FormuleRace, style: Style) -> FormuleAction:
    if race.returning:
        return race.legal_actions()[0]
    choice = best_choice(race, style)
    if choice is None:
        return NoWay()
    if race.speed and choice.offer:
        return race.finder.around(choice.offer, race.speed, race.others).drive
    return SetSpeed(choice.speed)


def prepare_formule(race: FormuleRace, style: Style, progress: Progress) -> None:
    _road_of(race, style).plan.solved(progress)


def best_choice(race: FormuleRace, style: Style, but: int | None = None) -> Choice | None:
    """The best move at any speed but this one, or None if there is no free path."""
    car, others = race.car, race.others
    speeds = race.speeds() if race.speed is None else (race.speed,)
    road = _road_of(race, style)
    tyres = car.tyres + (0 if race.speed is None else road.costs[car.speed][race.speed])
    reds = road.plan.solved().reds(car.crossings)
    spare = _SPARE_TYRES if others & road.in_sight(car.cell) else 0
    best, best_rank = None, (inf, 0, 0)
    for hope, cost, speed in road.hopes(reds, car.cell, car.speed, tyres, spare):
        if _rank(hope, cost, speed) >= best_rank:
            break  # Listing a speed's paths is the slow part.
        if speed == but or speed not in speeds:
            continue
        if not speed:
            return Choice(hope, 0, None)
        for turns, equals in road.ranking(reds, race.start, speed, tyres - cost, spare):
            if (rank := _rank(turns, cost, speed)) >= best_rank:
                break
            if offer := road.most_natural(equals, car.cell, others):
                best, best_rank = Choice(turns, speed, offer), rank
                break
    return best


def _rank(turns: float, cost: int, speed: int) -> tuple[float, int, int]:
    """Lower for a better move."""
    return turns, cost, -speed


class _Road:
    """The moves on an empty road, best first, worked out as they are needed."""

    def __init__(self, paths: Paths, rules: FormuleRules, plan: Plan) -> None:
        self.paths, self.plan = paths, plan
        self.costs = change_costs(rules)
        self._reach = rules.top_speed // SPEED_STEP
        self.hopes = bounded_cache(self._hopes, lambda rows: _ROW_BYTES * len(rows))
        self.ranking = bounded_cache(self._ranking, lambda rows: _ROW_BYTES * len(rows))
        self.in_sight = bounded_cache(self._in_sight, getsizeof)
        self._weighed = bounded_cache(self._weigh, lambda weighed: weighed[1].nbytes + _ROW_BYTES)

    def most_natural(self, offers: Iterable[Offer], start: int, taken: int) -> Offer | None:
        """Of the offers that other cars leave open: the safest, the furthest, the straightest."""
        cells = self.paths.cells
        best, best_rank = None, (inf, 0, 0)
        for offer in offers:
            if (changes := self.paths.lane_changes(offer, taken)) is not None:
                gone = (cells.progress[offer.last.cell] - cells.progress[start]) % cells.lap
                if (rank := (len(offer.path.throws), -gone, changes)) < best_rank:
                    best, best_rank = offer, rank
        return best

    def _in_sight(self, cell: int) -> int:
        """The cells within one move at top speed."""
        seen, row = 0, {cell}
        for _step in range(self._reach):
            row = {on for here in row for on in self.paths.cells.successors[here]}
            seen |= sum(1 << on for on in row)
        return seen

    def _hopes(
        self, reds: int, cell: int, before: int, tyres: int, spare: int
    ) -> list[tuple[float, int, int]]:
        """Each speed that can be paid for, best first: its best case, its cost and the speed."""
        hope = self.plan.hopes(reds, cell).item
        hopes = (
            (round((hope(row, left) + hope(row, max(left - spare, 0))) / 2, _DIGITS), cost, speed)
            for row, (speed, cost) in enumerate(self.costs[before].items())
            if (left := tyres - cost) >= 0
        )
        return sorted(hopes, key=lambda move: _rank(*move))

    def _ranking(
        self, reds: int, start: Start, speed: int, tyres: int, spare: int
    ) -> list[tuple[float, tuple[Offer, ...]]]:
        """The offers in groups of equal worth, each with its turns, best first."""
        offers, turns = self._weighed(reds, start, speed)
        felt = (turns[tyres] + turns[max(tyres - spare, 0)]) / 2 if spare else turns[tyres]
        groups: dict[float, tuple[Offer, ...]] = {}
        for worth, offer in zip(felt.round(_DIGITS).tolist(), offers, strict=True):
            groups[worth] = (*groups.get(worth, ()), offer)
        return sorted(groups.items())

    def _weigh(self, reds: int, start: Start, speed: int) -> tuple[tuple[Offer, ...], Turns]:
        offers = self.paths.offers(start, speed)
        return offers, np.array([self.plan.after(reds, speed, offer.path) for offer in offers]).T


@per_race
def _road_of(race: FormuleRace, style: Style) -> _Road:
    paths, rules, laps, rivals = race.finder, race.rules, race.setup.laps, len(race.cars) > 1

    def road() -> _Road:
        dread, haste = _DREAD[style], _HASTE * rivals
        plan = Plan(paths.cells, rules, laps, dread=dread, haste=haste, thrift=_THRIFT)
        return _Road(paths, rules, plan)

    key = paths, rules, laps, style, rivals
    return cached_plan(key, plan_bytes(paths.cells, rules, laps), road)
