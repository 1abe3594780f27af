"""A lone car's best line, as a layer over the board."""

from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.shapes import Figure, Layer, Placed
from trackforge.playtest.game import Odds
from trackforge.track.analysis import TrackAnalysis


def racing_line(analysis: TrackAnalysis, odds: Odds) -> Layer:
    """Draws the best line. The analysis must be of the track that the odds are for."""
    shapes = GAME_DRAWINGS[analysis.track.game].racing_line(analysis, odds)
    return Layer("racing-line", (Placed(Figure(tuple(shapes))),))


def line_caption(odds: Odds) -> str:
    """Explains what `racing_line` draws."""
    return GAME_DRAWINGS[odds.course.game].racing_line_caption()
