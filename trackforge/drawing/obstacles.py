"""What a label beside the road must not cover."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely

from trackforge.geometry.point import XY
from trackforge.track.analysis import RoadsideObject, TrackAnalysis
from trackforge.track.ribbon import PlacedRoad, paved_areas
from trackforge.track.segment import Segment


class LabelObstacles(NamedTuple):
    """The roads near a label, and the objects beside them, such as run-offs.

    It is a value, so that the place found for the label can be cached.
    """

    roadside: frozenset[RoadsideObject] = frozenset()
    roads: frozenset[PlacedRoad] = frozenset()

    @classmethod
    def on(cls, analysis: TrackAnalysis, segments: Iterable[Segment]) -> "LabelObstacles":
        segments = list(segments)
        return cls(
            frozenset(each for segment in segments for each in analysis.roadside_on(segment)),
            frozenset(road for segment in segments for road in analysis.placed_roads(segment)),
        )

    def are_clear_of(self, outline: Iterable[XY]) -> bool:
        areas = [each.area for each in self.roadside]
        areas += (area for road in self.roads for area in paved_areas(road))
        return not (areas and shapely.intersects(areas, shapely.Polygon(outline)).any())
