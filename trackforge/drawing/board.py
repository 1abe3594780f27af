"""A whole board, for any game.

A new kind of thing on the board is a function in `_BOARD_PARTS` and, if it needs a layer of its
own, a member of `LayerName`. Every view and printout of the board then shows it.
"""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from trackforge.drawing import overlays
from trackforge.drawing.barriers import barrier, wall_across
from trackforge.drawing.builder import DrawingBuilder, LayerName, stacked
from trackforge.drawing.cutout import Cutout, bleed_fill
from trackforge.drawing.decorations import add_decorations
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.scenery.circuit.bridge import draw_deck, draw_ramps
from trackforge.drawing.scenery.compose import draw_scenery
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.shapes import Drawing, Layer, Placed
from trackforge.drawing.shoulders import add_shoulders
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.drawing.tiles import add_aprons, add_tile
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Role
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import RoadSection
from trackforge.track.segment import Road, Segment


def draw_board(
    analysis: TrackAnalysis,
    theme: Theme = FULL_COLOUR,
    *,
    neutral: bool = False,
    tray: bool = True,
    ground: Ground | BaseGeometry = Ground.TILES,
    bleed: float = 0,
) -> Drawing:
    """Draws at true scale. A neutral board serves every route, with its overlays in a tray.

    The ground is one of the usual shapes, or any area. The landscape runs on beyond it by `bleed`.
    """
    scale = analysis.track.scale
    if not isinstance(ground, Ground):
        ground = shapely.transform(ground, lambda points: points / scale)
    board = draw_unscaled_board(
        analysis, theme, neutral=neutral, tray=tray, ground=ground, bleed=bleed / scale
    )
    return board.scaled(scale)


def draw_unscaled_board(
    analysis: TrackAnalysis,
    theme: Theme = FULL_COLOUR,
    *,
    neutral: bool = False,
    tray: bool = True,
    numbered: bool = True,
    ground: Ground | BaseGeometry = Ground.TILES,
    bleed: float = 0,
) -> Drawing:
    """Draws the board at the default edge length. A theme that saves ink always has tiles."""
    tiled = ground is Ground.TILES or theme.outlined
    board = _draw_parts(DrawingBuilder(analysis, theme, neutral, numbered, tiled))
    if not tiled:
        scenery = draw_scenery(analysis, board, ground=ground, bleed=bleed, neutral=neutral)
        board = stacked(board, scenery.drawing)
    if neutral and tray:
        board, _pieces = with_tray(board, analysis, theme)
    return board


def with_tray(
    board: Drawing, analysis: TrackAnalysis, theme: Theme
) -> tuple[Drawing, list[Cutout]]:
    """Adds the overlays below an unscaled neutral board, and also returns them in their places."""
    below = DrawingBuilder(analysis, theme, neutral=True)
    below.cover = list(board.cover)
    pieces = overlays.add_tray(below, _overlays(analysis, theme))
    return stacked(board, below.finish()), pieces


def draw_roads(
    analysis: TrackAnalysis,
    theme: Theme = FULL_COLOUR,
    *,
    neutral: bool = False,
    numbered: bool = True,
) -> Drawing:
    """Draws all but the ground and its scenery, quickly and at the default edge length."""
    return _draw_parts(DrawingBuilder(analysis, theme, neutral, numbered, tiled=theme.outlined))


def draw_bare_roads(analysis: TrackAnalysis) -> Drawing:
    """Draws the roads and their marks, without the panels and the designer's objects."""
    builder = DrawingBuilder(analysis, FULL_COLOUR, neutral=False, tiled=False)
    drawing, panels = _draw_parts(builder), list(builder.panels.values())
    layers = (
        Layer(layer.name, tuple(item for item in layer.items if item not in panels))
        for layer in drawing.layers
        if layer.name != LayerName.DECORATIONS
    )
    return replace(drawing, layers=tuple(layers))


def loose_cover(analysis: TrackAnalysis, theme: Theme, neutral: bool) -> tuple[tuple[XY, ...], ...]:
    """Returns the cover of a board of tiles, at true scale, without drawing its segments."""
    builder = DrawingBuilder(analysis, theme, neutral)
    for add_part in _BOARD_PARTS:
        if add_part is not _add_segments:
            add_part(builder)
    return builder.finish().scaled(analysis.track.scale).cover


def _draw_parts(builder: DrawingBuilder) -> Drawing:
    for add_part in _BOARD_PARTS:
        add_part(builder)
    return builder.finish()


