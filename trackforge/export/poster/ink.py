"""Ask where on a board there is something to print."""

from collections.abc import Iterable

import numpy as np
import shapely

from trackforge.drawing.shapes import Box, Drawing

SPECK = 1e-4
"""In mm². Less than this is rounding noise where an outline runs along a sheet's edge."""


class Ink:
    """A drawing's cover, indexed so that a question costs no more on a larger board."""

    def __init__(self, drawing: Drawing) -> None:
        self._polygons = shapely.make_valid([shapely.Polygon(points) for points in drawing.cover])
        self._tree = shapely.STRtree(self._polygons)
        self.boxes = [Box(*bounds) for bounds in shapely.bounds(self._polygons).tolist()]

    def within(self, box: Box, but: Iterable[Box] = ()) -> bool:
        """Whether there is ink in `box` that lies in none of the boxes `but`."""
        region: shapely.Geometry = shapely.box(*box)
        for other in but:
            region = shapely.difference(region, shapely.box(*other))
        near = self._polygons[self._tree.query(region, predicate="intersects")]
        return any(shapely.intersection(polygon, region).area > SPECK for polygon in near)

    def spans(self, strips: list[Box]) -> list[list[tuple[float, float]]]:
        """For each level strip, the left and right ends of each patch of ink in it."""
        regions = shapely.box(*np.transpose(strips))
        strip, polygon = self._tree.query(regions)
        cuts = shapely.intersection(regions[strip], self._polygons[polygon])
        patches, cut = shapely.get_parts(cuts, return_index=True)
        real = shapely.area(patches) > SPECK
        spans: list[list[tuple[float, float]]] = [[] for _strip in strips]
        for index, (left, _bottom, right, _top) in zip(
            strip[cut[real]].tolist(), shapely.bounds(patches[real]).tolist(), strict=True
        ):
            spans[index].append((left, right))
        return spans
