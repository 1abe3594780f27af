"""The ways that a car can drive from a cell, found once and remembered (F3, F4, F8)."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from sys import getsizeof
from typing import NamedTuple

from trackforge.base.caching import bounded_cache
from trackforge.base.speeds import SPEED_STEP
from trackforge.course.formule.cells import Cell, CellTable, cells_of
from trackforge.course.formule.course import FormuleCourse
from trackforge.engine.formule.actions import Drive

_PATH_BYTES = 550
_OFFER_BYTES = 1000
_SETS_PER_OFFER = 3
"""An offer keeps its steps alive, each with a set of cells. Offers share most of their steps."""
_MAX_DICE_RUNS = 100
"""A road thick with marks has more runs of dice than this; then one way to each cell must do."""


class PathEnding(StrEnum):
    """The place where a path ends: on the road, in the pits or at the finish."""

    ROAD = "road"
    PITS = "pits"
    FINISH = "finish"


@dataclass(frozen=True, slots=True, eq=False)
class CellPath:
    """The cells that one move enters, with the dice that are thrown on the way."""

    drive: Drive
    """The action that takes this path."""
    cells: tuple[int, ...]
    """Indices into the course's `CellTable`."""
    limits: tuple[int, ...]
    """The safe speeds of the marked cells on it."""
    throws: tuple[int, ...]
    """For each die, the index in the path of the cell that it is thrown on."""
    ending: PathEnding
    reds: int
    """The red rows that it enters."""
    dice_cells: tuple[tuple[int, int, int], ...] = field(default=(), repr=False)
    """Each cell that dice are thrown on, with their number and the red rows entered before it."""

    @property
    def end(self) -> Cell | None:
        """The last cell; None for turning into the pits from where the car stands."""
        return self.drive.path[-1] if self.cells else None


class PathStart(NamedTuple):
    """All that a car's paths depend on, apart from its speed and the other cars."""

    cell: int
    beside: bool
    """On the verge or in the pits, so that the first cell is straight on (F12, F16)."""
    to_finish: int
    """The red rows to enter up to the finish, counting at most `FAR_FROM_FINISH`."""
    on_grid: bool
    """The next red row begins the race, so it is no occasion to pit."""
    may_pit: bool
    """The car stands on a red cell from which it may turn in."""


FAR_FROM_FINISH = 4
"""More red rows than one move can enter, even round the shortest lap."""


@dataclass(slots=True, eq=False)
class _PathStep:
    """A cell entered, standing for all the ways to it that throw the same dice on the way."""

    cell: int
    lane: int
    before: list["_PathStep"]
    """Empty for the cell that the move starts from."""
    way: tuple[int, ...] = ()
    """The straightest of those ways."""
    lane_changes: int = 0
    bits: int = 0

    def way_round(self, taken: int, known: "_Detours") -> "_Detour | None":
        """Return the straightest of the ways that avoid the taken cells."""
        if not self.bits & taken:
            return self.lane_changes, self.way
        if taken >> self.cell & 1:
            return None
        if self not in known:
            best = None
            for before in self.before:
                if so_far := before.way_round(taken, known):
                    detour = so_far[0] + (before.lane != self.lane), (*so_far[1], self.cell)
                    if best is None or detour < best:
                        best = detour
            known[self] = best
        return known[self]


_Detour = tuple[int, tuple[int, ...]]
"""A way's number of lane changes, and its cells."""
_Detours = dict[_PathStep, _Detour | None]
_Steps = dict[tuple[int, int, tuple[int, ...]], _PathStep]
"""By cell, red rows entered and, for each die so far, where it would put the car off."""


class PathOffer(NamedTuple):
    """A path on an empty road, with what it takes to find its like round other cars."""

    path: CellPath
    last: _PathStep
    bits: int
    """The path's cells, as a set."""
    lane_changes: int


