"""The counting of GP races' logs."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from trackforge.course.gp.spots import Spot, spots_of
from trackforge.engine import GpSetup
from trackforge.engine.gp.records import GpMove, GpOutcome, LandingReason
from trackforge.playtest.gp.corners import blamed_corner, gp_corners
from trackforge.playtest.observer import Counts, Observer
from trackforge.playtest.tally import Incident, Tally

_UNEVENTFUL = {
    LandingReason.ROAD,
    LandingReason.CORNER,
    LandingReason.RETURN_LANE,
    LandingReason.FINISH,
}


class GpObserver(Observer[GpMove]):
    """An observer that counts wrecks, queues and retirements."""

    def __init__(self, setup: GpSetup) -> None:
        super().__init__(setup, gp_corners(setup.course))
        self._spots = spots_of(setup.course)
        self._driven = defaultdict[tuple[Spot, int, int, bool], int](int)
        """The moves by their start, steps and distance, and whether the car races on."""
        self._corner = list(map(blamed_corner, self._spots.every))

    def _start(self, move: GpMove) -> Spot:
        start = move.start
        return self._spots.find(start.zone, start.field, start.corner)

    def _end(self, move: GpMove) -> int:
        start = self._start(move)
        return (start.ahead[move.steps - 1] if move.steps else start).index

    def _read(self, moves: Sequence[GpMove], counts: Counts) -> int:
        throws = len(moves)
        for move in moves:
            throws += len(move.taken_back) + (move.pit_die is not None)
            self._driven[self._start(move), move.steps, move.distance, move.end is not None] += 1
            if move.reason not in _UNEVENTFUL:
                self._count_incident(move, counts)
        return throws

    def _count_incident(self, move: GpMove, counts: Counts) -> None:
        place = self._end(move)
        corner, outcome = self._corner[place], move.outcome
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

    def tally(self) -> Tally:
        tally, spots = self._tally, len(self._spots.every)
        passes, pace = [0] * spots, [0] * spots
        for (start, steps, distance, stands), count in self._driven.items():
            end = start
            for end in start.ahead[:steps]:
                passes[end.index] += count
                pace[end.index] += count * distance
            if stands:
                tally.traffic[end.index] += count
        tally.passes, tally.pace = (+Counter(dict(enumerate(each))) for each in (passes, pace))
        return tally
