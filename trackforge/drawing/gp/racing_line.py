"""A lone GP car's best lane on each field."""

from collections.abc import Iterator

from trackforge.base.colours import LaneColour
from trackforge.course.gp.spots import spots_of
from trackforge.drawing.gp.places import GpPlaces
from trackforge.drawing.primitives import edged_line, pips
from trackforge.drawing.shapes import Circle, Shape
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.playtest.gp.odds import GpOdds
from trackforge.track.analysis import TrackAnalysis


def draw_best_lanes(analysis: TrackAnalysis, odds: GpOdds) -> Iterator[Shape]:
    places, road = GpPlaces(analysis), spots_of(odds.course).road
    lanes = [places.lane(spot, best.lane) for spot, best in zip(road, odds.line, strict=True)]
    yield from edged_line(tuple(lane.at for lane in (*lanes, lanes[0])), THEME.ink, THEME.paper)
    colours = {colour.dice: colour for colour in LaneColour}
    for lane, best in zip(lanes, odds.line, strict=True):
        fill, ink = THEME.lane(colours[best.dice])
        yield Circle(lane.at, 9, fill, THEME.ink, 1.2)
        yield from pips(best.dice, lane.at, lane.degrees, ink, 1.3)
