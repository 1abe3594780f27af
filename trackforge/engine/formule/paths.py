"""The ways that a car can drive from a cell, found once and remembered (F3, F4, F8)."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from trackforge.base.house_rules import HIGHEST_SPEED, SPEED_STEP
from trackforge.course.cells import Cell, Cells, cells_of
from trackforge.course.formule import FormuleCourse
from trackforge.engine.formule.actions import Drive

_REMEMBERED = 1 << 15


class Ending(Enum):
    ROAD = "road"
    PITS = "pits"
    FINISH = "finish"


class Path(NamedTuple):
    drive: Drive
    """The action that takes this path."""
    cells: tuple[int, ...]
    """Indices into the course's `Cells`."""
    limits: tuple[int, ...]
    """The safe speeds of the marked cells on it."""
    throws: tuple[int, ...]
    """For each die, the index in the path of the cell that it is thrown on."""
    ending: Ending

    @property
    def end(self) -> Cell | None:
        """The last cell; None for turning into the pits from where the car stands."""
        return self.drive.path[-1] if self.cells else None


class Start(NamedTuple):
    """All that a car's paths depend on, apart from its speed and the other cars."""

    cell: int
    beside: bool
    """On the verge or in the pits, so that the first cell is straight on (F12, F16)."""
    to_finish: int
    """The red rows to enter up to the finish, counting at most `FAR`."""
    on_grid: bool
    """The next red row begins the race, so it is no occasion to pit."""
    may_pit: bool
    """The car stands on a red cell from which it may turn in."""


FAR = 4
"""More red rows than one move can enter, even round the shortest lap."""


class Paths:
    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self._reach = [[0] * len(cells.name)]
        for _step in range(HIGHEST_SPEED // SPEED_STEP):
            nearer = self._reach[-1]
            self._reach.append([_union(onward, nearer) for onward in cells.successors])
        self._free = lru_cache(_REMEMBERED)(self._search)
        self.path = lru_cache(_REMEMBERED)(self._path)

    def first_cells(self, start: Start) -> tuple[int, ...]:
        onward = self.cells.successors[start.cell]
        return onward[:1] if start.beside else onward

    def free(self, start: Start, speed: int, taken: int) -> tuple[Path, ...]:
        """One free path for each ending and run of dice, those with the fewest dice first."""
        return self._free(start, speed, taken & self._reach[speed // SPEED_STEP][start.cell])

    def room(self, start: Start, most: int, taken: int) -> int:
        """How many cells the car can drive, up to `most`. Past the finish there is always room."""
        if not taken & self._reach[most][start.cell]:
            return most
        successors, red = self.cells.successors, self.cells.red
        room = 0
        seen = set()
        stack = [(cell, 1, 0) for cell in self.first_cells(start)]
        while stack:
            cell, steps, reds = step = stack.pop()
            if taken >> cell & 1 or step in seen:
                continue
            reds += red[cell]
            if steps == most or reds == start.to_finish:
                return most
            seen.add(step)
            room = max(room, steps)
            for onward in successors[cell]:
                stack.append((onward, steps + 1, reds))
        return room

    def furthest(self, start: Start, taken: int) -> tuple[int, int]:
        """The furthest cell that a blocked car could reach, and how far on it is (F11)."""
        cells = self.cells
        best = (0, start.cell)
        reached = {best}
        while reached:
            reached = {
                (gone + (cells.progress[onward] - cells.progress[cell]) % cells.lap, onward)
                for gone, cell in reached
                for onward in cells.successors[cell]
                if not taken >> onward & 1
            }
            best = max(reached | {best})
        return best[1], best[0]

    def _search(self, start: Start, speed: int, taken: int) -> tuple[Path, ...]:
        cells = self.cells
        found = [self.path((), speed, Ending.PITS)] if start.may_pit else []
        # Ways to one cell that throw the same dice at the same bends come to the same thing.
        ways: dict[tuple[int, int, tuple[int, ...]], tuple[int, ...]] = {(start.cell, 0, ()): ()}
        for _step in range(speed // SPEED_STEP):
            earlier, ways = ways, {}
            for (cell, reds, dice), way in earlier.items():
                for onward in cells.successors[cell] if way else self.first_cells(start):
                    if taken >> onward & 1:
                        continue
                    limit = cells.limit[onward]
                    more = dice
                    if limit is not None and speed > limit:
                        more += (cells.verge[onward],) * ((speed - limit) // SPEED_STEP)
                    key = (onward, reds + cells.red[onward], more)
                    if key not in ways or onward == cells.successors[cell][0]:
                        ways[key] = (*way, onward)
            for key in [key for key in ways if cells.red[key[0]]]:
                if key[1] == start.to_finish:
                    found.append(self.path(ways.pop(key), speed, Ending.FINISH))
                elif key[1] > start.on_grid:
                    found.append(self.path(ways[key], speed, Ending.PITS))
        found += [self.path(way, speed, Ending.ROAD) for way in ways.values()]
        return tuple(sorted(found, key=lambda path: len(path.throws)))

    def _path(self, way: tuple[int, ...], speed: int, ending: Ending) -> Path:
        limits: list[int] = []
        throws: list[int] = []
        for step, cell in enumerate(way):
            if (limit := self.cells.limit[cell]) is not None:
                limits.append(limit)
                throws += [step] * ((speed - limit) // SPEED_STEP)
        drive = Drive(tuple([self.cells.name[cell] for cell in way]), ending is Ending.PITS)
        return Path(drive, way, tuple(limits), tuple(throws), ending)


def _union(cells: tuple[int, ...], reach: list[int]) -> int:
    bits = 0
    for cell in cells:
        bits |= 1 << cell | reach[cell]
    return bits


@lru_cache(maxsize=4)
def paths_of(course: FormuleCourse) -> Paths:
    return Paths(cells_of(course))
