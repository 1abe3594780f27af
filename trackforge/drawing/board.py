"""A whole board, for either game."""

from trackforge.drawing import formule, gp, ground
from trackforge.drawing.easel import Easel, LayerName
from trackforge.drawing.shapes import Drawing
from trackforge.drawing.strokes import lay
from trackforge.drawing.theme import FULL_COLOUR, Theme
from trackforge.track.faces import Role
from trackforge.track.games import Game
from trackforge.track.marks import Leg, RoadId
from trackforge.track.ribbon import Sweep
from trackforge.track.segment import Kind, Segment
from trackforge.track.survey import Survey

_ROADS = {Game.FORMULE: formule.road, Game.GP: gp.road}
_MARKINGS = {Game.FORMULE: formule.markings, Game.GP: gp.markings}


def draw_board(survey: Survey, theme: Theme = FULL_COLOUR) -> Drawing:
    """At true scale."""
    return sketch_board(survey, theme).scaled(survey.track.scale)


def sketch_board(survey: Survey, theme: Theme = FULL_COLOUR) -> Drawing:
    """At the default edge length, as the window shows it."""
    easel = Easel(survey, theme, neutral=False)
    _draw_segments(easel)
    _MARKINGS[survey.track.game](easel)
    return easel.finish()


def sketch_segments(survey: Survey, theme: Theme = FULL_COLOUR) -> Drawing:
    """Only grass and road."""
    easel = Easel(survey, theme, neutral=True)
    _draw_segments(easel)
    return easel.finish()


def _draw_segments(easel: Easel) -> None:
    survey = easel.survey
    draw_road = _ROADS[survey.track.game]
    unused = frozenset() if easel.neutral else survey.unused
    for segment in survey.track.segments:
        easel.add(LayerName.GROUND, ground.grass(segment, easel.theme))
        roads = [RoadId(segment.id, index) for index in range(len(segment.roads))]
        for at in sorted(roads, key=lambda at: at not in unused):
            road = survey.track.road(at)
            theme = easel.theme.dimmed if at in unused else easel.theme
            if road.role is Role.OVER:
                deck = lay(ground.deck(easel.theme), road.entry)
                easel.add(LayerName.BRIDGES, deck, draw_road(survey, at, theme))
            else:
                easel.add(LayerName.ROAD, draw_road(survey, at, theme))
        if len(shut := unused.intersection(roads)) == 1 < len(roads):
            _bar(easel, segment, *shut)


def _bar(easel: Easel, segment: Segment, at: RoadId) -> None:
    """Shut the road that meets the route's, at each end that is its own."""
    if segment.kind is Kind.BRIDGE:
        return
    road, other = segment.roads[at.road], segment.roads[1 - at.road]
    sweep = Sweep(road.entry, easel.survey.ribbon(Leg(*at)), 0, 1)
    for door, t in zip(road.doors, (0.06, 0.94), strict=True):
        if door not in other.doors:
            easel.add(LayerName.MARKS, ground.barrier(sweep, t, easel.theme))
