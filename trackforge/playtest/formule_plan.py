"""The turns that a lone Formule car needs on average, from every cell, speed and stock of tyres.

Cars only move forward, so one pass from the finish backwards solves it, for all speeds and stocks
at once. A path is declared before its dice are thrown (F6), so a cell cannot pass on just one best
way ahead: it passes on each way that is not beaten at every stock of tyres.
"""

from functools import cache
from itertools import groupby
from sys import getsizeof

import numpy as np
from numpy.typing import NDArray

from trackforge.base.caching import bounded_cache
from trackforge.base.house_rules import FACES, SPEED_STEP, FormuleRules, VergeReturn
from trackforge.course.cells import Cells
from trackforge.engine.formule.paths import Ending, Path
from trackforge.engine.formule.tyres import change_costs
from trackforge.playtest.solving import Solvable

Turns = NDArray[np.float64]
"""The last axis is the stock of tyres. Speeds are given as cells a move."""

_LAPS_AHEAD = 3
"""With more laps to go than these, a car drives as if it had these."""
_CELL_BYTES = 1100
"""What Python adds to one cell's tables: the arrays' headers, their keys and their slots."""
_SAME = 1e-11
_WAYS_ONCE_INEXACT = 8
"""Keeping many ways is slow, and no longer worth it once the result is only a lower bound."""


def plan_bytes(cells: Cells, rules: FormuleRules, laps: int) -> int:
    """A solved plan holds two tables for each cell of each lap that it looks ahead."""
    speeds = rules.top_speed // SPEED_STEP + 1
    stocks = max(*rules.grid_tyres, rules.pit_tyres) + 1
    tables = 2 * np.float64().nbytes * speeds * stocks
    return (tables + _CELL_BYTES) * min(laps, _LAPS_AHEAD) * len(cells.name)


