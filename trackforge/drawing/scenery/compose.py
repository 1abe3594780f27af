"""The scenery of a whole board, which is drawn apart from its roads and lies under them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.builder import LayerName
from trackforge.drawing.scenery.background import draw_background
from trackforge.drawing.scenery.country import draw_country
from trackforge.drawing.scenery.kinds import draw_object
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.outline import Ground, as_cover, ground_outline
from trackforge.drawing.scenery.palette import PALETTES, Palette
from trackforge.drawing.scenery.site import designers_prints, obstacles, outlines_in
from trackforge.drawing.scenery.sketch import Sketcher, polygons_in
from trackforge.drawing.scenery.trackside.plan import Trackside, plan_trackside
from trackforge.drawing.shapes import Clip, Drawing, Layer, Placed, area_of
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import Landscape

_RIM_WIDTH = 3.0


class Scenery(NamedTuple):
    """The drawing of all that lies under the roads, and its objects that placed themselves."""

    drawing: Drawing
    objects: tuple[SceneryObject, ...]


def draw_scenery(
    analysis: TrackAnalysis,
    roads: Drawing,
    *,
    ground: Ground | BaseGeometry = Ground.OUTLINE,
    bleed: float = 0,
    neutral: bool = False,
    progress: Progress = ignore_progress,
) -> Scenery:
    """Draws the scenery round a road drawing. The ground and its bleed only clip it."""
    artwork = analysis.track.artwork
    landscape, palette = artwork.landscape, PALETTES[artwork.landscape]
    trim = ground_outline(analysis, roads.cover, ground) if isinstance(ground, Ground) else ground
    if trim.is_empty:
        return Scenery(Drawing(roads.title, (), ()), ())
    inked = trim.buffer(bleed, join_style="mitre") if bleed else trim
    progress(0, 1)
    layers = [Layer(LayerName.GROUND.value, (_bare_ground(inked, landscape),))]
    objects: list[SceneryObject] = []
    for name, surfaces, things in _parts(analysis, roads, trim, inked, neutral, progress):
        standing = _left_standing(list(things), analysis, roads)
        items = (*surfaces, *(draw_object(each, landscape) for each in standing))
        layers.append(Layer(name.value, items).clipped(_clip(inked)))
        objects += standing
    layers.append(Layer(LayerName.RIM.value, (_rim(trim, inked, palette),)))
    return Scenery(Drawing(roads.title, tuple(layers), tuple(as_cover(inked))), tuple(objects))


def trackside_within(
    trim: BaseGeometry, analysis: TrackAnalysis, roads: Drawing, *, neutral: bool
) -> Trackside:
    """Where a poster or a table cuts the ground back, stands and garages keep to what is left."""
    outline = ground_outline(analysis, roads.cover, Ground.OUTLINE).intersection(trim)
    labels, prints = outlines_in(roads, LayerName.LABELS), designers_prints(roads)
    return plan_trackside(analysis, outline, labels, prints=prints, neutral=neutral)


def _parts(
    analysis: TrackAnalysis,
    roads: Drawing,
    trim: BaseGeometry,
    inked: BaseGeometry,
    neutral: bool,
    progress: Progress,
) -> Iterator[tuple[LayerName, Sequence[Placed], Sequence[SceneryObject]]]:
    """Yields each layer's flat and standing parts. A background takes the landscape's place."""
    if background := analysis.track.artwork.background:
        yield LayerName.BACKGROUND, [draw_background(background, analysis, roads)], ()
        if not background.scenery:
            return
    side = trackside_within(trim, analysis, roads, neutral=neutral)
    if not background:
        claimed = [
            *obstacles(analysis, roads),
            *polygons_in(shapely.GeometryCollection(side.footprints)),
        ]
        country = draw_country(analysis.track, inked, claimed, progress)
        yield LayerName.LANDSCAPE, country.surfaces, country.objects
    yield LayerName.TRACKSIDE, side.surfaces, side.objects


def _left_standing(
    objects: list[SceneryObject], analysis: TrackAnalysis, roads: Drawing
) -> list[SceneryObject]:
    """Leaves out the objects that the user has taken away, or has put something on."""
    gone = outlines_in(roads, LayerName.DECORATIONS)
    gone += (shapely.Point(spot).buffer(0.5) for spot in analysis.track.artwork.cleared)
    if not (gone and objects):
        return objects
    centres = shapely.points([each.at for each in objects])
    hidden = set(shapely.STRtree(gone).query(centres, "intersects")[0].tolist())
    return [each for index, each in enumerate(objects) if index not in hidden]


@lru_cache(maxsize=8)
def _clip(inked: BaseGeometry) -> Clip:
    return Clip(area_of(inked).rings)


@lru_cache(maxsize=8)
def _bare_ground(inked: BaseGeometry, landscape: Landscape) -> Placed:
    sketch = Sketcher(PALETTES[landscape])
    sketch.region(inked, sketch.palette.ground)
    return Placed(sketch.figure())


@lru_cache(maxsize=8)
def _rim(trim: BaseGeometry, inked: BaseGeometry, palette: Palette) -> Placed:
    """Draws a dark band along the edge, which runs on through the bleed."""
    sketch, inside = Sketcher(palette), trim.buffer(-_RIM_WIDTH)
    sketch.region(inked.difference(inside), palette.rim)
    return Placed(sketch.figure())
