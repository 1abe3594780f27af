"""A Formule driver who takes the free path that a lone car's plan values most.

Of equally good moves it takes the natural one: the cheapest in tyres, then the fastest, then the
one with the fewest dice, the one that gets furthest, and the straightest.
"""

from dataclasses import dataclass
from math import inf
from random import Random
from sys import getsizeof

import numpy as np

from trackforge.base.caching import bounded_cache
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.speeds import SPEED_STEP
from trackforge.base.style import Style
from trackforge.engine.formule.actions import FormuleAction, NoWay, SetSpeed
from trackforge.engine.formule.paths import CellPath, PathFinder, PathOffer, PathStart
from trackforge.engine.formule.race import FormuleRace
from trackforge.engine.formule.tyres import change_costs, payable_speeds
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
_PRECISION = 1e9
"""Turns are rounded to such parts, so that rounding errors never decide between equal moves."""
_SPARE_TYRES = 3
"""Behind other cars, a driver reckons on an even chance of losing these to a forced braking."""
_ROW_BYTES = 110
"""The size of a row in a cached list of speeds or of offers."""


@dataclass(slots=True)
class RatedMove:
    """A speed and a path, with the driver's estimate of their worth."""

    turns: float
    """The turns still to come after this move, with the style's penalties added."""
    speed: int
    path: CellPath | None
    """The path is None for braking to a stop."""


_SpeedRank = tuple[float, int, int]
"""A move's turns, its cost in tyres and minus its speed. The lowest is the best."""
_TieBreak = tuple[int, int, int, int, PathOffer]
"""An offer after its dice, minus its progress, its lane changes and its index."""
_PathRank = tuple[float, _TieBreak]
"""An offer's turns, then what tells it from its equals. The lowest is the best."""


