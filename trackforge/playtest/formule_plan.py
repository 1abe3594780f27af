"""What every cell and speed of a Formule circuit is worth to a lone car with tyres to spare.

Worth is the cells gained over the next few moves, less a price for each tyre. All cells are worked
out at once, so a long circuit costs little more than a short one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trackforge.base.house_rules import HIGHEST_SPEED, MOST_TYRES, SPEED_STEP, FormuleRules
from trackforge.course.cells import Cells
from trackforge.course.formule import LANES
from trackforge.engine.formule.tyres import change_costs, risk_of

Worths = NDArray[np.float64]

MOVES_AHEAD = 3
"""The move being chosen is one of them."""


class Prospects(NamedTuple):
    """Speeds are given as cells a move."""

    rolling: Worths
    """By speed and cell: the moves after one that ends there at that speed."""
    standing: Worths
    """By cell: the moves after one that ends beside it, on the verge or in the pits."""
    best: Worths
    """By speed and cell: the best move from there at that speed, with the moves after it."""


class Planner:
    def __init__(self, cells: Cells, rules: FormuleRules) -> None:
        every = range(len(cells.name))
        self._rules = rules
        self._costs = np.array([list(row.values()) for row in change_costs(rules).values()])
        # An edge lane has only two successors; repeating one of them changes no maximum.
        self._onward = np.array([(onward * 2)[:LANES] for onward in cells.successors]).T
        self._to_red = np.array(cells.to_red)
        self._lap = np.array(cells.red) * cells.to_red[cells.pit_cell]
        self._limit = np.array([limit or HIGHEST_SPEED for limit in cells.limit])
        self._verge = np.array([cells.verge.get(cell, cell) for cell in every])

    def prospects(self, price: float) -> Prospects:
        speeds = np.arange(len(self._costs))
        rolling = np.outer(speeds / 2, np.ones(len(self._to_red)))
        standing = rolling[0]
        for _move in range(MOVES_AHEAD - 1):
            best, straight_on = self._move(rolling, standing, price)
            paid = price * self._costs[:, 1:, None]
            rolling = (best[1:] - paid).max(axis=1)
            standing = (straight_on[1:] - paid[0]).max(axis=0)
        return Prospects(rolling, standing, self._move(rolling, standing, price)[0])

    def _move(self, rolling: Worths, standing: Worths, price: float) -> tuple[Worths, Worths]:
        """One more move before these: by any path, and by one that begins straight on."""
        best, straight_on = rolling.copy(), rolling.copy()
        risks = np.array([risk_of(self._rules, dice, MOST_TYRES) for dice in range(len(rolling))])
        verge = standing[self._verge] - self._to_red[self._verge]
        for speed in range(1, len(rolling)):
            dice = np.maximum((speed * SPEED_STEP - self._limit) // SPEED_STEP, 0)
            off, tyres = risks[dice].T
            hazard = off * (verge - price * self._costs[speed, 0]) - price * tyres
            for _step in range(speed):
                entering = (1 - off) * (best[speed] - self._to_red + self._lap) + hazard
                ways = self._to_red + entering[self._onward]
                best[speed], straight_on[speed] = ways.max(axis=0), ways[0]
        return best, straight_on
