"""The panels of a board in their places, for the editor to pick up."""

from trackforge.drawing.builder import DrawingBuilder
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import Theme
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import BoardPanel


def board_panels(analysis: TrackAnalysis, theme: Theme) -> dict[BoardPanel, Placed]:
    """Returns each panel that the board shows. The first shape of its figure is its plate."""
    builder = DrawingBuilder(analysis, theme, neutral=False, tiled=theme.outlined)
    GAME_DRAWINGS[analysis.track.game].add_markings(builder)
    return builder.panels
