"""A lone Formule car's best lap, move by move."""

from collections.abc import Iterator

from trackforge.drawing.cars import text_colour_on
from trackforge.drawing.formule.places import FormulePlaces
from trackforge.drawing.primitives import edged_line, rounded_rect
from trackforge.drawing.shapes import Polygon, Shape, Text
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.playtest.formule.odds import FormuleOdds
from trackforge.track.analysis import TrackAnalysis

_SAFE, _RISKY = "#1c9a55", "#ff8a1e"


def draw_moves(analysis: TrackAnalysis, odds: FormuleOdds) -> Iterator[Shape]:
    places = FormulePlaces(analysis)
    labels: list[Shape] = []
    for move, _off in odds.line:
        points = tuple(places.cell(cell).at for cell in (move.start.cell, *move.path))
        colour = _RISKY if move.dice else _SAFE
        yield from edged_line(points, colour, THEME.paper)
        labels += (
            Polygon(rounded_rect(40, 21, 7, points[-1]), colour, THEME.paper, 1.5),
            Text(points[-1], str(move.speed), 16, text_colour_on(colour), bold=True, fit=36),
        )
    yield from labels
