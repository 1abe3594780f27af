"""Consecutive roads as one line, along which things are placed by distance and offset."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing.scenery.sketch import degrees_of, polygon_of
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import PlacedRoad, RoadSection

RAIL_OFFSET = 50.0
"""The guard rail stands this far from the middle of the road. The verge lies within it."""

_STEP = 4.0
Lengths = float | Floats


@dataclass(frozen=True)
class RoadPath:
    """Roads in driving order. Distances run along their middle, and offsets are to the left.

    It is a value, so whatever is drawn along it can be cached.
    """

    sections: tuple[RoadSection, ...]

    @classmethod
    def along(cls, analysis: TrackAnalysis, legs: Sequence[Leg]) -> "RoadPath":
        return cls(tuple(whole_section(analysis, leg) for leg in legs))

    @cached_property
    def joints(self) -> list[float]:
        """The distance at which each road begins, and then that at which the last one ends."""
        return [0.0, *np.cumsum([each.ribbon.length for each in self.sections]).tolist()]

    @property
    def length(self) -> float:
        return self.joints[-1]

    @property
    def roads(self) -> set[PlacedRoad]:
        """Its roads, as they would be if none were on a bridge."""
        return {PlacedRoad(section.entry, section.ribbon) for section in self.sections}

    @cached_property
    def _samples(self) -> tuple[Floats, ComplexPoints, ComplexPoints]:
        shares, points, headings = zip(*map(_sampled, self.sections), strict=True)
        distances = (each + start for each, start in zip(shares, self.joints, strict=False))
        return np.concatenate(list(distances)), np.concatenate(points), np.concatenate(headings)

    def points(self, distances: Lengths, offsets: Lengths = 0.0) -> ComplexPoints:
        along, points, headings = self._samples
        left = 1j * np.interp(distances, along, headings)
        return np.asarray(np.interp(distances, along, points) + left * offsets)

    def point(self, distance: float, offset: float = 0.0) -> complex:
        return complex(self.points(distance, offset))

    def facing(self, distance: float, side: int) -> float:
        """Returns the angle that turns an object's front, which is its -y side, to the road."""
        along, _points, headings = self._samples
        return round(degrees_of(side * complex(np.interp(distance, along, headings))), 3)

    def band(self, distances: Floats, near: Lengths, far: Lengths) -> BaseGeometry:
        """Returns the ground between two offsets."""
        rim = np.append(self.points(distances, near), self.points(distances, far)[::-1])
        return shapely.make_valid(polygon_of(rim), method="structure", keep_collapsed=False)


def whole_section(analysis: TrackAnalysis, leg: Leg) -> RoadSection:
    ends = (0, 1) if leg.forward else (1, 0)
    return RoadSection(analysis.track.road(leg).entry, analysis.ribbon(leg), *ends)


def steps(start: float, end: float) -> Floats:
    """Returns distances so close together that a line through them looks smooth."""
    return np.linspace(start, end, int(abs(end - start) / _STEP) + 2)


def eased(shares: Lengths) -> Floats:
    """Maps shares from 0 to 1 onto an S-curve, which is level beyond them."""
    within = np.clip(shares, 0, 1)
    return np.asarray(within * within * (3 - 2 * within))


def chains(analysis: TrackAnalysis) -> Iterator[tuple[list[Leg], bool]]:
    """Yields the lap and then each chain of other roads, with whether it is closed."""
    lap, network = analysis.lap, analysis.network
    if lap.legs:
        yield list(lap.legs), lap.closed
    seen = set(lap.driven)

    def onward(leg: Leg) -> Iterator[Leg]:
        while fresh := [each for each in network.after(leg) if each.road_id not in seen]:
            leg = fresh[0]
            seen.add(leg.road_id)
            yield leg

    for segment in analysis.track.segments:
        for road in range(len(segment.roads)):
            if (at := RoadId(segment.id, road)) not in seen:
                seen.add(at)
                ahead, behind = list(onward(Leg(*at))), list(onward(Leg(*at).reversed()))
                yield [*(leg.reversed() for leg in behind[::-1]), Leg(*at), *ahead], False


@lru_cache(maxsize=4096)
def _sampled(section: RoadSection) -> tuple[Floats, ComplexPoints, ComplexPoints]:
    places = section.ribbon.steps(section.start, section.end)
    return (
        np.linspace(0, section.ribbon.length, len(places)),
        np.array([complex(*section.point(t)) for t in places]),
        np.exp(1j * np.radians([section.degrees(t) for t in places])),
    )
