"""The base of each game's observer, which counts what happened in finished races."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, Generic, TypeVar

from trackforge.base.style import Style
from trackforge.engine import Status
from trackforge.engine.race import CarMove, Race, Setup
from trackforge.playtest.report import CourseCorner
from trackforge.playtest.tally import CountKey, Measure, Tally

MoveT = TypeVar("MoveT", bound=CarMove)
Counts = defaultdict[CountKey, int]
"""What happened in one race."""

MOVE_SECONDS, THROW_SECONDS = 20, 5
"""The playing time assumes these for thinking and moving a car, and for a throw of the dice."""


class Observer(ABC, Generic[MoveT]):
    """A reader of race logs, which adds each finished race to one tally."""

    def __init__(self, setup: Setup, corners: Sequence[CourseCorner]) -> None:
        self._tally, self._laps = Tally(), setup.laps
        self._corners = corners
        self._corner_at = {at: corner.number for corner in self._corners for at in corner.places}

    @abstractmethod
    def _read(self, moves: Sequence[MoveT], counts: Counts) -> int:
        """Count a race's incidents and traffic, and return how often dice were thrown."""

    @abstractmethod
    def _end(self, move: MoveT) -> int:
        """Return the place where a move ended."""

    @abstractmethod
    def tally(self) -> Tally:
        """Return the counts. Call it once, after the last race."""

    def add(self, race: Race, styles: Mapping[int, Style]) -> None:
        tally, counts = self._tally, Counts(int)
        moves: Sequence[Any] = race.moves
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

    def _read_order(self, moves: Sequence[MoveT], counts: Counts) -> None:
        """A round is played from the leader back, so the log itself shows who has passed whom."""
        rounds: list[list[MoveT]] = [list(of) for _round, of in groupby(moves, attrgetter("round"))]
        rounds.append([])
        leader, racing, overtakes = moves[0].car, True, defaultdict[int, int](int)
        for played, following in pairwise(rounds):
            finishers = [move.car for move in played if move.laps == self._laps]
            order = finishers + [move.car for move in following]
            if racing and order:
                counts[Measure.LEAD_CHANGES] += order[0] != leader
                leader, racing = order[0], not finishers
            rank = {car: place for place, car in enumerate(order)}
            ahead: list[int] = []  # the new places of the cars that were ahead, in order
            for move in played:
                if (place := rank.get(move.car)) is None:
                    continue
                if ahead and place < ahead[-1]:
                    still_ahead = bisect(ahead, place)
                    overtakes[self._end(move)] += len(ahead) - still_ahead
                    ahead.insert(still_ahead, place)
                else:
                    ahead.append(place)
        self._tally.overtakes.update(overtakes)
        measure = Measure.OVERTAKES
        for end, passed in overtakes.items():
            counts[measure, self._corner_at.get(end, 0)] += passed
