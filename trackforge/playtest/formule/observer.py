"""The counting of Formule races' logs."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

from trackforge.course.formule.cells import Cell, cells_of
from trackforge.engine import FormuleSetup
from trackforge.engine.formule.actions import FormuleMove, FormuleOutcome
from trackforge.engine.formule.tyres import change_costs
from trackforge.playtest.formule.course import formule_corners
from trackforge.playtest.observer import Counts, Observer
from trackforge.playtest.tally import Incident, Tally

_HELD_UP = FormuleOutcome.BLOCKED, FormuleOutcome.WAITED


class FormuleObserver(Observer[FormuleMove]):
    """An observer that counts offs, blocks and tyres, each at the bend that caused it."""

    def __init__(self, setup: FormuleSetup) -> None:
        super().__init__(setup, formule_corners(setup.course))
        cells = self._cells = cells_of(setup.course)
        self._costs = change_costs(setup.rules)
        self._entered: defaultdict[int, list[Cell]] = defaultdict(list)
        self._bend_ahead: dict[Cell, int] = {}
        """The bend that a cell is in, or else the next."""
        bends = [cells.stretch[corner.places[-1]] for corner in self._corners]
        for name, stretch in zip(cells.name, cells.stretch, strict=True):
            self._bend_ahead[name] = bisect_left(bends, stretch) % len(bends) + 1 if bends else 0

    def _read(self, moves: Sequence[FormuleMove], counts: Counts) -> int:
        throws, moved = 0, FormuleOutcome.MOVED
        for move in moves:
            self._entered[move.speed] += move.path
            throws += len(move.dice)
            if move.tyres_spent or move.outcome is not moved:
                self._count_incidents(move, counts)
        return throws

    def _count_incidents(self, move: FormuleMove, counts: Counts) -> None:
        bend, index = self._bend_ahead, self._cells.index
        tyres, outcome, blamed = move.tyres_spent, move.outcome, move.start.cell
        if move.speed > move.speed_before:  # no bend is to blame for speeding up
            paid = self._costs[move.speed_before][move.speed]
            counts[Incident.TYRES, 0] += paid
            tyres -= paid
        for cell, lost in move.dice_tyres:
            counts[Incident.TYRES, bend[cell]] += lost
            tyres -= lost
        if outcome is FormuleOutcome.OFF:
            blamed = move.path[-1]
            counts[Incident.OFFS, bend[blamed]] += 1
            self._tally.crashes[index[blamed]] += 1
        elif outcome in _HELD_UP and move.end:
            blamed = move.end.cell
            counts[Incident.BLOCKS, bend[blamed]] += 1
            self._tally.crashes[index[blamed]] += outcome is FormuleOutcome.BLOCKED
        elif tyres and move.path:
            blamed = move.path[0]
        if tyres:
            counts[Incident.TYRES, bend[blamed]] += tyres

    def _end(self, move: FormuleMove) -> int:
        return self._cells.index[move.path[-1] if move.path else (move.end or move.start).cell]

    def tally(self) -> Tally:
        tally = self._tally
        for speed, entered in self._entered.items():
            for cell, count in Counter(entered).items():
                place = self._cells.index[cell]
                tally.traffic[place] += count
                tally.passes[place] += count
                tally.pace[place] += count * speed
        return tally
