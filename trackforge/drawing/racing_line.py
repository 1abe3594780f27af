"""A lone car's best line, as a layer over the board."""

from collections.abc import Iterator

from trackforge.base.colours import LaneColour
from trackforge.base.i18n import _
from trackforge.course.gp.spots import spots_of
from trackforge.drawing.cars import text_colour_on
from trackforge.drawing.places import FormulePlaces, GpPlaces
from trackforge.drawing.primitives import pips, rounded_rect
from trackforge.drawing.shapes import Circle, Figure, Layer, Line, Placed, Polygon, Shape, Text
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.geometry.point import XY
from trackforge.playtest.odds import FormuleOdds, GpOdds, Odds
from trackforge.track.analysis import TrackAnalysis

_SAFE, _RISKY = "#1c9a55", "#ff8a1e"
_PEN = 4.5


def racing_line(analysis: TrackAnalysis, odds: Odds) -> Layer:
    """The survey must be of the track that the odds are for."""
    shapes = _formule(analysis, odds) if isinstance(odds, FormuleOdds) else _gp(analysis, odds)
    return Layer("racing-line", (Placed(Figure(tuple(shapes))),))


def line_caption(odds: Odds) -> str:
    if isinstance(odds, FormuleOdds):
        return _(
            "The best lap for a lone car, if the dice are kind. Each move shows its speed in km/h "
            "where it ends. Orange moves throw dice for speeding, and green ones do not."
        )
    return _(
        "The best lane on each field for a lone car with no re-throw to fall back on. "
        "The pips show how many dice it throws from there."
    )


def _stroke(points: tuple[XY, ...], colour: str) -> tuple[Line, Line]:
    return Line(points, THEME.paper, _PEN + 2.5), Line(points, colour, _PEN)


def _formule(analysis: TrackAnalysis, odds: FormuleOdds) -> Iterator[Shape]:
    places = FormulePlaces(analysis)
    labels: list[Shape] = []
    for move, _off in odds.line:
        points = tuple(places.cell(cell).at for cell in (move.start.cell, *move.path))
        colour = _RISKY if move.dice else _SAFE
        yield from _stroke(points, colour)
        labels += (
            Polygon(rounded_rect(40, 21, 7, points[-1]), colour, THEME.paper, 1.5),
            Text(points[-1], str(move.speed), 16, text_colour_on(colour), bold=True, fit=36),
        )
    yield from labels


def _gp(analysis: TrackAnalysis, odds: GpOdds) -> Iterator[Shape]:
    places, road = GpPlaces(analysis), spots_of(odds.course).road
    lanes = [places.lane(spot, best.lane) for spot, best in zip(road, odds.line, strict=True)]
    yield from _stroke(tuple(lane.at for lane in (*lanes, lanes[0])), THEME.ink)
    colours = {colour.dice: colour for colour in LaneColour}
    for lane, best in zip(lanes, odds.line, strict=True):
        fill, ink = THEME.lane(colours[best.dice])
        yield Circle(lane.at, 9, fill, THEME.ink, 1.2)
        yield from pips(best.dice, lane.at, lane.degrees, ink, 1.3)
