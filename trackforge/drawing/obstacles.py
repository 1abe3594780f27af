"""What a label beside the road must not cover."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely

from trackforge.geometry.point import XY
from trackforge.track.analysis import RoadsideObject, TrackAnalysis
from trackforge.track.ribbon import PlacedRoad, paved_areas
from trackforge.track.segment import Segment


class LabelObstacles(NamedTuple):
    """A value, so that whatever was placed among them can be cached."""

    runoffs: frozenset[RoadsideObject] = frozenset()
    roads: frozenset[PlacedRoad] = frozenset()

    @classmethod
    def on(cls, analysis: TrackAnalysis, segments: Iterable[Segment]) -> "LabelObstacles":
        segments = list(segments)
        return cls(
            frozenset(runoff for segment in segments for runoff in analysis.roadside_on(segment)),
            frozenset(road for segment in segments for road in analysis.placed_roads(segment)),
        )

    def are_clear_of(self, outline: Iterable[XY]) -> bool:
        areas = [runoff.area for runoff in self.runoffs]
        areas += (area for road in self.roads for area in paved_areas(road))
        return not (areas and shapely.intersects(areas, shapely.Polygon(outline)).any())
