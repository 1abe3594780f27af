"""A whole board, for either game."""

from trackforge.base.game import Game
from trackforge.drawing import ground, overlays
from trackforge.drawing.builder import DrawingBuilder, LayerName
from trackforge.drawing.cutout import Cutout, bleed_fill
from trackforge.drawing.formule import markings
from trackforge.drawing.gp import markings as gp
from trackforge.drawing.primitives import placed_at
from trackforge.drawing.shapes import Drawing, Placed
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.faces import Role
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import RoadSection
from trackforge.track.segment import Segment

_ROADS = {Game.FORMULE: markings.road, Game.GP: gp.road}
_MARKINGS = {Game.FORMULE: markings.add_markings, Game.GP: gp.add_markings}


def draw_board(
    analysis: TrackAnalysis, theme: Theme = FULL_COLOUR, *, neutral: bool = False, tray: bool = True
) -> Drawing:
    """At true scale. A neutral board serves every route, with its loose overlays in a tray."""
    return draw_unscaled_board(analysis, theme, neutral=neutral, tray=tray).scaled(
        analysis.track.scale
    )


def draw_unscaled_board(
    analysis: TrackAnalysis,
    theme: Theme = FULL_COLOUR,
    *,
    neutral: bool = False,
    tray: bool = True,
    numbered: bool = True,
) -> Drawing:
    """At the default edge length, as the window shows it."""
    builder = DrawingBuilder(analysis, theme, neutral, numbered)
    builder.add(LayerName.GROUND, *(ground.apron(outline, theme) for outline in analysis.aprons))
    builder.cover += analysis.aprons
    for segment in analysis.track.segments:
        if neutral and segment.kind.roads_meet:
            overlays.add_bare_junction(builder, segment)
        else:
            _add_segment(builder, segment, frozenset() if neutral else analysis.unused)
    _MARKINGS[analysis.track.game](builder)
    if neutral and tray:
        overlays.add_tray(builder, _overlays(analysis, theme))
    return builder.finish()


def loose_overlays(analysis: TrackAnalysis, theme: Theme = FULL_COLOUR) -> list[Cutout]:
    """What sets a neutral board up for one route, at true scale. Its bleed is plain asphalt."""
    bled = (
        piece._replace(items=(bleed_fill(piece.outline, theme.asphalt), *piece.items))
        for piece in _overlays(analysis, theme)
    )
    return [piece.scaled(analysis.track.scale) for piece in bled]


def _overlays(analysis: TrackAnalysis, theme: Theme) -> list[Cutout]:
    return list(overlays.cutouts(analysis, draw_road, theme))


def draw_segments(analysis: TrackAnalysis, theme: Theme = FULL_COLOUR) -> Drawing:
    """Only grass and road."""
    builder = DrawingBuilder(analysis, theme, neutral=True)
    for segment in analysis.track.segments:
        second = frozenset([RoadId(segment.id, 1)] if segment.kind.roads_meet else [])
        _add_segment(builder, segment, second, barred=False)
    return builder.finish()


def draw_road(analysis: TrackAnalysis, at: RoadId, theme: Theme) -> Placed:
    return _ROADS[analysis.track.game](analysis, at, theme)


def _add_segment(
    builder: DrawingBuilder, segment: Segment, unused: frozenset[RoadId], barred: bool = True
) -> None:
    analysis = builder.analysis
    builder.add(
        LayerName.GROUND, ground.grass(segment, analysis.roadside_on(segment), builder.theme)
    )
    roads = [RoadId(segment.id, index) for index in range(len(segment.roads))]
    for at, road in zip(roads, segment.roads, strict=True):
        surface = draw_road(analysis, at, builder.theme.dimmed if at in unused else builder.theme)
        if road.role is Role.OVER:
            builder.add(
                LayerName.BRIDGES, placed_at(ground.deck(builder.theme), road.entry), surface
            )
        else:
            builder.add(LayerName.UNUSED if at in unused else LayerName.ROAD, surface)
    if barred and segment.kind.roads_meet and len(shut := unused.intersection(roads)) == 1:
        _add_barriers(builder, segment, *shut)


def _add_barriers(builder: DrawingBuilder, segment: Segment, at: RoadId) -> None:
    """Shut the road that meets the route's, at each end that is its own."""
    road, other = segment.roads[at.road], segment.roads[1 - at.road]
    section = RoadSection(road.entry, builder.analysis.ribbon(Leg(*at)), 0, 1)
    for entrance, t in zip(road.entrances, (0.06, 0.94), strict=True):
        if entrance not in other.entrances:
            builder.add(LayerName.MARKS, ground.barrier(section, t, builder.theme))
