"""The turns that a lone Formule car needs on average, from every cell, speed and stock of tyres.

Cars only move forward, so one pass from the finish backwards solves it, for all speeds and stocks
at once. A path is declared before its dice are thrown (F6), so a cell cannot pass on just one best
path ahead: it passes on each path that is not beaten at every stock of tyres.
"""

from functools import reduce
from itertools import groupby
from sys import getsizeof

import numpy as np
from numpy.typing import NDArray

from trackforge.base.caching import MAX_CACHED_BYTES, bounded_cache
from trackforge.base.formule.house_rules import FormuleRules, VergeReturn
from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.base.speeds import SPEED_STEP
from trackforge.course.formule.cells import CellTable, cells_of
from trackforge.engine import FormuleSetup
from trackforge.engine.formule.paths import CellPath, PathEnding
from trackforge.engine.formule.tyres import change_costs
from trackforge.playtest.formule.course import middle_lane_length
from trackforge.playtest.memory import SLOW_PACE, MemoryEstimate
from trackforge.playtest.stepwise_plan import StepwisePlan

Turns = NDArray[np.float64]
"""The last axis is the stock of tyres. Speeds are given as cells a move."""

_MAX_LAPS_AHEAD = 3
"""With more laps to go than these, a car drives as if it had these."""
_CELL_BYTES = 1100
"""What Python adds to one cell's tables: the arrays' headers, their keys and their slots."""
_TOLERANCE = 1e-11
_ON_ROAD = PathEnding.ROAD  # Looking a member up in its enum is slow in Python 3.11.
_MAX_INEXACT_PATHS = 8
"""Keeping many paths is slow, and no longer worth it once the result is only a lower bound."""
_PAIRS_AT_ONCE = 10_000
"""Comparing more pairs of paths in one step would take too much memory."""


def plan_bytes(cells: CellTable, rules: FormuleRules, laps: int) -> int:
    """Estimate a solved plan's size. It holds two tables for each cell of each lap ahead."""
    speeds = rules.top_speed // SPEED_STEP + 1
    stocks = max(*rules.grid_tyres, rules.pit_tyres) + 1
    tables = 2 * np.float64().nbytes * speeds * stocks
    return (tables + _CELL_BYTES) * min(laps, _MAX_LAPS_AHEAD) * len(cells.name)


