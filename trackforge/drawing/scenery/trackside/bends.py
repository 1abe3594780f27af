"""The circuit's bends: each run of segments that turn one way, and each chicane."""

from collections.abc import Iterator
from typing import NamedTuple

from trackforge.course.bends import bend_runs
from trackforge.drawing.scenery.trackside.path import RoadPath, chains
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Role
from trackforge.track.marks import Leg

_ON_A_BRIDGE = Role.OVER, Role.UNDER


class Bend(NamedTuple):
    """A bend, on a path that also holds the road before it and the road after it."""

    path: RoadPath
    start: float
    end: float
    outside: int
    """1 is the driver's left, and -1 the right."""
    turn: int
    """How far it turns, in steps of 30°. A chicane does not turn."""
    after_straight: bool
    before_straight: bool

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def key(self) -> str:
        """Names the bend by its place, so that its chances stay the same through other edits."""
        at = self.path.point(self.middle)
        return f"{round(at.real)} {round(at.imag)}"


def bends_of(analysis: TrackAnalysis) -> Iterator[Bend]:
    """Yields the bends of the lap, and then those of the other roads."""
    for legs, closed in chains(analysis):
        ways = [analysis.track.way(leg) for leg in legs]
        chicanes = [[index] for index, way in enumerate(ways) if way.swing]
        for run in bend_runs([way.turn for way in ways], closed=closed) + chicanes:
            before = [legs[run[0] - 1]] if closed or run[0] else []
            after = [legs[(run[-1] + 1) % len(legs)]] if closed or run[-1] + 1 < len(legs) else []
            yield _bend(analysis, before, [legs[index] for index in run], after)


def _bend(analysis: TrackAnalysis, before: list[Leg], run: list[Leg], after: list[Leg]) -> Bend:
    way = analysis.track.way
    path = RoadPath.along(analysis, before + run + after)
    start, end = path.joints[len(before)], path.joints[len(before) + len(run)]
    turn = sum(abs(way(leg).turn) for leg in run)
    if not turn:  # only the middle arc of a chicane has an outside
        quarter = (end - start) / 4
        return Bend(path, start + quarter, end - quarter, way(run[0]).swing, 0, False, False)
    faces = ([way(leg).face for leg in legs] for legs in (before, after))
    straights = (any(f.is_straight and f.role not in _ON_A_BRIDGE for f in each) for each in faces)
    return Bend(path, start, end, -way(run[0]).hand, turn, *straights)
