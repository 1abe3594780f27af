"""What a label beside the road must not cover."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely

from trackforge.drawing.shapes import XY
from trackforge.track.runoff import Runoff
from trackforge.track.runoff_placing import Paving, paved_areas
from trackforge.track.segment import Segment
from trackforge.track.survey import Survey


class Obstacles(NamedTuple):
    """A value, so that whatever was placed among them can be cached."""

    runoffs: frozenset[Runoff] = frozenset()
    roads: frozenset[Paving] = frozenset()

    @classmethod
    def on(cls, survey: Survey, segments: Iterable[Segment]) -> "Obstacles":
        segments = list(segments)
        return cls(
            frozenset(runoff for segment in segments for runoff in survey.runoffs_on(segment)),
            frozenset(road for segment in segments for road in survey.pavings(segment)),
        )

    def are_clear_of(self, outline: Iterable[XY]) -> bool:
        areas = [runoff.area for runoff in self.runoffs]
        areas += (area for road in self.roads for area in paved_areas(road))
        return not (areas and shapely.intersects(areas, shapely.Polygon(outline)).any())
