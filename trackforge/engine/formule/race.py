"""A Formule race: each turn is a speed, then a path, then its dice one by one."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trackforge.base.errors import RuleError
from trackforge.base.formule.house_rules import VergeReturn
from trackforge.base.game import Game
from trackforge.base.i18n import _, ngettext
from trackforge.base.speeds import SPEED_STEP
from trackforge.course.formule.cells import Cell
from trackforge.engine.formule.actions import (
    CourseArea,
    Drive,
    FormuleAction,
    FormuleMove,
    FormuleOutcome,
    FormuleSetup,
    NoWay,
    SetSpeed,
)
from trackforge.engine.formule.paths import (
    FAR_FROM_FINISH,
    CellPath,
    PathEnding,
    PathOffer,
    PathStart,
    path_finder_of,
)
from trackforge.engine.formule.traffic import FormuleCar, FormuleTraffic, is_on_verge
from trackforge.engine.formule.tyres import Risk, change_costs, payable_speeds, risk_of
from trackforge.engine.race import Correction, Race, Result, Status, Throw, require_dice, throws

_EMPTY_PATH = CellPath(Drive(()), (), (), (), PathEnding.ROAD, 0)
# Looking a member up in its enum is slow in Python 3.11, and every move needs these.
_MOVED, _ROAD, _ON_ROAD = FormuleOutcome.MOVED, CourseArea.ROAD, PathEnding.ROAD
_path_start = lru_cache(maxsize=4096)(PathStart)


class SpeedOption(NamedTuple):
    """A speed on the speedometer, with its cost in tyres."""

    speed: int
    cost: int
    refusal: str | None
    """Why the driver cannot choose it, or None if they can."""


class FormuleRace(Race[FormuleSetup, FormuleAction, FormuleMove]):
    """A Formule race, with the queries that help a driver to choose a speed and a path."""

    game = Game.FORMULE
    cars: dict[int, FormuleCar]

    def __init__(self, setup: FormuleSetup) -> None:
        super().__init__(setup)
        self.rules = setup.rules
        self.finder = path_finder_of(setup.course)
        self.cells = self.finder.cells
        self._costs = change_costs(setup.rules)
        self._payable = payable_speeds(setup.rules)
        self.traffic = FormuleTraffic(setup, self.cells)
        self.cars = {car.number: car for car in self.traffic.racing}
        self._reach = setup.rules.top_speed // SPEED_STEP
        self._to_play = self.traffic.racing[:0]
        self._next_turn()

    def _next_turn(self) -> None:
        self.speed: int | None = None
        """The speed set for this move, once it is."""
        self.path: CellPath | None = None
        """The path declared for this move, once it is."""
        self.dice: list[int] = []
        self.dice_due = 0
        self._dice_tyres: dict[Cell, int] = {}
        self._speeds: tuple[int, ...] | None = None
        self._offers: tuple[PathOffer, ...] = ()
        if not self.traffic.racing:
            self.over = True
            return
        if not self._to_play:
            self.round += 1
            self._to_play = self.traffic.order()[::-1]
        car = self.car = self._to_play.pop()
        self._tyres_before, self._position_before = car.tyres, car.position
        cell, beside = car.cell, car.beside
        self.returning = (
            beside and is_on_verge(car) and self.rules.verge_return is VergeReturn.WHOLE_TURN
        )
        """Whether this turn is spent on getting back from the verge, with no path to choose."""
        may_pit = car.crossings > 1 and not beside and self.cells.red[cell]
        if self.cells.to_red[cell] <= self._reach:
            to_finish = min(self.setup.laps + 1 - car.crossings, FAR_FROM_FINISH)
            self.start = _path_start(cell, beside, to_finish, car.crossings == 0, may_pit)
        else:  # Far from the line the lap makes no difference, so every lap shares the same paths.
            self.start = _path_start(cell, beside, FAR_FROM_FINISH, False, may_pit)
        self.others = self.traffic.taken if beside else self.traffic.taken & ~(1 << cell)
        """The cells that the other cars stand on."""

    @property
    def turn(self) -> int:
        return self.car.number

    @property
    def moves(self) -> list[FormuleMove]:
        return self.log

    def legal_actions(self) -> Sequence[FormuleAction]:
        if self.over:
            return ()
        if self.dice_due:
            return throws(1)
        if self.speed is not None:
            return [path.drive for path in self.paths(self.speed)]
        actions = _speed_actions(self.speeds())
        return (*actions, NoWay()) if self._stuck else actions

    def standings(self) -> list[Result]:
        cars = self.traffic.finished + self.traffic.order()
        return [
            Result(car.number, place, car.laps, Status.RACING if car.position else Status.FINISHED)
            for place, car in enumerate(cars, 1)
        ]

    def speeds(self) -> tuple[int, ...]:
        """Return the speeds that the car can pay for and has a free path at (F6, F7, F12)."""
        if self.returning:
            self._stuck = bool(self.others >> self.car.cell & 1)
            return () if self._stuck else (0,)
        if self._speeds is None:
            speeds = self._payable(self.car.speed, self._tyres_before)
            most = speeds[-1] // SPEED_STEP
            free_distance = self.finder.free_distance(self.start, most, self.others)
            self._stuck = speeds[0] > free_distance * SPEED_STEP
            # The pits need a free path only as far as the red cell.
            if free_distance < most and not self._pits_open(free_distance):
                speeds = speeds[: bisect_right(speeds, free_distance * SPEED_STEP)]
            self._speeds = speeds
        return self._speeds

    def _pits_open(self, free_distance: int) -> bool:
        if not self.start.may_pit and self.cells.to_red[self.car.cell] > free_distance:
            return False
        return any(path.drive.pit for path in self.paths(max(free_distance, 1) * SPEED_STEP))

    @property
    def stuck(self) -> bool:
        """Whether `NoWay` is legal. The pits may still be open, but nobody is made to pit."""
        self.speeds()
        return self._stuck

    def speedometer(self) -> list[SpeedOption]:
        """Return every speed on the dial, with its cost in tyres."""
        return [
            SpeedOption(speed, cost, None if speed in self.speeds() else self._refusal(speed))
            for speed, cost in self._costs[self.car.speed].items()
        ]

    def paths(self, speed: int) -> tuple[CellPath, ...]:
        """Return the paths on offer, safest first: one for each ending and run of dice."""
        if self.returning or not speed:
            return ()
        return self.finder.free(self.start, speed, self.others)

    def safest(self, speed: int) -> CellPath | None:
        """Return the furthest of the paths with the fewest dice. The pits come last."""
        cells = self.cells

        def merit(path: CellPath) -> tuple[bool, int, int, int]:
            progress = cells.progress[path.cells[-1]] if path.cells else 0
            return not path.drive.pit, -len(path.throws), path.reds, progress

        return max(self.paths(speed), key=merit, default=None)

    def risk(self, speed: int, path: CellPath) -> Risk:
        """Return the exact risk of a path, once the change of speed is paid for."""
        tyres = self._tyres_before - self._costs[self.car.speed][speed]
        return risk_of(self.rules, len(path.throws), max(tyres, 0))

    def next_cells(self, path: Sequence[Cell] = ()) -> list[Cell]:
        """Return the free cells that may follow these, for picking a path cell by cell."""
        cells = self.cells
        onward = cells.successors[cells.index[path[-1]]] if path else self._first_cells()
        return [cells.name[cell] for cell in onward if not self.others >> cell & 1]

    def _first_cells(self) -> tuple[int, ...]:
        return () if self.returning else self.finder.first_cells(self.start)

    def trace(self, speed: int, drive: Drive) -> CellPath:
        """Check any path, on offer or not, without driving it."""
        way, reds = self._walk(drive.path)
        steps = speed // SPEED_STEP
        ending = PathEnding.FINISH if reds == self.start.to_finish else PathEnding.ROAD
        if drive.pit:
            on_red = bool(way) and self.cells.red[way[-1]] and reds > self.start.on_grid
            if ending is PathEnding.FINISH or not (on_red if way else self.start.may_pit):
                raise RuleError(_("A car pits from a red cell, after any lap but the last."))
            ending = PathEnding.PITS
        if len(way) > steps or (len(way) < steps and ending is PathEnding.ROAD):
            message = ngettext(
                "At {speed} km/h a car moves {count} cell.",
                "At {speed} km/h a car moves {count} cells.",
                steps,
            )
            raise RuleError(message.format(speed=speed, count=steps))
        return self.finder.path(way, speed, ending)

    def _walk(self, path: tuple[Cell, ...]) -> tuple[tuple[int, ...], int]:
        """Return the path's cells as indices, and how many of them are red."""
        cells, to_finish, others = self.cells, self.start.to_finish, self.others
        way = []
        reds = 0
        onward = self._first_cells()
        for name in path:
            cell = cells.index.get(name, -1)
            if reds == to_finish:
                raise RuleError(_("A finishing move ends on the red cell."))
            if cell not in onward:
                message = _("The car cannot drive on to cell {cell} of lane {lane} from there.")
                raise RuleError(message.format(lane=name[0], cell=name[1]))
            if others >> cell & 1:
                message = _("Another car stands on cell {cell} of lane {lane}.")
                raise RuleError(message.format(lane=name[0], cell=name[1]))
            way.append(cell)
            reds += cells.red[cell]
            onward = cells.successors[cell]
        return tuple(way), reds

    def _refusal(self, speed: int) -> str:
        cost = self._costs[self.car.speed].get(speed)
        if cost is None:
            message = _("A speed is a multiple of 40 km/h, up to {top} km/h.")
            return message.format(top=self.rules.top_speed)
        if self.returning and speed:
            return _("Returning from the verge takes the whole turn, at speed 0.")
        if self.returning:
            return _("Another car stands on the cell beside this one, so it must wait.")
        if cost > self._tyres_before:
            message = ngettext(
                "Changing to {speed} km/h costs {count} tyre, and the car has {tyres}.",
                "Changing to {speed} km/h costs {count} tyres, and the car has {tyres}.",
                cost,
            )
            return message.format(speed=speed, count=cost, tyres=self._tyres_before)
        if speed == 0:
            return _("A car that stands must move if it can.")
        return _("There is no free path at {speed} km/h.").format(speed=speed)

    def _apply(self, action: FormuleAction) -> FormuleMove | None:
        if self.path is not None:
            if not isinstance(action, Throw):
                raise RuleError(_("A die must be thrown now."))
            return self._throw(self.path, action)
        if self.speed is not None:
            if not isinstance(action, Drive):
                raise RuleError(_("The driver must choose a path now."))
            path = self.path = self._declared(self.speed, action)
            if not path.throws:
                return self._arrive(path)
            self.dice_due = 1
            return None
        if isinstance(action, SetSpeed):
            return self._set_speed(action.speed)
        if isinstance(action, NoWay):
            return self._no_way()
        if isinstance(action, Correction):
            self._note(action)
            return None
        raise RuleError(_("The driver must set a speed now."))

    def _declared(self, speed: int, drive: Drive) -> CellPath:
        for offer in self._offers:
            if offer.path.drive is drive and not offer.bits & self.others:
                return offer.path
        return self.trace(speed, drive)

    def _set_speed(self, speed: int) -> FormuleMove | None:
        car = self.car
        if not self._has_free_offer(speed) and speed not in self.speeds():
            raise RuleError(self._refusal(speed))
        if self.returning:
            step = self.finder.path((car.cell,), 0, _ON_ROAD)
            return self._end_on(FormuleOutcome.RETURNED, _ROAD, car.cell, step)
        self.speed = speed
        car.tyres -= self._costs[car.speed][speed]
        return None if speed else self._end_move(_MOVED)

    def _has_free_offer(self, speed: int) -> bool:
        """Tell whether a speed is plainly open, which is quicker than finding all that are."""
        if self.returning or speed not in self._payable(self.car.speed, self._tyres_before):
            return False
        self._offers = self.finder.offers(self.start, speed) if speed else ()
        for offer in self._offers:  # noqa: SIM110 (a generator is slower)
            if not offer.bits & self.others:
                return True
        return False

    def _no_way(self) -> FormuleMove:
        if not self.stuck:
            raise RuleError(_("The car is not blocked, so the driver must set a speed."))
        car, cells = self.car, self.cells
        if not car.speed:
            return self._end_move(FormuleOutcome.WAITED)
        furthest, gone = self.finder.furthest(self.start, self.others)
        car.crossings += (cells.progress[car.cell] + gone) // cells.lap
        car.tyres = max(car.tyres - self._costs[car.speed][0], 0)
        return self._end_on(FormuleOutcome.BLOCKED, CourseArea.VERGE, cells.verge_beyond(furthest))

    def _throw(self, path: CellPath, throw: Throw) -> FormuleMove | None:
        require_dice(throw, 1)
        car, face = self.car, throw.dice[0]
        step = path.throws[len(self.dice)]
        self.dice.append(face)
        off = face in self.rules.off_faces
        cost = 0 if off else self.rules.die_tyres[face - 1]
        off = off or cost > car.tyres
        paid = min(cost, car.tyres)
        car.tyres -= paid
        name = path.drive.path[step]
        self._dice_tyres[name] = self._dice_tyres.get(name, 0) + paid
        if not off:
            return self._arrive(path) if len(self.dice) == len(path.throws) else None
        car.tyres = max(car.tyres - self._costs[self.speed or 0][0], 0)
        # The marked cell is left out: a car that goes off on the red row stands short of it.
        car.crossings += sum(self.cells.red[cell] for cell in path.cells[:step])
        driven = self.finder.path(path.cells[: step + 1], self.speed or 0, PathEnding.ROAD)
        verge = self.cells.verge[path.cells[step]]
        return self._end_on(FormuleOutcome.OFF, CourseArea.VERGE, verge, driven)

    def _arrive(self, path: CellPath) -> FormuleMove:
        self.car.crossings += path.reds
        if path.ending is _ON_ROAD:
            return self._end_on(_MOVED, _ROAD, path.cells[-1], path)
        if path.ending is PathEnding.PITS:
            return self._end_on(FormuleOutcome.PITTED, CourseArea.PITS, self.cells.pit_cell, path)
        self.traffic.finish(self.car)
        return self._end_move(FormuleOutcome.FINISHED, path)

    def _end_on(
        self, outcome: FormuleOutcome, area: CourseArea, cell: int, driven: CellPath = _EMPTY_PATH
    ) -> FormuleMove:
        self.traffic.put(self.car, area, cell)
        return self._end_move(outcome, driven)

    def _end_move(self, outcome: FormuleOutcome, driven: CellPath = _EMPTY_PATH) -> FormuleMove:
        """Record the move of a car that now stands where it ended, and go on to the next turn."""
        car, speed = self.car, self.speed or 0
        speed_before, spent = car.speed, self._tyres_before - car.tyres
        assert self._position_before is not None
        if outcome is _MOVED:
            car.speed = speed
        else:
            car.speed = 0
            if outcome is FormuleOutcome.PITTED:
                car.tyres = self.rules.pit_tyres
        move = FormuleMove(
            self.round,
            car.number,
            speed_before,
            speed,
            self._tyres_before,
            car.tyres,
            driven.drive.path,
            driven.limits,
            tuple(self.dice),
            outcome,
            self._position_before,
            car.position,
            car.laps,
            spent,
            tuple(self._dice_tyres.items()) if self.dice else (),
        )
        self._next_turn()
        return move


@lru_cache(maxsize=1024)
def _speed_actions(speeds: tuple[int, ...]) -> tuple[SetSpeed, ...]:
    return tuple(map(SetSpeed, speeds))
