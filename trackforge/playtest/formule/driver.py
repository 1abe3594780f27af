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
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.progress import Progress
from trackforge.base.speeds import SPEED_STEP
from trackforge.base.style import Style
from trackforge.engine.formule.actions import FormuleAction, NoWay, SetSpeed
from trackforge.engine.formule.paths import PathFinder, PathOffer, PathStart
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.formule.tyres import change_costs
from trackforge.playtest.formule.plan import FormulePlan, Turns, formule_memory
from trackforge.playtest.plan_cache import cached_plan, per_race

_OFF_PENALTY = {Style.CAREFUL: 1.0, Style.BALANCED: 1 / 3, Style.BOLD: 0.0}
"""The turns that going off is taken to cost, beyond what it costs a lone car."""
FASTEST_STYLE = Style.BOLD
"""With no penalty for going off, a lone car takes the fewest turns on average."""
_FINISH_PENALTY = 0.12
"""The turns added for each cell of the last move: in a round, the car ahead finishes first."""
_TYRE_PENALTY = 1e-4
"""The turns added for each tyre: too few to change a real choice, but none is spent for nothing."""
_DIGITS = 9
"""Turns are rounded to these, so that rounding errors never decide between equal moves."""
_SPARE_TYRES = 3
"""Behind other cars, a driver reckons on an even chance of losing these to a forced braking."""
_ROW_BYTES = 150
"""The size of a row in a cached list of speeds or of offers."""


class RatedMove(NamedTuple):
    """A speed and a path, with the driver's estimate of their worth."""

    turns: float
    """The turns still to come after this move, with the style's penalties added."""
    speed: int
    offer: PathOffer | None
    """The offer is None for braking to a stop."""


def drive_formule(race: FormuleRace, style: Style) -> FormuleAction:
    if race.returning:
        return race.legal_actions()[0]
    choice = best_move(race, style)
    if choice is None:
        return NoWay()
    if race.speed and choice.offer:
        return race.finder.around(choice.offer, race.speed, race.others).drive
    return SetSpeed(choice.speed)


def prepare_formule(race: FormuleRace, style: Style, progress: Progress) -> None:
    _ranker_for(race, style).plan.solved(progress)


def best_move(race: FormuleRace, style: Style, excluded: int | None = None) -> RatedMove | None:
    """Return the best move at any speed but `excluded`, or None if there is no free path."""
    car, others = race.car, race.others
    speeds = race.speeds() if race.speed is None else (race.speed,)
    ranker = _ranker_for(race, style)
    tyres = car.tyres + (0 if race.speed is None else ranker.costs[car.speed][race.speed])
    red_rows = ranker.plan.solved().red_rows(car.crossings)
    spare = _SPARE_TYRES if others & ranker.in_sight(car.cell) else 0
    best, best_rank = None, (inf, 0, 0)
    for best_case, cost, speed in ranker.best_cases(red_rows, car.cell, car.speed, tyres, spare):
        if _sort_key(best_case, cost, speed) >= best_rank:
            break  # Listing a speed's paths is the slow part.
        if speed == excluded or speed not in speeds:
            continue
        if not speed:
            return RatedMove(best_case, 0, None)
        for turns, equals in ranker.ranking(red_rows, race.start, speed, tyres - cost, spare):
            if (rank := _sort_key(turns, cost, speed)) >= best_rank:
                break
            if offer := ranker.most_natural(equals, car.cell, others):
                best, best_rank = RatedMove(turns, speed, offer), rank
                break
    return best


def _sort_key(turns: float, cost: int, speed: int) -> tuple[float, int, int]:
    """Return a key that is lower for a better move."""
    return turns, cost, -speed


class _MoveRanker:
    """The moves on an empty road, best first, worked out as they are needed."""

    def __init__(self, paths: PathFinder, rules: FormuleRules, plan: FormulePlan) -> None:
        self.paths, self.plan = paths, plan
        self.costs = change_costs(rules)
        self._reach = rules.top_speed // SPEED_STEP
        self.best_cases = bounded_cache(self._best_cases, lambda rows: _ROW_BYTES * len(rows))
        self.ranking = bounded_cache(self._ranking, lambda rows: _ROW_BYTES * len(rows))
        self.in_sight = bounded_cache(self._in_sight, getsizeof)
        self._weighed = bounded_cache(self._weigh, lambda weighed: weighed[1].nbytes + _ROW_BYTES)

    def most_natural(self, offers: Iterable[PathOffer], start: int, taken: int) -> PathOffer | None:
        """Pick the safest, then furthest, then straightest offer that other cars leave open."""
        cells = self.paths.cells
        best, best_rank = None, (inf, 0, 0)
        for offer in offers:
            if (changes := self.paths.lane_changes(offer, taken)) is not None:
                gone = (cells.progress[offer.last.cell] - cells.progress[start]) % cells.lap
                if (rank := (len(offer.path.throws), -gone, changes)) < best_rank:
                    best, best_rank = offer, rank
        return best

    def _in_sight(self, cell: int) -> int:
        """Return the cells within one move at top speed, as a bit mask."""
        seen, row = 0, {cell}
        for _step in range(self._reach):
            row = {on for here in row for on in self.paths.cells.successors[here]}
            seen |= sum(1 << on for on in row)
        return seen

    def _best_cases(
        self, red_rows: int, cell: int, before: int, tyres: int, spare: int
    ) -> list[tuple[float, int, int]]:
        """List the best case, cost and speed for each speed that can be paid for, best first."""
        best_case = self.plan.best_cases(red_rows, cell).item
        best_cases = (
            (
                round((best_case(row, left) + best_case(row, max(left - spare, 0))) / 2, _DIGITS),
                cost,
                speed,
            )
            for row, (speed, cost) in enumerate(self.costs[before].items())
            if (left := tyres - cost) >= 0
        )
        return sorted(best_cases, key=lambda move: _sort_key(*move))

    def _ranking(
        self, red_rows: int, start: PathStart, speed: int, tyres: int, spare: int
    ) -> list[tuple[float, tuple[PathOffer, ...]]]:
        """Return the offers in groups of equal worth, each with its turns, best first."""
        offers, turns = self._weighed(red_rows, start, speed)
        weighted = (turns[tyres] + turns[max(tyres - spare, 0)]) / 2 if spare else turns[tyres]
        groups: dict[float, tuple[PathOffer, ...]] = {}
        for worth, offer in zip(weighted.round(_DIGITS).tolist(), offers, strict=True):
            groups[worth] = (*groups.get(worth, ()), offer)
        return sorted(groups.items())

    def _weigh(
        self, red_rows: int, start: PathStart, speed: int
    ) -> tuple[tuple[PathOffer, ...], Turns]:
        offers = self.paths.offers(start, speed)
        return offers, np.array(
            [self.plan.after(red_rows, speed, offer.path) for offer in offers]
        ).T


def _cached_ranker(race: FormuleRace, style: Style) -> _MoveRanker:
    paths, rules, laps, rivals = race.finder, race.rules, race.setup.laps, len(race.cars) > 1

    def ranker() -> _MoveRanker:
        off_penalty, finish_penalty = _OFF_PENALTY[style], _FINISH_PENALTY * rivals
        plan = FormulePlan(
            paths.cells,
            rules,
            laps,
            off_penalty=off_penalty,
            finish_penalty=finish_penalty,
            tyre_penalty=_TYRE_PENALTY,
        )
        return _MoveRanker(paths, rules, plan)

    key = paths, rules, laps, style, rivals
    return cached_plan(key, formule_memory(race.setup), ranker)


_ranker_for = per_race(_cached_ranker, formule_memory)
