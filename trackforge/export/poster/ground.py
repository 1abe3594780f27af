"""The choice of a poster's ground together with its sheets."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.base.errors import InputError
from trackforge.base.progress import Progress, subprogress
from trackforge.drawing.board import draw_roads, loose_cover
from trackforge.drawing.board_panels import with_panels_on_verges
from trackforge.drawing.builder import LayerName
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.scenery.compose import trackside_within
from trackforge.drawing.scenery.outline import as_cover
from trackforge.drawing.scenery.site import obstacles, outlines_in
from trackforge.drawing.shapes import Area, Drawing, Placed, Polygon, Transform
from trackforge.export.ground import GroundPlan, filled, scaled, turned
from trackforge.export.options import ExportOptions, GroundShape
from trackforge.export.poster.plan import PosterPlan, PosterPlanner, plan_poster
from trackforge.export.poster.trim import trimmed
from trackforge.export.poster.trimming import Trimming, poster_ground
from trackforge.geometry.point import XY
from trackforge.track.artwork import SceneryKind
from trackforge.track.games import analyse
from trackforge.track.model import Track

_TOLERANCE = 1.5
"""The search takes an outline this roughly, in mm, because its time grows with the corners."""
_SHAVING = 14.0
"""So much bare verge, at the default edge length, may be given up to fill the infield."""
_MIN_OPENING = 100.0
"""A hole of fewer mm² is no opening in the infield."""
_STANDS = SceneryKind.GRANDSTAND, SceneryKind.CURVED_STAND, SceneryKind.GARAGES


class PosterGround(NamedTuple):
    """A poster's sheets, and the ground that is printed on them."""

    plan: PosterPlan
    ground: GroundPlan
    shape: BaseGeometry
    trimming: Trimming | None = None
    """What was changed to save paper, if anything."""


def plan_ground(track: Track, options: ExportOptions, progress: Progress) -> PosterGround:
    """Plans the sheets for the shape that the options name, or else for the track's default."""
    ground, kind = GroundPlan(track, options), options.ground or poster_ground(track)
    if kind is GroundShape.TRIMMED:
        return _plan_trimmed(track, ground, options, progress)
    shape, _turn = ground.on_table(kind)
    if kind is GroundShape.OUTLINE:
        inked = _whole_outline(ground, options)
    else:
        inked = _covering(shape.buffer(options.bleed or 0, join_style="mitre"))
    kept = _kept_whole(track, ground.roads, options)
    return PosterGround(plan_poster(inked, options, progress, kept_whole=kept), ground, shape)


def _plan_trimmed(
    track: Track, ground: GroundPlan, options: ExportOptions, progress: Progress
) -> PosterGround:
    """Takes no more sheets than the bare segments would.

    A title in an infield that those sheets do not reach moves to a verge.
    """
    analysis, theme, neutral = analyse(track), options.theme, options.neutral
    least = Drawing("", (), ground.within_table(loose_cover(analysis, theme, neutral)))
    planner = PosterPlanner(least, options, subprogress(progress, 0, 0.4))
    plan, shape = _plan(track, ground, planner, options, subprogress(progress, 0.4, 0.7))
    if theme.outlined:
        return PosterGround(plan, ground, shape)
    whole, stands = _whole_outline(ground, options), _stands(track, ground.outline, options)
    beside = map(shapely.Polygon, set(ground.roads.cover).difference(least.cover))
    if moves_panels := not all(map(shape.buffer(_TOLERANCE).contains, beside)):
        track = with_panels_on_verges(analysis, theme, neutral=neutral)
        ground = GroundPlan(track, options)
        plan, shape = _plan(track, ground, planner, options, subprogress(progress, 0.7, 0.85))
    is_open = filled(shape).area - shape.area >= _MIN_OPENING
    changes = is_open, moves_panels, not stands <= _stands(track, shape, options)
    if not any(changes):
        return PosterGround(plan, ground, shape)
    sheets = _count_sheets(whole, options, subprogress(progress, 0.85, 1))
    return PosterGround(plan, ground, shape, Trimming(*changes, sheets))


