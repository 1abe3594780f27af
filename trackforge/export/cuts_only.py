"""Pages for a cutting machine: closed red outlines, where the printed pages have their cuts."""

from collections.abc import Iterable, Sequence

import shapely

from trackforge.drawing.cutout import Cutout, vertices_of
from trackforge.drawing.shapes import Polygon
from trackforge.export.page import CUT_LAYER, FigureGroup, Page
from trackforge.geometry.point import XY

CUT_COLOUR = "#ff0000"
"""Laser programs choose the operation by colour, and pure red is the usual one for cutting."""
_PEN = 0.1
_GRID = 0.001


def cut_group(outlines: Iterable[tuple[XY, ...]]) -> FigureGroup:
    cuts = (Polygon(points, None, CUT_COLOUR, _PEN) for points in outlines)
    return FigureGroup.of(cuts)._replace(layer=CUT_LAYER)


def closed_cuts(cutout: Cutout) -> list[tuple[XY, ...]]:
    """Returns the outline of every part that a cut-out falls into, those inside others first."""
    if not cutout.inner_cuts:
        return [cutout.outline]
    lines = [shapely.LinearRing(cutout.outline), *map(shapely.LineString, cutout.inner_cuts)]
    parts = shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=_GRID)]))
    filled = sorted((shapely.Polygon(part.exterior) for part in parts), key=lambda p: round(p.area))
    return [vertices_of(part) for part in filled]


def cuts_alone(pages: Sequence[Page]) -> tuple[Page, ...]:
    """Leaves out all but the cuts, and the pages that have none. One blank page may remain."""
    bare = [
        page._replace(groups=tuple(group for group in page.groups if group.layer == CUT_LAYER))
        for page in pages
    ]
    return tuple([page for page in bare if page.groups] or bare[:1])