class FormuleDriver:
    """A driver of one style, for any car in any race of one setup.

    It ranks the moves on an empty road as they are needed, and remembers the rankings.
    """

    def __init__(self, finder: PathFinder, rules: FormuleRules, plan: FormulePlan) -> None:
        self.plan, self._finder = plan, finder
        self._costs, self._payable = change_costs(rules), payable_speeds(rules)
        self._reach = rules.top_speed // SPEED_STEP
        self._best_cases = bounded_cache(self._rank_speeds, lambda rows: _ROW_BYTES * len(rows))
        self._ranking = bounded_cache(self._rank_paths, lambda rows: _ROW_BYTES * len(rows))
        self._in_sight = bounded_cache(self._cells_in_sight, getsizeof)
        self._weighed = bounded_cache(
            self._weigh, lambda weighed: weighed[1].nbytes + _ROW_BYTES * len(weighed[0])
        )
        self._intended: tuple[SetSpeed | None, CellPath | None] = None, None
        """The last speed that it set, with the path that it was set for."""

    def decide(self, race: FormuleRace, rng: Random | None = None) -> FormuleAction:
        if race.speed:
            action, path = self._intended
            if race.actions[-1] is not action and (choice := self.best_move(race)):
                path = choice.path
            assert path is not None
            return path.drive
        if race.returning:
            return race.legal_actions()[0]
        if (choice := self.best_move(race)) is None:
            return NoWay()
        action = SetSpeed(choice.speed)
        self._intended = action, choice.path
        return action

    def best_move(self, race: FormuleRace, excluded: int | None = None) -> RatedMove | None:
        """Return the best move at any speed but `excluded`, or None if there is no free path."""
        car, others, chosen = race.car, race.others, race.speed
        tyres = car.tyres if chosen is None else car.tyres + self._costs[car.speed][chosen]
        red_rows = self.plan.red_rows(car.crossings)
        spare = _SPARE_TYRES if others & self._in_sight(car.cell) else 0
        best, best_rank = None, (inf, 0, 0)
        for best_case in self._best_cases(red_rows, car.cell, car.speed, tyres, spare):
            if best_case >= best_rank:
                break  # Listing a speed's paths is the slow part.
            cost, speed = best_case[1], -best_case[2]
            if speed == excluded or (chosen is not None and speed != chosen):
                continue
            if not speed:
                return RatedMove(best_case[0], 0, None)
            ranking = self._ranking(red_rows, race.start, speed, tyres - cost, spare)
            if found := self._best_free(ranking, speed, others):
                rank = found[0], cost, -speed
                if rank < best_rank:
                    best, best_rank = found[1], rank
        return RatedMove(best_rank[0], -best_rank[2], best) if best else None

    def _best_free(
        self, ranking: list[_PathRank], speed: int, taken: int
    ) -> tuple[float, CellPath] | None:
        """Return the turns and the path of the best offer that other cars leave open."""
        best: tuple[_PathRank, CellPath] | None = None
        for rank in ranking:
            if best and rank > best[0]:
                break
            turns, (dice, behind, _lane_changes, index, offer) = rank
            if not offer.bits & taken:
                return turns, offer.path
            if detour := self._finder.detour(offer, speed, taken):
                rank = turns, (dice, behind, detour[0], index, offer)
                if best is None or rank < best[0]:
                    best = rank, detour[1]
        return best and (best[0][0], best[1])

    def _cells_in_sight(self, cell: int) -> int:
        """Return the cells within one move at top speed, as a bit mask."""
        seen, row = 0, {cell}
        for _step in range(self._reach):
            row = {on for here in row for on in self._finder.cells.successors[here]}
            seen |= sum([1 << on for on in row])
        return seen

    def _rank_speeds(
        self, red_rows: int, cell: int, before: int, tyres: int, spare: int
    ) -> list[_SpeedRank]:
        """Rank the speeds that can be paid for, each by the best that it could turn out."""
        best_case, costs = self.plan.best_cases(red_rows, cell).item, self._costs[before]
        ranks = []
        for speed in self._payable(before, tyres):
            row, left = speed // SPEED_STEP, tyres - costs[speed]
            turns = best_case(row, left)
            if spare:
                turns = (turns + best_case(row, left - spare if left > spare else 0)) / 2
            ranks.append((round(turns * _PRECISION) / _PRECISION, costs[speed], -speed))
        return sorted(ranks)

    def _rank_paths(
        self, red_rows: int, start: PathStart, speed: int, tyres: int, spare: int
    ) -> list[_PathRank]:
        ties, by_tyres = self._weighed(red_rows, start, speed)
        turns = by_tyres[tyres] + by_tyres[tyres - spare if tyres > spare else 0]
        rounded = (np.rint(turns * (_PRECISION / 2)) / _PRECISION).tolist()
        return sorted(zip(rounded, ties, strict=True))

    def _weigh(self, red_rows: int, start: PathStart, speed: int) -> tuple[list[_TieBreak], Turns]:
        """Return the offers, each after what breaks its ties, and their turns by tyres."""
        cells, offers = self._finder.cells, self._finder.offers(start, speed)
        here, ties = cells.progress[start.cell], []
        for index, offer in enumerate(offers):
            gone = (cells.progress[offer.last.cell] - here) % cells.lap
            ties.append((len(offer.path.throws), -gone, offer.lane_changes, index, offer))
        return ties, np.array([self.plan.after(red_rows, speed, offer.path) for offer in offers]).T


def formule_driver(
    race: FormuleRace, style: Style, progress: Progress = ignore_progress
) -> FormuleDriver:
    """Return the race's driver of this style, with its plan solved."""
    driver = _driver_for(race, style)
    driver.plan.solved(progress)
    return driver


def _cached_driver(race: FormuleRace, style: Style) -> FormuleDriver:
    paths, rules, laps, rivals = race.finder, race.rules, race.setup.laps, len(race.cars) > 1

    def driver() -> FormuleDriver:
        off_penalty, finish_penalty = _OFF_PENALTY[style], _FINISH_PENALTY * rivals
        plan = FormulePlan(
            paths.cells,
            rules,
            laps,
            off_penalty=off_penalty,
            finish_penalty=finish_penalty,
            tyre_penalty=_TYRE_PENALTY,
        )
        return FormuleDriver(paths, rules, plan)

    key = paths, rules, laps, style, rivals
    return cached_plan(key, formule_memory(race.setup), driver)


_driver_for = per_race(_cached_driver, formule_memory)