def _covering(area: BaseGeometry) -> Drawing:
    return Drawing("", (), tuple(as_cover(area)))


def _whole_outline(ground: GroundPlan, options: ExportOptions) -> Drawing:
    """Covers the outline and its bleed with few corners."""
    grown = ground.outline.buffer((options.bleed or 0) + _TOLERANCE, join_style="mitre")
    return _covering(grown.simplify(_TOLERANCE))


def _stands(track: Track, shape: BaseGeometry, options: ExportOptions) -> set[XY]:
    """Returns the places of the stands and garages on a board that is cut to this shape."""
    if track.artwork.background and not track.artwork.background.scenery:
        return set()
    analysis, trim = analyse(track), scaled(shape, 1 / track.scale)
    roads = draw_roads(analysis, options.theme, neutral=options.neutral)
    side = trackside_within(trim, analysis, roads, neutral=options.neutral)
    return {each.at for each in side.objects if each.kind in _STANDS}


def _count_sheets(drawing: Drawing, options: ExportOptions, progress: Progress) -> int | None:
    """Returns no number if the poster would be refused as too large."""
    try:
        return PosterPlanner(drawing, options, progress).sheets
    except InputError:
        return None


def _plan(
    track: Track,
    ground: GroundPlan,
    planner: PosterPlanner,
    options: ExportOptions,
    progress: Progress,
) -> tuple[PosterPlan, BaseGeometry]:
    kept, bleed = _kept_whole(track, ground.roads, options), options.bleed or 0
    if options.theme.outlined:
        return planner.plan(progress, kept_whole=kept), ground.tiles
    outline, core, scale = ground.outline, ground.outline.intersection(ground.tiles), track.scale
    aprons = [shapely.Polygon(np.multiply(apron, scale)) for apron in analyse(track).aprons]
    shaved = shapely.union_all([filled(core).buffer(-_SHAVING * scale), *kept, *aprons])
    wanted = [outline.buffer(bleed), filled(core), shaved, core]
    plan = planner.plan(progress, [area.simplify(_TOLERANCE) for area in wanted], kept)
    sheets = shapely.union_all([shapely.box(*sheet.area) for sheet in plan.sheets])
    paper, needed = turned(sheets, -plan.angle), _printed(track, options)
    if bleed:  # it gives way to the road, so that it costs no sheet
        paper = paper.buffer(-bleed, join_style="mitre").union(
            paper.intersection(scaled(needed, scale))
        )
    shape = trimmed(scaled(outline, 1 / scale), scaled(paper, 1 / scale), needed)
    return plan, scaled(shape, scale)


def _printed(track: Track, options: ExportOptions) -> BaseGeometry:
    """Returns the ground under roads, panels and the user's objects, at the default edge length."""
    analysis = analyse(track)
    roads = draw_roads(analysis, options.theme, neutral=options.neutral)
    return shapely.union_all(
        [*obstacles(analysis, roads), *outlines_in(roads, LayerName.DECORATIONS)]
    )


def _kept_whole(track: Track, roads: Drawing, options: ExportOptions) -> list[BaseGeometry]:
    """Returns the outlines of the start, the signs, the panels and the designer's objects."""
    layers = dict[str, tuple[Placed, ...]](roads.layers)
    plates = [
        item
        for item in layers.get(LayerName.LABELS, ())
        if any(isinstance(shape, Polygon | Area) and shape.fill for shape in item.figure.shapes)
    ]
    plates += layers.get(LayerName.DECORATIONS, ())
    if not options.neutral:
        start = GAME_DRAWINGS[track.game].start_marks(analyse(track), options.theme)
        plates += Transform(scale=track.scale).map_items(start)
    return [shapely.Polygon(item.map(item.figure.bounds.corners)) for item in plates]
