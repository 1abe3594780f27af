"""A Formule course as tables indexed by cell, worked out once and shared by every race on it."""

from bisect import bisect_right
from functools import lru_cache
from math import lcm

from trackforge.course.formule.course import FINISH_ROW, LANES, FormuleCourse

Cell = tuple[int, int]
"""(Lane from the left, cell from the start segment's first row), both from 1."""
RIGHT_LANE = LANES - 1


class CellTable:
    """Facts about a course's cells, in lists that are indexed by cell.

    Cells are numbered lane after lane. A set of cells is an int with one bit for each.
    """

    def __init__(self, course: FormuleCourse) -> None:
        stretches = course.stretches
        self._unit = lcm(*(len(lane) for stretch in stretches for lane in stretch.lanes))
        self.lap = self._unit * len(stretches)
        """A lap's length in the units of `progress`."""
        self.name: list[Cell] = []
        self.limit: list[int | None] = []
        self.stretch: list[int] = []
        self._front: list[int] = []
        self._lanes: list[range] = []
        for lane in range(LANES):
            first = len(self.name)
            for index, stretch in enumerate(stretches):
                limits = stretch.lanes[lane]
                for row, limit in enumerate(limits, 1):
                    self.name.append((lane + 1, len(self.name) - first + 1))
                    self.limit.append(limit)
                    self.stretch.append(index)
                    self._front.append(index * self._unit + row * self._unit // len(limits))
            self._lanes.append(range(first, len(self.name)))
        every = range(len(self.name))
        self.index = {name: cell for cell, name in enumerate(self.name)}
        self.progress = [(front - self._front[FINISH_ROW]) % self.lap for front in self._front]
        """How far a cell's front edge is past the red row's."""
        self.red = [progress == 0 for progress in self.progress]
        self.successors = [self._successors(cell) for cell in every]
        """Straight on first, then the diagonals (F3)."""
        self.to_red = [0] * len(self.name)
        """The fewest cells from each cell to the next red one."""
        for cell in sorted(every, key=self.progress.__getitem__, reverse=True):
            onward = self.successors[cell]
            self.to_red[cell] = 1 + min(0 if self.red[on] else self.to_red[on] for on in onward)
        self.pit_cell = self._lanes[RIGHT_LANE][FINISH_ROW]
        """The red cell that the pits lie beside."""
        self._outer = _outer_lanes(course)
        self.verge = {cell: self._verge(cell) for cell in every if self.limit[cell] is not None}
        """For each marked cell, the cell that a car stands beside when it goes off there (F10)."""

    def verge_beyond(self, cell: int) -> int:
        """Return the cell that a blocked car stands beside, if it got as far as `cell` (F11)."""
        stretch = self.stretch[self.successors[cell][0]]
        return self._short_of_red(self._beyond(self._outer[stretch], self._front[cell]))

    def _beyond(self, lane: int, front: int) -> int:
        cells = self._lanes[lane]
        return bisect_right(self._front, front % self.lap, cells.start, cells.stop)

    def _successors(self, cell: int) -> tuple[int, ...]:
        own = self.name[cell][0] - 1
        lanes = (lane for lane in (own, own - 1, own + 1) if 0 <= lane < LANES)
        return tuple(self._beyond(lane, self._front[cell]) for lane in lanes)

    def _verge(self, cell: int) -> int:
        stretch, front = self.stretch[cell], self._front[cell]
        outer = self._outer[stretch]
        first = self._beyond(outer, stretch * self._unit)
        last = self._beyond(outer, (stretch + 1) * self._unit - 1)
        marked = [other for other in range(first, last + 1) if self.limit[other] is not None]
        # An owner's segment may mark several outer cells or none; the start must not gain a lap.
        if marked and stretch:
            return min(marked, key=lambda other: abs(self._front[other] - front))
        return self._short_of_red(self._beyond(outer, front - 1))

    def _short_of_red(self, cell: int) -> int:
        return cell - 1 if self.red[cell] else cell


def _outer_lanes(course: FormuleCourse) -> list[int]:
    """Return, for each stretch, the lane that is outer at this bend or the next."""
    turn = next((stretch.turn for stretch in course.stretches if stretch.turn), 1)
    lanes = []
    for stretch in reversed(course.stretches):
        turn = stretch.turn or turn
        lanes.append(RIGHT_LANE if turn > 0 else 0)
    return lanes[::-1]


@lru_cache(maxsize=8)
def cells_of(course: FormuleCourse) -> CellTable:
    return CellTable(course)
