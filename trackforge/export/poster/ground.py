"""The choice of a poster's ground together with its sheets, so that scenery costs no paper."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.base.progress import Progress, subprogress
from trackforge.drawing.board import draw_board
from trackforge.drawing.board_panels import with_panels_on_verges
from trackforge.drawing.builder import LayerName
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.scenery.outline import Ground, as_cover
from trackforge.drawing.shapes import Area, Drawing, Polygon, Transform
from trackforge.export.ground import GroundPlan, filled, turned
from trackforge.export.options import ExportOptions, GroundShape
from trackforge.export.poster.plan import PosterPlan, plan_poster
from trackforge.track.games import analyse
from trackforge.track.model import Track

_TOLERANCE = 1.5
"""The search takes an outline this roughly, in mm, because its time grows with the corners."""
_SHAVING = 14.0
"""So much bare verge, at the default edge length, may be given up to fill the infield."""
_CORNER_RADIUS = 30.0
"""Where the ground ends with the sheets, its corners are rounded so, at the default edge length."""


class PosterGround(NamedTuple):
    """A poster's sheets, and the ground that is printed on them."""

    plan: PosterPlan
    ground: GroundPlan
    shape: BaseGeometry


def plan_ground(track: Track, options: ExportOptions, progress: Progress) -> PosterGround:
    """Takes no more sheets than the bare segments would, unless the options ask for more ground.

    A title in an infield that those sheets do not reach moves to a verge.
    """
    analysis, theme, neutral = analyse(track), options.theme, options.neutral
    bare = draw_board(analysis, theme, neutral=neutral, tray=False, ground=Ground.TILES)
    ground = GroundPlan(track, options)
    plan, shape = _plan(track, ground, bare, options, subprogress(progress, 0, 0.7))
    beside = set(ground.roads.cover).difference(bare.cover)
    if not all(shape.buffer(_TOLERANCE).contains(shapely.Polygon(each)) for each in beside):
        track = with_panels_on_verges(analysis, theme, neutral=neutral)
        ground = GroundPlan(track, options)
        plan, shape = _plan(track, ground, bare, options, subprogress(progress, 0.7, 1))
    return PosterGround(plan, ground, shape)


def _plan(
    track: Track, ground: GroundPlan, bare: Drawing, options: ExportOptions, progress: Progress
) -> tuple[PosterPlan, BaseGeometry]:
    kept, bleed = _kept_whole(track, ground.roads, options), options.bleed or 0

    def plan_for(least: BaseGeometry, *wanted: BaseGeometry) -> PosterPlan:
        covered = bare if least is ground.tiles else replace(bare, cover=tuple(as_cover(least)))
        rough = [area.simplify(_TOLERANCE) for area in wanted]
        return plan_poster(covered, options, progress, wanted=rough, kept_whole=kept)

    if options.ground is GroundShape.RECTANGLE:
        rectangle, _turn = ground.on_table(GroundShape.RECTANGLE, 0)
        return plan_for(rectangle.buffer(bleed, join_style="mitre")), rectangle
    least = filled(ground.tiles) if options.ground else ground.tiles
    if options.theme.outlined:
        return plan_for(least), least
    outline, core = ground.outline, ground.outline.intersection(least)
    needed = [
        *kept,
        *(shapely.Polygon(np.multiply(apron, track.scale)) for apron in analyse(track).aprons),
    ]
    shaved = shapely.union_all([filled(core).buffer(-_SHAVING * track.scale), *needed])
    plan = plan_for(least, outline.buffer(bleed), filled(core), shaved, core)
    sheets = shapely.union_all([shapely.box(*sheet.area) for sheet in plan.sheets])
    paper, radius = turned(sheets, -plan.angle), _CORNER_RADIUS * track.scale
    rounded = (
        paper.intersection(outline.buffer(bleed + radius)).buffer(-bleed - radius).buffer(radius)
    )
    return plan, outline.intersection(rounded.union(core.intersection(paper)))


def _kept_whole(track: Track, roads: Drawing, options: ExportOptions) -> list[BaseGeometry]:
    """Returns the outlines of the start, and of the signs, panels and objects that are solid."""
    names = LayerName.LABELS, LayerName.DECORATIONS
    labels = (item for layer in roads.layers if layer.name in names for item in layer.items)
    plates = [
        item
        for item in labels
        if any(isinstance(shape, Polygon | Area) and shape.fill for shape in item.figure.shapes)
    ]
    if not options.neutral:
        start = GAME_DRAWINGS[track.game].start_marks(analyse(track), options.theme)
        plates += Transform(scale=track.scale).map_items(start)
    return [shapely.Polygon(item.map(item.figure.bounds.corners)) for item in plates]
