"""The designer's own picture in place of the ground."""

from functools import lru_cache

import shapely

from trackforge.base.limits import MAX_BLEED_MM
from trackforge.drawing.primitives import points_of
from trackforge.drawing.scenery.outline import Ground, ground_outline
from trackforge.drawing.shapes import Drawing, Figure, Picture, Placed, Rect
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import Background, Bitmap
from trackforge.track.background import fit_background

_DRAWN_WIDTH = 1000.0


def draw_background(background: Background, analysis: TrackAnalysis, roads: Drawing) -> Placed:
    """Fits the picture to the board's rectangle and its bleed, so every ground shows it alike."""
    rectangle = ground_outline(analysis, roads.cover, Ground.RECTANGLE)
    bled = shapely.buffer(rectangle, MAX_BLEED_MM / analysis.track.scale, join_style="mitre")
    centre, width = fit_background(background, points_of(bled))
    return Placed(_figure(background.picture), centre, background.degrees, width / _DRAWN_WIDTH)


@lru_cache(maxsize=4)
def _figure(picture: Bitmap) -> Figure:
    half = _DRAWN_WIDTH / 2
    box = Rect(-half, -half * picture.aspect, half, half * picture.aspect)
    return Figure((Picture(picture.content, box),))
