"""The analysis of a GP track, which adds its run-offs and its roads of varying width."""

from collections.abc import Sequence
from functools import cached_property

from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.gp.runoff import Runoff
from trackforge.track.gp.runoff_placing import (
    RunoffPlacement,
    RunoffSite,
    max_reach,
    place_runoffs,
    within_influence,
)
from trackforge.track.marks import Corner, Field, Leg, RoadId
from trackforge.track.ribbon import PlacedRoad, Ribbon, RoadSection
from trackforge.track.roadside import RoadsideStyle
from trackforge.track.segment import Road

GP_LANE_WIDTH = 16.0


class GpAnalysis(TrackAnalysis):
    """The analysis of a GP track, which also places a run-off at the end of each corner."""

    roadside_style = RoadsideStyle(shoulder=13)

    def _ribbon(self, at: Leg | RoadId) -> Ribbon:
        road = self.track.road(at)
        if not self._lanes_vary:
            return Ribbon.of(road.way, _half_width(road))
        ends = (self.network.after(Leg(at.segment, at.road, forward)) for forward in (False, True))
        first, last = (max(map(_half_width, [road, *map(self.track.road, legs)])) for legs in ends)
        return Ribbon(road.way.turn, _half_width(road), first, last, road.way.swing)

    @property
    def roadside(self) -> Sequence[Runoff]:
        return list(self.runoffs.values())

    @cached_property
    def aprons(self) -> list[tuple[XY, ...]]:
        return [runoff.apron for runoff in self.runoffs.values() if runoff.overhangs]

    @cached_property
    def runoffs(self) -> dict[int, Runoff]:
        """Map each corner's index to its run-off, if it has a brake zone or a return lane."""
        return {index: placement.runoff for index, placement in self.placements.items()}

    @cached_property
    def placements(self) -> dict[int, RunoffPlacement]:
        """Return the same run-offs, each with what it covers if it found no room."""
        return dict(zip(self._sites, place_runoffs(list(self._sites.values())), strict=True))

    def would_fit(self, index: int, corner: Corner) -> bool:
        """Tell whether a corner's run-off would fit if it were changed so, and spoil no other."""
        old = self._sites[index]
        new = self._site(corner, max(self._runs_of(corner), key=len))
        if place_runoffs([new])[0].covers:
            return False
        near = {at: self._sites[at] for at in within_influence(old, self._sites)}
        before, after = (
            place_runoffs(list(sites.values())) for sites in (near, near | {index: new})
        )
        return not any(
            now.covers and (at == index or not then.covers)
            for at, then, now in zip(near, before, after, strict=True)
        )

    def lies_inside(self, index: int) -> bool:
        """Tell whether a corner's run-off is on the inner side, by choice or for lack of room."""
        if (runoff := self.runoffs.get(index)) is None:
            return self.track.corners[index].flipped
        return runoff.side != self.outside(self.runs[index][0])

    @cached_property
    def _lanes_vary(self) -> bool:
        return len({road.lanes for s in self.track.segments for road in s.roads}) > 1

    @cached_property
    def _sites(self) -> dict[int, RunoffSite]:
        return {
            index: self._site(corner, self.runs[index][0])
            for index, corner in enumerate(self.track.corners)
            if corner.brake_zone or corner.return_lane
        }

    def _site(self, corner: Corner, run: list[Field]) -> RunoffSite:
        leaves, fields = self._as_driven(run[-1]), corner.brake_zone + corner.return_lane
        rejoins = sorted(map(self._as_driven, self.network.fields_after(run[-1])))
        (x, y), far = leaves.point(leaves.end), max_reach(fields)
        near = self.near((x - far, y - far, x + far, y + far))
        roads = {road for segment in near for road in self.placed_roads(segment)}
        ground = frozenset(segment.ground for segment in near)
        if not rejoins:  # it returns to a straight that is not laid yet
            end, straight = self.track.exit(run[-1].leg), Ribbon.even(0, leaves.ribbon.exit_half)
            rejoins = [RoadSection(end, straight, 0, 0.2)]
            roads.add(PlacedRoad(end, straight))
        side = -self.outside(run) if corner.flipped else self.outside(run)
        return RunoffSite(leaves, tuple(rejoins), side, fields, frozenset(roads), ground)

    def _as_driven(self, field: Field) -> RoadSection:
        """Return a field's section of road, the same whichever way the road was laid."""
        (section,) = self.sections([field])
        ribbon, ends = section.ribbon, (section.start, section.end)
        if not field.leg.forward:
            ribbon, ends = ribbon.reversed(), (1 - section.start, 1 - section.end)
        return RoadSection(
            self.track.entry(field.leg), ribbon, round(ends[0], 9), round(ends[1], 9)
        )


def as_gp(analysis: TrackAnalysis) -> GpAnalysis:
    """Narrow the type of an analysis that shared code has handed to GP's own."""
    assert isinstance(analysis, GpAnalysis)
    return analysis


def _half_width(road: Road) -> float:
    return road.lanes * GP_LANE_WIDTH / 2