def loose_overlays(analysis: TrackAnalysis, theme: Theme = FULL_COLOUR) -> list[Cutout]:
    """Makes the pieces that set a neutral board up for a route, at true scale, bled in asphalt."""
    bled = (
        piece._replace(items=(bleed_fill(piece.outline, theme.asphalt), *piece.items))
        for piece in _overlays(analysis, theme)
    )
    return [piece.scaled(analysis.track.scale) for piece in bled]


def _overlays(analysis: TrackAnalysis, theme: Theme) -> list[Cutout]:
    game = GAME_DRAWINGS[analysis.track.game]
    return [*overlays.junction_overlays(analysis, game.road, theme), *game.overlays(theme)]


def draw_segments(
    analysis: TrackAnalysis, theme: Theme = FULL_COLOUR, *, with_start: bool = False
) -> Drawing:
    """Draws only grass and road and, if asked, the marks of the start."""
    builder = DrawingBuilder(analysis, theme, neutral=True)
    add_shoulders(builder)
    for segment in analysis.track.segments:
        second = frozenset([RoadId(segment.id, 1)] if segment.kind.roads_meet else [])
        _add_segment(builder, segment, second, barred=False)
    if with_start:
        game = GAME_DRAWINGS[analysis.track.game]
        builder.add(LayerName.MARKS, *game.start_marks(analysis, theme))
    return builder.finish()


def draw_road(analysis: TrackAnalysis, at: RoadId, theme: Theme) -> Placed:
    return GAME_DRAWINGS[analysis.track.game].road(analysis, at, theme)


def _add_segments(builder: DrawingBuilder) -> None:
    unused = frozenset() if builder.neutral else builder.analysis.unused
    for segment in builder.analysis.track.segments:
        if builder.neutral and segment.kind.roads_meet:
            overlays.add_bare_junction(builder, segment)
        else:
            _add_segment(builder, segment, unused)


def _add_markings(builder: DrawingBuilder) -> None:
    GAME_DRAWINGS[builder.analysis.track.game].add_markings(builder)


_BOARD_PARTS = add_aprons, add_shoulders, _add_segments, _add_markings, add_decorations
"""Each adds its figures to their layers, and to `builder.cover` whatever lies off the segments."""


def _add_segment(
    builder: DrawingBuilder, segment: Segment, unused: frozenset[RoadId], barred: bool = True
) -> None:
    analysis, theme = builder.analysis, builder.theme
    add_tile(builder, segment)
    roads = [RoadId(segment.id, index) for index in range(len(segment.roads))]
    for at, road in zip(roads, segment.roads, strict=True):
        surface = draw_road(analysis, at, theme.dimmed if at in unused else theme)
        if road.role is Role.OVER:
            below = analysis.ribbon(RoadId(segment.id, 1 - at.road)).half
            _add_bridge(builder, road, analysis.ribbon(at).half, below)
            builder.add(LayerName.BRIDGES, surface)
        else:
            builder.add(LayerName.UNUSED if at in unused else LayerName.ROAD, surface)
    if barred and segment.kind.roads_meet and len(shut := unused.intersection(roads)) == 1:
        _add_barriers(builder, segment, *shut)


def _add_bridge(builder: DrawingBuilder, road: Road, half: float, below: float) -> None:
    analysis, theme = builder.analysis, builder.theme
    edge = half + analysis.roadside_style.shoulder
    if not theme.outlined:
        ramps = draw_ramps(road.entry, edge, analysis.track.artwork.landscape)
        builder.add(LayerName.VERGES, ramps)
    builder.add(LayerName.BRIDGES, draw_deck(road.entry, edge, below, theme))


def _add_barriers(builder: DrawingBuilder, segment: Segment, at: RoadId) -> None:
    """Shuts the road that meets the route's, at each end that is its own."""
    if not builder.theme.outlined:
        roads = builder.analysis.placed_roads(segment)
        shoulder = builder.analysis.roadside_style.shoulder
        builder.add(LayerName.VERGES, wall_across(roads[at.road], roads[1 - at.road], shoulder))
        return
    road, other = segment.roads[at.road], segment.roads[1 - at.road]
    section = RoadSection(road.entry, builder.analysis.ribbon(Leg(*at)), 0, 1)
    for entrance, t in zip(road.entrances, (0.06, 0.94), strict=True):
        if entrance not in other.entrances:
            builder.add(LayerName.MARKS, barrier(section, t, builder.theme))
