"""Training and the grid that it gives (G6 to G10)."""

from collections.abc import Sequence
from itertools import zip_longest

from trackforge.base.errors import RuleError
from trackforge.base.gp.house_rules import card_colours
from trackforge.base.i18n import _
from trackforge.engine.gp.actions import GpAction, GpSetup, Repeat, SendOut, StandIn
from trackforge.engine.gp.dice import fourfold
from trackforge.engine.gp.records import Substitution, TrainingRun
from trackforge.engine.race import Throw, require_dice, teams, throws


class Training:
    """The training before a GP, which settles the grid.

    Every car runs; then each may repeat; then those left out may stand in for a stablemate.
    """

    def __init__(self, setup: GpSetup) -> None:
        self._rules = setup.rules
        self._stables = teams(setup.entrants)
        stables = self._stables if setup.number % 2 else self._stables[::-1]
        order = [car for turn in zip_longest(*stables) for car in turn if car is not None]
        self.runs: dict[int, TrainingRun] = {}
        """The run that stands for each car, in the order that they were driven."""
        self.grid: list[int] = []
        """Empty until every run is driven."""
        self.throws: list[tuple[int, ...]] = []
        """The run in progress."""
        self.dice_due = 1
        self._queue = order * 2

    @property
    def over(self) -> bool:
        return not self._queue

    @property
    def turn(self) -> int:
        return self._queue[0]

    @property
    def undecided(self) -> list[int]:
        """The cars that have yet to say whether they repeat, once all have run."""
        return [] if self.grid else list(self._queue)

    def ranking(self) -> list[TrainingRun]:
        return sorted(self.runs.values(), key=lambda run: (-run.distance, -run.next_dice))

    def qualifiers(self) -> list[int]:
        """Return the grid that the runs give as they stand, once every car has one."""
        ranked = [run.car for run in self.ranking()]
        return qualify(ranked, self._stables, self._rules.grid_places)

    def legal_actions(self) -> Sequence[GpAction]:
        if self.dice_due:
            return throws(self.dice_due)
        if not self.grid:
            return [Repeat(False), Repeat(True)]
        return [StandIn(None), *map(StandIn, self._mates_on_grid(self.turn))]

    def apply(self, action: GpAction) -> TrainingRun | Substitution | None:
        if isinstance(action, SendOut):
            self._send_out(action.car)
            return None
        if self.dice_due:
            if not isinstance(action, Throw):
                raise RuleError(_("A training throw is due now."))
            return self._throw(action)
        if not self.grid:
            if not isinstance(action, Repeat):
                raise RuleError(_("The driver must say whether to repeat the training run."))
            if action.again:
                self.dice_due = 1
            else:
                self._next_car()
            return None
        if not isinstance(action, StandIn) or action not in self.legal_actions():
            raise RuleError(_("The car may start in place of a stablemate on the grid, or not."))
        car = self._queue.pop(0)
        if action.replaces is None:
            return None
        self.grid.remove(action.replaces)
        self.grid.append(car)
        return Substitution(car, action.replaces)

    def _send_out(self, car: int) -> None:
        if self.throws or car in self.runs or car not in self._queue:
            raise RuleError(_("Car {car} cannot begin a first training run now.").format(car=car))
        self._queue.remove(car)
        self._queue.insert(0, car)

    def _throw(self, throw: Throw) -> TrainingRun | None:
        require_dice(throw, self.dice_due)
        self.throws.append(throw.dice)
        earned = card_colours(self._rules.training_table, sum(throw.dice))
        self.dice_due = max(colour.dice for colour in earned)
        if len(self.throws) < self._rules.training_throws:
            return None
        car = self.turn
        distance = sum(fourfold(dice) or sum(dice) for dice in self.throws)
        repeat = self.runs.pop(car, None) is not None
        run = self.runs[car] = TrainingRun(car, tuple(self.throws), distance, self.dice_due, repeat)
        self._next_car()
        return run

    def _next_car(self) -> None:
        del self._queue[0]
        self.throws = []
        self.dice_due = int(bool(self._queue) and self.turn not in self.runs)
        if not self._queue:
            ranked = [run.car for run in self.ranking()]
            self.grid = self.qualifiers()
            self._queue = [
                car for car in ranked if car not in self.grid and self._mates_on_grid(car)
            ]

    def _mates_on_grid(self, car: int) -> list[int]:
        stable = next(stable for stable in self._stables if car in stable)
        return [mate for mate in self.grid if mate in stable]


def qualify(ranked: list[int], stables: list[list[int]], places: int) -> list[int]:
    """Return the grid by G9, which comes to dropping the slowest of the stables' slowest cars."""
    slowest = sorted((max(stable, key=ranked.index) for stable in stables), key=ranked.index)
    dropped = slowest[::-1][: max(len(ranked) - places, 0)]
    return [car for car in ranked if car not in dropped]