class PathFinder:
    """The search for paths on one course, which caches what it finds."""

    def __init__(self, cells: CellTable) -> None:
        self.cells = cells
        offer_bytes = _OFFER_BYTES + _SETS_PER_OFFER * len(cells.name) // 8
        self._straight = bounded_cache(self._straight_on, getsizeof)
        self.offers = bounded_cache(self._offers, lambda offers: offer_bytes * len(offers))
        self.path = bounded_cache(self._path, lambda _path: _PATH_BYTES)

    def first_cells(self, start: PathStart) -> tuple[int, ...]:
        onward = self.cells.successors[start.cell]
        return onward[:1] if start.beside else onward

    def free(self, start: PathStart, speed: int, taken: int) -> tuple[CellPath, ...]:
        """Return a free path for each ending and run of dice, those with the fewest dice first."""
        found = []
        known: _Detours = {}
        for path, last, bits, _lane_changes in self.offers(start, speed):
            if not bits & taken:
                found.append(path)
            elif detour := last.way_round(taken, known):
                found.append(self.path(detour[1], speed, path.ending))
        return tuple(found)

    def detour(self, offer: PathOffer, speed: int, taken: int) -> tuple[int, CellPath] | None:
        """Return the straightest free path that is as good as the offer, after its lane changes."""
        detour = offer.last.way_round(taken, {})
        return detour and (detour[0], self.path(detour[1], speed, offer.path.ending))

    def free_distance(self, start: PathStart, most: int, taken: int) -> int:
        """Count the cells that the car can drive, up to `most`. Nothing blocks past the finish."""
        if not taken & self._straight(start.cell, most):
            return most
        successors, red = self.cells.successors, self.cells.red
        free_distance = 0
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
            free_distance = max(free_distance, steps)
            for onward in successors[cell]:
                stack.append((onward, steps + 1, reds))
        return free_distance

    def furthest(self, start: PathStart, taken: int) -> tuple[int, int]:
        """Return the furthest cell that a blocked car could reach, and how far on it is (F11)."""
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

    def _straight_on(self, cell: int, steps: int) -> int:
        bits = 0
        for _step in range(steps):
            cell = self.cells.successors[cell][0]
            bits |= 1 << cell
        return bits

    def _offers(self, start: PathStart, speed: int) -> tuple[PathOffer, ...]:
        cells = self.cells
        origin = _PathStep(start.cell, cells.name[start.cell][0], [])
        ends = [(origin, PathEnding.PITS)] if start.may_pit else []
        steps: _Steps = {(start.cell, 0, ()): origin}
        for _count in range(speed // SPEED_STEP):
            steps = self._step_on(start, speed, steps)
            if len(steps) > _MAX_DICE_RUNS:
                steps = _safest_to_each_cell(steps)
            for key in [key for key in steps if cells.red[key[0]]]:
                if key[1] == start.to_finish:
                    ends.append((steps.pop(key), PathEnding.FINISH))
                elif key[1] > start.on_grid:
                    ends.append((steps[key], PathEnding.PITS))
        ends += [(step, PathEnding.ROAD) for step in steps.values()]
        offers = [
            PathOffer(self.path(last.way, speed, ending), last, last.bits, last.lane_changes)
            for last, ending in ends
        ]
        return tuple(sorted(offers, key=lambda offer: len(offer.path.throws)))

    def _step_on(self, start: PathStart, speed: int, earlier: _Steps) -> _Steps:
        cells = self.cells
        steps: _Steps = {}
        for (cell, reds, dice), before in earlier.items():
            onwards = cells.successors[cell] if before.way else self.first_cells(start)
            for onward in onwards:
                more = dice
                if (limit := cells.limit[onward]) is not None:
                    more += (cells.verge[onward],) * ((speed - limit) // SPEED_STEP)
                key = (onward, reds + cells.red[onward], more)
                if (step := steps.get(key)) is None:
                    step = steps[key] = _PathStep(onward, cells.name[onward][0], [])
                straight_on = before.lane == step.lane
                changes = before.lane_changes + (not straight_on)
                # Of equally straight ways, the one that changes lane sooner is kept.
                if not step.before or changes < step.lane_changes + straight_on:
                    step.way, step.bits = (*before.way, onward), before.bits | 1 << onward
                    step.lane_changes = changes
                step.before.append(before)
        return steps

    def _path(self, way: tuple[int, ...], speed: int, ending: PathEnding) -> CellPath:
        cells, reds = self.cells, 0
        limits: list[int] = []
        throws: list[int] = []
        dice_cells = []
        for step, cell in enumerate(way):
            if (limit := cells.limit[cell]) is not None:
                limits.append(limit)
                if (dice := (speed - limit) // SPEED_STEP) > 0:
                    throws += [step] * dice
                    dice_cells.append((cell, dice, reds))
            reds += cells.red[cell]
        drive = Drive(tuple([cells.name[cell] for cell in way]), ending is PathEnding.PITS)
        return CellPath(drive, way, tuple(limits), tuple(throws), ending, reds, tuple(dice_cells))


def _safest_to_each_cell(steps: _Steps) -> _Steps:
    """Keep the safest way to each cell, and riskier ones only as detours round other cars."""
    kept: dict[tuple[int, int], _PathStep] = {}
    safest: _Steps = {}
    for key in sorted(steps, key=lambda key: len(key[2])):
        if key[:2] in kept:
            kept[key[:2]].before += steps[key].before
        else:
            safest[key] = kept[key[:2]] = steps[key]
    return safest


@lru_cache(maxsize=4)
def path_finder_of(course: FormuleCourse) -> PathFinder:
    return PathFinder(cells_of(course))
