"""A whole board, for either game."""

from trackforge.drawing import formule, gp, ground, overlays
from trackforge.drawing.cutout import Cutout, backing
from trackforge.drawing.easel import Easel, LayerName
from trackforge.drawing.shapes import Drawing, Placed
from trackforge.drawing.strokes import lay
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.track.faces import Role
from trackforge.track.games import Game
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import Sweep
from trackforge.track.segment import Segment
from trackforge.track.survey import Survey

_ROADS = {Game.FORMULE: formule.road, Game.GP: gp.road}
_MARKINGS = {Game.FORMULE: formule.markings, Game.GP: gp.markings}


def draw_board(
    survey: Survey, theme: Theme = FULL_COLOUR, *, neutral: bool = False, tray: bool = True
) -> Drawing:
    """At true scale. A neutral board serves every route, with its loose overlays in a tray."""
    return sketch_board(survey, theme, neutral=neutral, tray=tray).scaled(survey.track.scale)


def sketch_board(
    survey: Survey,
    theme: Theme = FULL_COLOUR,
    *,
    neutral: bool = False,
    tray: bool = True,
    numbered: bool = True,
) -> Drawing:
    """At the default edge length, as the window shows it."""
    easel = Easel(survey, theme, neutral, numbered)
    easel.add(LayerName.GROUND, *(ground.apron(outline, theme) for outline in survey.aprons))
    easel.cover += survey.aprons
    for segment in survey.track.segments:
        if neutral and segment.kind.roads_meet:
            overlays.draw_bare_junction(easel, segment)
        else:
            _draw_segment(easel, segment, frozenset() if neutral else survey.unused)
    _MARKINGS[survey.track.game](easel)
    if neutral and tray:
        overlays.draw_tray(easel, _overlays(survey, theme))
    return easel.finish()


def loose_overlays(survey: Survey, theme: Theme = FULL_COLOUR) -> list[Cutout]:
    """What sets a neutral board up for one route, at true scale. Its bleed is plain asphalt."""
    bled = (
        piece._replace(items=(backing(piece.outline, theme.asphalt), *piece.items))
        for piece in _overlays(survey, theme)
    )
    return [piece.scaled(survey.track.scale) for piece in bled]


def _overlays(survey: Survey, theme: Theme) -> list[Cutout]:
    return list(overlays.cutouts(survey, draw_road, theme))


def sketch_segments(survey: Survey, theme: Theme = FULL_COLOUR) -> Drawing:
    """Only grass and road."""
    easel = Easel(survey, theme, neutral=True)
    for segment in survey.track.segments:
        second = frozenset([RoadId(segment.id, 1)] if segment.kind.roads_meet else [])
        _draw_segment(easel, segment, second, barred=False)
    return easel.finish()


def draw_road(survey: Survey, at: RoadId, theme: Theme) -> Placed:
    return _ROADS[survey.track.game](survey, at, theme)


def _draw_segment(
    easel: Easel, segment: Segment, unused: frozenset[RoadId], barred: bool = True
) -> None:
    survey = easel.survey
    easel.add(LayerName.GROUND, ground.grass(segment, survey.runoffs_on(segment), easel.theme))
    roads = [RoadId(segment.id, index) for index in range(len(segment.roads))]
    for at, road in zip(roads, segment.roads, strict=True):
        surface = draw_road(survey, at, easel.theme.dimmed if at in unused else easel.theme)
        if road.role is Role.OVER:
            easel.add(LayerName.BRIDGES, lay(ground.deck(easel.theme), road.entry), surface)
        else:
            easel.add(LayerName.UNUSED if at in unused else LayerName.ROAD, surface)
    if barred and segment.kind.roads_meet and len(shut := unused.intersection(roads)) == 1:
        _bar(easel, segment, *shut)


def _bar(easel: Easel, segment: Segment, at: RoadId) -> None:
    """Shut the road that meets the route's, at each end that is its own."""
    road, other = segment.roads[at.road], segment.roads[1 - at.road]
    sweep = Sweep(road.entry, easel.survey.ribbon(Leg(*at)), 0, 1)
    for door, t in zip(road.doors, (0.06, 0.94), strict=True):
        if door not in other.doors:
            easel.add(LayerName.MARKS, ground.barrier(sweep, t, easel.theme))
