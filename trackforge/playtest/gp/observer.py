"""The counting of GP races' logs."""

from collections import Counter
from collections.abc import Sequence

from trackforge.course.gp.spots import Spot, spots_of
from trackforge.engine import GpSetup
from trackforge.engine.gp.records import GpMove, GpOutcome, LandingReason
from trackforge.playtest.gp.corners import blamed_corner, gp_corners
from trackforge.playtest.observer import Observer
from trackforge.playtest.tally import CountKey, Incident, Tally


class GpObserver(Observer[GpMove]):
    """An observer that counts wrecks, queues and retirements."""

    def __init__(self, setup: GpSetup) -> None:
        super().__init__(setup, gp_corners(setup.course))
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