def formule_memory(setup: FormuleSetup) -> MemoryEstimate:
    return MemoryEstimate(
        setup,
        middle_lane_length(setup.course),
        plan_bytes(cells_of(setup.course), setup.rules, setup.laps),
        _("Try a shorter circuit, fewer laps, or house rules with fewer tyres or speeds."),
        MAX_CACHED_BYTES,
        min(SLOW_PACE, setup.rules.top_speed // SPEED_STEP),
    )


class FormulePlan(StepwisePlan):
    """The expected turns to the finish, for every cell, speed and stock of tyres.

    A lap is named by `red_rows`: those to enter up to the finish, a cell's own included.
    """

    def __init__(
        self,
        cells: CellTable,
        rules: FormuleRules,
        laps: int,
        *,
        off_penalty: float = 0,
        finish_penalty: float = 0,
        tyre_penalty: float = 0,
        max_paths: int = 1,
    ) -> None:
        """Three costs in turns are added to the real ones: `off_penalty` for going off,
        `finish_penalty` for each cell of the finishing move, and `tyre_penalty` for each tyre
        spent.

        Where a cell has over `max_paths` paths ahead, the car may pick among the last of them after
        its dice. That is much quicker to solve and slightly too low, and `exact` is then False.
        """
        self.exact = True
        self._cells, self._rules, self._laps = cells, rules, laps
        self._off_penalty, self._finish_penalty = off_penalty, finish_penalty
        self._max_paths = max_paths
        self._tables = _RuleTables(rules)
        self._tyre_cost = tyre_penalty * (rules.pit_tyres - np.arange(self._tables.stocks))
        """The cost of the tyres that were spent, by those left at the pits or the finish."""
        self._depth = min(laps, _MAX_LAPS_AHEAD)
        self._rolling: dict[tuple[int, int], Turns] = {}
        self._moving: dict[tuple[int, int], Turns] = {}
        self._standing: dict[tuple[int, int], Turns] = {}
        verges = set(cells.verge.values())
        self._stepped_onto = verges if rules.verge_return is VergeReturn.WHOLE_TURN else set()
        """The cells that a car spends a turn stepping onto from the verge (F12)."""
        running = (verges - self._stepped_onto) | {cells.pit_cell}
        self._returns_from = {cells.successors[cell][0]: cell for cell in running}
        """The cell that a car stands beside, by the first cell of its move back onto the road."""
        self._off = bounded_cache(self._turns_off, getsizeof)
        self._blocks = self._blocks_from_the_finish()
        self._ahead: dict[int, Turns] = {}
        super().__init__(len(self._blocks))

    def red_rows(self, crossings: int) -> int:
        """Return the red rows ahead of a car that has entered so many."""
        return min(self._laps + 1 - crossings, self._depth) if crossings else self._depth + 1

    def turns(self, red_rows: int, cell: int) -> Turns:
        """Return the turns by speed, for a car on the road with `red_rows` ahead of it."""
        return self._rolling[red_rows + self._cells.red[cell], cell]

    def best_cases(self, red_rows: int, cell: int) -> Turns:
        """Return the turns after the best move from this cell, by the speed set and paid for."""
        return self._moving[red_rows + self._cells.red[cell], cell]

    def after(self, red_rows: int, speed: int, path: CellPath) -> Turns:
        """Return the turns after a move along this path, by the tyres at its start."""
        step, left = speed // SPEED_STEP, red_rows - path.reds
        if path.ending is _ON_ROAD and left > 0:
            turns: Turns = self.turns(left, path.cells[-1])[step]
        elif path.ending is PathEnding.FINISH or left < 1:
            turns = self._tyre_cost + self._finish_penalty * len(path.cells)
        else:
            turns = self._pit_stop(left)
        for cell, dice, reds in reversed(path.dice_cells):
            turns = self._tables.stay[dice].dot(turns)
            turns += self._off(red_rows - reds if red_rows > reds else 1, cell, step, dice)
        return turns

    def _turns_off(self, red_rows: int, cell: int, speed: int, dice: int) -> Turns:
        """Return what going off at a marked cell adds to the mean."""
        tables, verge = self._tables, self._standing[red_rows, self._cells.verge[cell]]
        turns: Turns = tables.off[dice] @ (verge[tables.stopped[speed]] + self._off_penalty)
        return turns

    def _pit_stop(self, red_rows: int) -> Turns:
        standing = self._standing[red_rows, self._cells.pit_cell]
        return self._tyre_cost + standing.item(self._rules.pit_tyres)

    def _blocks_from_the_finish(self) -> list[tuple[int, list[int]]]:
        """List each segment of each lap, as its `red_rows` and its cells."""
        cells = self._cells
        backwards = sorted(range(len(cells.name)), key=lambda c: -(cells.progress[c] or cells.lap))
        lap = [list(block) for _stretch, block in groupby(backwards, cells.stretch.__getitem__)]
        blocks = [(red_rows, block) for red_rows in range(1, self._depth + 1) for block in lap]
        blocks.append((self._depth + 1, lap[0]))  # the grid
        return blocks

    def _take_step(self, step: int) -> None:
        red_rows, block = self._blocks[step]
        self._ahead = self._solve_block(red_rows, block, self._ahead)

    def _solve_block(
        self, red_rows: int, block: list[int], ahead: dict[int, Turns]
    ) -> dict[int, Turns]:
        """Solve one segment. An owner's may put a car back before a mark, so it is iterated."""
        verges = self._cells.verge
        marked = [cell for cell in block if cell in verges]
        for cell in marked:
            self._standing.setdefault((red_rows, verges[cell]), np.zeros(self._tables.stocks))
        unsettled, used = block, {}
        while unsettled:
            for cell in unsettled:
                paths = self._arriving(red_rows, cell, ahead)
                if cell in self._stepped_onto:
                    self._standing[red_rows, cell] = 1 + self._rolling[red_rows, cell][0]
                if (limit := self._cells.limit[cell]) is not None:
                    used[cell] = self._standing[red_rows, verges[cell]]
                    paths = self._tables.thrown(paths, limit, used[cell] + self._off_penalty)
                ahead[cell] = paths
                if cell in self._returns_from:
                    start = self._tables.start(self._tables.first_cells(paths))
                    self._standing[red_rows, self._returns_from[cell]] = start
            outdated = (
                block[block.index(cell) :]
                for cell in marked
                if np.abs(self._standing[red_rows, verges[cell]] - used[cell]).max() >= _TOLERANCE
            )
            unsettled = next(outdated, [])
        return {cell: ahead[cell] for cell in block}

    def _arriving(self, red_rows: int, cell: int, ahead: dict[int, Turns]) -> Turns:
        """Return the turns from a cell whose dice are survived, by state, path and tyres."""
        tables, red = self._tables, self._cells.red[cell]
        if red and red_rows == 1:
            finishing: Turns = self._tyre_cost + self._finish_penalty * tables.driven[:, None, None]
            return finishing
        onward = self._joined([ahead[on] for on in self._cells.successors[cell]])
        pits = self._pit_stop(red_rows - 1) if red and red_rows <= self._depth else None
        moving = tables.first_cells(onward)
        if pits is not None:
            moving = np.minimum(moving, pits)
        moving[0] = tables.start(moving)
        rolling = self._rolling[red_rows, cell] = tables.choose(moving)
        self._moving[red_rows, cell] = moving
        paths = onward.take(tables.next_states, axis=0)
        paths[tables.last_states] = rolling[1:, None]
        if pits is not None:
            paths = self._joined([paths, np.full_like(paths[:, :1], pits)])
        return paths if self._max_paths == 1 else self._unbeaten(paths)

    def _joined(self, paths: list[Turns]) -> Turns:
        if self._max_paths > 1:
            return np.concatenate(paths, axis=1)
        self.exact = False
        best: Turns = reduce(np.minimum, paths)
        return best

    def _unbeaten(self, paths: Turns) -> Turns:
        maximum, states = self._max_paths, np.arange(len(paths))[:, None]
        paths = paths[states, paths.sum(axis=2).argsort(axis=1)]
        # Most paths repeat the one before them, which leaves few pairs to compare.
        beaten = np.zeros(paths.shape[:2], bool)
        beaten[:, 1:] = _beats(paths[:, :-1], paths[:, 1:])
        state, better, worse = np.triu(~(beaten[:, :, None] | beaten[:, None]), 1).nonzero()
        for first in range(0, len(state), _PAIRS_AT_ONCE):
            pairs = slice(first, first + _PAIRS_AT_ONCE)
            at, rival = state[pairs], worse[pairs]
            lost = _beats(paths[at, better[pairs]], paths[at, rival])
            beaten[at[lost], rival[lost]] = True
        # States with fewer paths than the others fill up with beaten ones, which do no harm.
        kept = beaten.argsort(axis=1, kind="stable")[:, : (~beaten).sum(axis=1).max()]
        paths = paths[states, kept]
        if paths.shape[1] > maximum:
            self.exact, self._max_paths = False, min(maximum, _MAX_INEXACT_PATHS)
            paths[:, maximum - 1] = paths[:, maximum - 1 :].min(axis=1)
        unbeaten: Turns = paths[:, :maximum]
        return unbeaten


def _beats(paths: Turns, rivals: Turns) -> NDArray[np.bool_]:
    """Tell for each path whether it is as good as its rival at every stock of tyres."""
    return np.asarray((paths <= rivals + _TOLERANCE).all(axis=-1))


class _RuleTables:
    """The house rules as arrays. A state is a speed with the cells that are still to be driven."""

    def __init__(self, rules: FormuleRules) -> None:
        costs = np.array([list(row.values()) for row in change_costs(rules).values()])
        self.stocks = max(*rules.grid_tyres, rules.pit_tyres) + 1
        left = np.arange(self.stocks) - costs[:, :, None]
        self._speeds = len(costs)
        self.stopped = np.maximum(left[:, 0], 0)
        """The tyres left after going off, by speed and tyres (F10)."""
        left = left.swapaxes(0, 1).copy()  # NumPy is quickest at a minimum over the first axis.
        self._paid = np.maximum(left, 0) + self.stocks * np.arange(len(costs))[:, None, None]
        """The flat index of a speed and the tyres left, by that speed, the one before and tyres."""
        self._turn = np.where(left < 0, np.inf, 1.0)
        self._turn[0, 0] = np.inf  # F6
        self._paid_to_start, self._turn_to_start = self._paid[:, 0].copy(), self._turn[:, 0].copy()
        states = [(speed, to_go) for speed in range(len(costs)) for to_go in range(speed)]
        self._speed, to_go = np.array(states).T
        self.driven = self._speed - to_go
        self.last_states = np.flatnonzero(to_go == 0)
        self.next_states = np.arange(len(states)) - 1
        """The state on the next cell, for all but the `last_states`."""
        self._first_states = np.flatnonzero(self.driven == 1)
        self.stay, self.off = _dice_chances(rules, self.stocks, len(costs))
        self._dice_at: dict[int, tuple[Turns, Turns]] = {}

    def first_cells(self, paths: Turns) -> Turns:
        """Return the best of these paths as a whole move, by speed. Standing is left open."""
        moving = np.zeros((self._speeds, self.stocks))
        np.minimum.reduce(paths.take(self._first_states, axis=0), axis=1, out=moving[1:])
        return moving

    def choose(self, moving: Turns) -> Turns:
        """Add one turn at the best speed that the car can pay for, by the speed before."""
        turns: Turns = np.minimum.reduce(moving.take(self._paid) + self._turn)
        return turns

    def start(self, moving: Turns) -> Turns:
        """Do as `choose` does, for a car that stands."""
        turns: Turns = np.minimum.reduce(moving.take(self._paid_to_start) + self._turn_to_start)
        return turns

    def thrown(self, paths: Turns, limit: int, verge: Turns) -> Turns:
        """Return the same paths as they stand before the dice of a cell with this safe speed."""
        if limit not in self._dice_at:
            self._dice_at[limit] = self._dice_by_state(limit)
        stay, off = self._dice_at[limit]
        turns: Turns = paths @ stay + verge[self.stopped[self._speed]][:, None] @ off
        return turns

    def _dice_by_state(self, limit: int) -> tuple[Turns, Turns]:
        dice = np.maximum((self._speed * SPEED_STEP - limit) // SPEED_STEP, 0)
        return self.stay[dice].swapaxes(1, 2), self.off[dice].swapaxes(1, 2)


def _dice_chances(rules: FormuleRules, stocks: int, maximum: int) -> tuple[Turns, Turns]:
    """Return the chances of staying on and of going off, by dice, tyres before and after (F9)."""
    stay_once, off_once = np.zeros((2, stocks, stocks))
    for face, cost in enumerate(rules.die_tyres, 1):
        if face in rules.off_faces:
            off_once += np.eye(stocks) / DIE_FACES
        else:
            stay_once += np.eye(stocks, k=-cost) / DIE_FACES
            off_once[:cost, 0] += 1 / DIE_FACES
    stay, off = [np.eye(stocks)], [np.zeros((stocks, stocks))]
    for _die in range(maximum):
        off.append(off[-1] + stay[-1] @ off_once)
        stay.append(stay[-1] @ stay_once)
    return np.array(stay), np.array(off)