class Plan(Solvable):
    """A lap is named by `reds`: the red rows to enter up to the finish, a cell's own included."""

    def __init__(
        self,
        cells: Cells,
        rules: FormuleRules,
        laps: int,
        *,
        dread: float = 0,
        haste: float = 0,
        thrift: float = 0,
        most_ways: int = 1,
    ) -> None:
        """Three costs in turns are added to the real ones: `dread` for going off, `haste` for
        each cell of the finishing move, and `thrift` for each tyre spent.

        Where a cell has over `most_ways` ways ahead, the car may pick among the last of them after
        its dice. That is much quicker to solve and a shade too hopeful, and `exact` is then False.
        """
        self.exact = True
        self._cells, self._rules, self._laps = cells, rules, laps
        self._dread, self._haste, self._most_ways = dread, haste, most_ways
        self._tables = _Tables(rules)
        self._wear = thrift * (rules.pit_tyres - np.arange(self._tables.stocks))
        """By the tyres left at the pits or the finish: the cost of those that were spent."""
        self._depth = min(laps, _LAPS_AHEAD)
        self._rolling: dict[tuple[int, int], Turns] = {}
        self._moving: dict[tuple[int, int], Turns] = {}
        self._standing: dict[tuple[int, int], Turns] = {}
        verges = set(cells.verge.values())
        self._stepped_onto = verges if rules.verge_return is VergeReturn.WHOLE_TURN else set()
        """The cells that a car spends a turn stepping onto from the verge (F12)."""
        running = (verges - self._stepped_onto) | {cells.pit_cell}
        self._returns_from = {cells.successors[cell][0]: cell for cell in running}
        """By the first cell of an ordinary move from beside the road: the cell stood beside."""
        self._off = bounded_cache(self._turns_off, getsizeof)
        self._blocks = self._blocks_from_the_finish()
        self._ahead: dict[int, Turns] = {}
        super().__init__(len(self._blocks))

    def reds(self, crossings: int) -> int:
        """The red rows ahead of a car that has entered so many."""
        return min(self._laps + 1 - crossings, self._depth) if crossings else self._depth + 1

    def turns(self, reds: int, cell: int) -> Turns:
        """By speed, for a car on the road with `reds` ahead of it."""
        return self._rolling[reds + self._cells.red[cell], cell]

    def hopes(self, reds: int, cell: int) -> Turns:
        """By the speed that is set and paid for: the turns after the best move from this cell."""
        return self._moving[reds + self._cells.red[cell], cell]

    def after(self, reds: int, speed: int, path: Path) -> Turns:
        """The turns after a move along this path, by the tyres that the car sets out with."""
        way, tables, step = path.cells, self._tables, speed // SPEED_STEP
        entered = list(map(self._cells.red.__getitem__, way))
        left = reds - sum(entered)
        if path.ending is Ending.FINISH or left < 1:
            turns = self._wear + self._haste * len(way)
        elif path.ending is Ending.PITS:
            turns = self._pit_stop(left)
        else:
            turns = self.turns(left, way[-1])[step]
        for index in sorted(set(path.throws), reverse=True):
            dice, ahead = path.throws.count(index), max(reds - sum(entered[:index]), 1)
            turns = tables.stay[dice].dot(turns) + self._off(ahead, way[index], step, dice)
        return turns

    def _turns_off(self, reds: int, cell: int, speed: int, dice: int) -> Turns:
        """What going off at a marked cell adds to the mean."""
        tables, verge = self._tables, self._standing[reds, self._cells.verge[cell]]
        turns: Turns = tables.off[dice] @ (verge[tables.stopped[speed]] + self._dread)
        return turns

    def _pit_stop(self, reds: int) -> Turns:
        return self._wear + self._standing[reds, self._cells.pit_cell].item(self._rules.pit_tyres)

    def _blocks_from_the_finish(self) -> list[tuple[int, list[int]]]:
        """Each segment of each lap, as its `reds` and its cells."""
        cells = self._cells
        backwards = sorted(range(len(cells.name)), key=lambda c: -(cells.progress[c] or cells.lap))
        lap = [list(block) for _stretch, block in groupby(backwards, cells.stretch.__getitem__)]
        blocks = [(reds, block) for reds in range(1, self._depth + 1) for block in lap]
        blocks.append((self._depth + 1, lap[0]))  # the grid
        return blocks

    def _take_step(self, step: int) -> None:
        reds, block = self._blocks[step]
        self._ahead = self._solve_block(reds, block, self._ahead)

    def _solve_block(
        self, reds: int, block: list[int], ahead: dict[int, Turns]
    ) -> dict[int, Turns]:
        """One segment. An owner's may put a car back before a mark, so it repeats until stable."""
        verges = self._cells.verge
        keys = [(reds, verges[cell]) for cell in block if cell in verges]
        for key in keys:
            self._standing.setdefault(key, np.zeros(self._tables.stocks))
        while True:
            used = []
            for cell in block:
                ways = self._arriving(reds, cell, ahead)
                if cell in self._stepped_onto:
                    self._standing[reds, cell] = 1 + self._rolling[reds, cell][0]
                if cell in verges:
                    used.append(self._standing[reds, verges[cell]])
                    ways = self._tables.thrown(
                        ways, self._cells.limit[cell], used[-1] + self._dread
                    )
                ahead[cell] = ways
                if cell in self._returns_from:
                    start = self._tables.choose(self._tables.first_cells(ways))[0]
                    self._standing[reds, self._returns_from[cell]] = start
            changes = (self._standing[key] - old for key, old in zip(keys, used, strict=True))
            if all(np.abs(change).max() < _SAME for change in changes):
                return {cell: ahead[cell] for cell in block}

    def _arriving(self, reds: int, cell: int, ahead: dict[int, Turns]) -> Turns:
        """The ways on from a cell whose dice are survived, by leg, way and tyres."""
        tables, red = self._tables, self._cells.red[cell]
        if red and reds == 1:
            finishing: Turns = self._wear + self._haste * tables.driven[:, None, None]
            return finishing
        onward = np.concatenate([ahead[on] for on in self._cells.successors[cell]], axis=1)
        pits = self._pit_stop(reds - 1) if red and reds <= self._depth else None
        moving = tables.first_cells(onward)
        if pits is not None:
            moving = np.minimum(moving, pits)
        moving[0] = tables.choose(moving)[0]
        rolling = self._rolling[reds, cell] = tables.choose(moving)
        self._moving[reds, cell] = moving
        ways = np.roll(onward, 1, axis=0)
        ways[tables.last_legs] = rolling[1:, None]
        if pits is not None:
            ways = np.concatenate([ways, np.full_like(ways[:, :1], pits)], axis=1)
        return self._unbeaten(ways)

    def _unbeaten(self, ways: Turns) -> Turns:
        most = self._most_ways
        if most > 1:
            legs = np.arange(len(ways))[:, None]
            ways = ways[legs, ways.sum(axis=2).argsort(axis=1)]
            beats = np.array([(leg[:, None] <= leg + _SAME).all(axis=2) for leg in ways])
            beaten = np.triu(beats, 1).any(axis=1)
            # Legs with fewer ways than the others fill up with beaten ones, which do no harm.
            kept = beaten.argsort(axis=1, kind="stable")[:, : (~beaten).sum(axis=1).max()]
            ways = ways[legs, kept]
        if ways.shape[1] > most:
            self.exact, self._most_ways = False, min(most, _WAYS_ONCE_INEXACT)
            ways[:, most - 1] = ways[:, most - 1 :].min(axis=1)
        return ways[:, :most]


