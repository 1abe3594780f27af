"""Read finished races' logs into a tally."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, Generic, TypeVar

from trackforge.base.style import Style
from trackforge.course.formule.cells import Cell, cells_of
from trackforge.course.gp.spots import Spot, spots_of
from trackforge.engine import FormuleSetup, GpSetup, Status
from trackforge.engine.formule.actions import FormuleMove, FormuleOutcome
from trackforge.engine.formule.tyres import change_costs
from trackforge.engine.gp.records import GpMove, GpOutcome, LandingReason
from trackforge.engine.race import Race, Setup
from trackforge.playtest.corners import blamed_corner, corners_of
from trackforge.playtest.report import laps_of
from trackforge.playtest.tally import CountKey, Incident, Measure, Tally

MoveT = TypeVar("MoveT", FormuleMove, GpMove)

MOVE_SECONDS, THROW_SECONDS = 20, 5
"""Assumed, for the playing time: thinking and moving a car, and each throw of the dice."""


def observer_of(setup: Setup) -> "_Observer[Any]":
    return _FormuleObserver(setup) if isinstance(setup, FormuleSetup) else _GpObserver(setup)  # type: ignore


class _Observer(ABC, Generic[MoveT]):
    def __init__(self, setup: Setup) -> None:
        self._tally, self._laps = Tally(), laps_of(setup)
        self._corners = corners_of(setup.course)
        self._corner_at = {at: corner.number for corner in self._corners for at in corner.places}

    @abstractmethod
    def _read(self, moves: Sequence[MoveT], counts: Counter[CountKey]) -> int:
        """Count a race's troubles and traffic. Returns how often dice were thrown."""

    @abstractmethod
    def _end(self, move: MoveT) -> int:
        """The place where a move ended."""

    @abstractmethod
    def tally(self) -> Tally:
        """Call it once, after the last race."""

    def add(self, race: Race, styles: Mapping[int, Style]) -> None:
        tally, counts = self._tally, Counter[CountKey]()
        moves: list[Any] = race.moves  # type: ignore
        throws = self._read(moves, counts)
        self._read_order(moves, counts)
        for key, count in list(counts.items()):
            if isinstance(key, tuple):
                counts[key[0]] += count
        finishers = [result.car for result in race.standings() if result.status is Status.FINISHED]
        if finishers:
            tally.winners[list(race.cars).index(finishers[0]) + 1] += 1
            tally.style_wins[styles[finishers[0]]] += 1
        last = {move.car: move for move in moves}
        finishes = [(last[car].round, last[car].laps) for car in finishers[:2]]
        counts[Measure.CLOSE_FINISHES] = int(len(finishes) == 2 and finishes[0] == finishes[1])
        counts[Measure.FINISHERS], counts[Measure.ROUNDS] = len(finishers), race.round
        counts[Measure.MINUTES] = round((MOVE_SECONDS * len(moves) + THROW_SECONDS * throws) / 60)
        tally.add_race(counts)
        tally.moves += len(moves)
        tally.lengths[race.round] += 1
        tally.style_starts.update(styles[car] for car in race.cars)

    def _read_order(self, moves: Sequence[MoveT], counts: Counter[CountKey]) -> None:
        """A round is played from the leader back, so the log itself shows who has passed whom."""
        rounds: list[list[MoveT]] = [list(of) for _round, of in groupby(moves, attrgetter("round"))]
        rounds.append([])
        leader, racing = moves[0].car, True
        for played, following in pairwise(rounds):
            finishers = [move.car for move in played if move.laps == self._laps]
            order = finishers + [move.car for move in following]
            if racing and order:
                counts[Measure.LEAD_CHANGES] += order[0] != leader
                leader, racing = order[0], not finishers
            rank = {car: place for place, car in enumerate(order)}
            ahead: list[int] = []
            for move in played:
                if (place := rank.get(move.car)) is None:
                    continue
                if ahead and (passed := sum(map(place.__lt__, ahead))):
                    end = self._end(move)
                    counts[Measure.OVERTAKES, self._corner_at.get(end, 0)] += passed
                    self._tally.overtakes[end] += passed
                ahead.append(place)


class _FormuleObserver(_Observer[FormuleMove]):
    def __init__(self, setup: FormuleSetup) -> None:
        super().__init__(setup)
        cells = self._cells = cells_of(setup.course)
        self._costs = change_costs(setup.rules)
        self._entered: defaultdict[int, list[Cell]] = defaultdict(list)
        self._bend_ahead: dict[Cell, int] = {}
        """The bend that a cell is in, or else the next."""
        bends = [cells.stretch[corner.places[-1]] for corner in self._corners]
        for name, stretch in zip(cells.name, cells.stretch, strict=True):
            self._bend_ahead[name] = bisect_left(bends, stretch) % len(bends) + 1 if bends else 0

    def _read(self, moves: Sequence[FormuleMove], counts: Counter[CountKey]) -> int:
        bend, index, throws = self._bend_ahead, self._cells.index, 0
        for move in moves:
            self._entered[move.speed] += move.path
            throws += len(move.dice)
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
            elif move.end and outcome in (FormuleOutcome.BLOCKED, FormuleOutcome.WAITED):
                blamed = move.end.cell
                counts[Incident.BLOCKS, bend[blamed]] += 1
                self._tally.crashes[index[blamed]] += outcome is FormuleOutcome.BLOCKED
            elif tyres and move.path:
                blamed = move.path[0]
            if tyres:
                counts[Incident.TYRES, bend[blamed]] += tyres
        return throws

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


class _GpObserver(_Observer[GpMove]):
    def __init__(self, setup: GpSetup) -> None:
        super().__init__(setup)
        self._spots = spots_of(setup.course)
        self._driven = Counter[tuple[Spot, int, int]]()
        self._corner = list(map(blamed_corner, self._spots.every))

    def _start(self, move: GpMove) -> Spot:
        return self._spots.find(move.start.zone, move.start.field, move.start.corner)

    def _end(self, move: GpMove) -> int:
        start = self._start(move)
        return (start.ahead[move.steps - 1] if move.steps else start).index

    def _read(self, moves: Sequence[GpMove], counts: Counter[CountKey]) -> int:
        throws = 0
        for move in moves:
            throws += 1 + len(move.taken_back) + (move.pit_die is not None)
            self._driven[self._start(move), move.steps, move.distance] += 1
            place = self._end(move)
            corner, outcome = self._corner[place], move.outcome
            if outcome is GpOutcome.MOVED:
                self._tally.traffic[place] += 1
                if move.reason is LandingReason.QUEUE:
                    counts[Incident.BLOCKS, corner] += 1
                elif move.reason is LandingReason.BRAKE_ZONE and move.corner != move.start.corner:
                    counts[Incident.OFFS, corner] += 1
            elif outcome in (GpOutcome.CRASHED, GpOutcome.COLLIDED):
                cars = 1 if move.victim is None else 2
                counts[Incident.CRASHES if cars == 1 else Incident.COLLISIONS, corner] += 1
                counts[Incident.WRECKS, corner] += cars
                self._tally.crashes[place] += cars
            elif outcome is GpOutcome.RETIRED:
                counts[Incident.RETIREMENTS] += 1
        return throws

    def tally(self) -> Tally:
        tally = self._tally
        for (start, steps, distance), count in self._driven.items():
            for spot in start.ahead[:steps]:
                tally.passes[spot.index] += count
                tally.pace[spot.index] += count * distance
        return tally
