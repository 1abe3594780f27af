"""The panels of a board in their places, for the editor to pick up."""

from dataclasses import replace
from functools import lru_cache

import shapely

from trackforge.drawing.builder import DrawingBuilder
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.scenery.site import shape_outline
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import Theme
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import BoardPanel, PanelPlace
from trackforge.track.model import Track


@lru_cache(maxsize=4)
def board_panels(analysis: TrackAnalysis, theme: Theme) -> dict[BoardPanel, Placed]:
    """Returns each panel that the board shows. The first shape of its figure is its plate."""
    builder = DrawingBuilder(analysis, theme, neutral=False, tiled=theme.outlined)
    GAME_DRAWINGS[analysis.track.game].add_markings(builder)
    return builder.panels


def panel_outline(item: Placed) -> shapely.Polygon:
    return shapely.Polygon(item.map(shape_outline(item.figure.shapes[0])))


def with_panels_on_verges(analysis: TrackAnalysis, theme: Theme, *, neutral: bool) -> Track:
    """Returns the track with its panels where loose segments have them, out of the infield."""
    track, builder = analysis.track, DrawingBuilder(analysis, theme, neutral, tiled=True)
    GAME_DRAWINGS[track.game].add_markings(builder)
    places = tuple(
        PanelPlace(panel, item.at, item.angle, item.scale) for panel, item in builder.panels.items()
    )
    return replace(track, artwork=replace(track.artwork, panels=places))