class _Tables:
    """The house rules as arrays. A leg is a speed with the cells that are still to be driven."""

    def __init__(self, rules: FormuleRules) -> None:
        costs = np.array([list(row.values()) for row in change_costs(rules).values()])
        self.stocks = max(*rules.grid_tyres, rules.pit_tyres) + 1
        left = np.arange(self.stocks) - costs[:, :, None]
        self._speeds = np.arange(len(costs))[:, None]
        self._left = np.maximum(left, 0)
        self._turn = np.where(left < 0, np.inf, 1.0)
        self._turn[0, 0] = np.inf  # F6
        self.stopped = self._left[:, 0]
        """By speed and tyres: the tyres left after going off (F10)."""
        legs = [(speed, to_go) for speed in range(len(costs)) for to_go in range(speed)]
        self._speed, to_go = np.array(legs).T
        self.driven = self._speed - to_go
        self.last_legs = np.flatnonzero(to_go == 0)
        self._first_legs = np.flatnonzero(self.driven == 1)
        self.stay, self.off = _dice(rules, self.stocks, len(costs))
        self._dice_at = cache(self._dice_by_leg)

    def first_cells(self, ways: Turns) -> Turns:
        """By speed: the best of these ways as a whole move. The row for standing is left open."""
        moving = np.zeros((len(self._speeds), self.stocks))
        moving[1:] = ways[self._first_legs].min(axis=1)
        return moving

    def choose(self, moving: Turns) -> Turns:
        """By the speed before: one more turn, at the best speed that the car can pay for."""
        turns: Turns = (moving[self._speeds, self._left] + self._turn).min(axis=1)
        return turns

    def thrown(self, ways: Turns, limit: int | None, verge: Turns) -> Turns:
        """The same ways, before the dice of a cell with this safe speed."""
        stay, off = self._dice_at(limit)
        turns: Turns = ways @ stay + verge[self.stopped[self._speed]][:, None] @ off
        return turns

    def _dice_by_leg(self, limit: int) -> tuple[Turns, Turns]:
        dice = np.maximum((self._speed * SPEED_STEP - limit) // SPEED_STEP, 0)
        return self.stay[dice].swapaxes(1, 2), self.off[dice].swapaxes(1, 2)


def _dice(rules: FormuleRules, stocks: int, most: int) -> tuple[Turns, Turns]:
    """By dice, tyres before and tyres after: the chances of staying on and of going off (F9)."""
    stay_once, off_once = np.zeros((2, stocks, stocks))
    for face, cost in enumerate(rules.die_tyres, 1):
        if face in rules.off_faces:
            off_once += np.eye(stocks) / FACES
        else:
            stay_once += np.eye(stocks, k=-cost) / FACES
            off_once[:cost, 0] += 1 / FACES
    stay, off = [np.eye(stocks)], [np.zeros((stocks, stocks))]
    for _die in range(most):
        off.append(off[-1] + stay[-1] @ off_once)
        stay.append(stay[-1] @ stay_once)
    return np.array(stay), np.array(off)
