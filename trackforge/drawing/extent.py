"""How far a board reaches: its rectangle, its table and its printed size."""

from functools import lru_cache

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from trackforge.base.units import Size
from trackforge.drawing.board import draw_roads
from trackforge.drawing.scenery.outline import Ground, ground_outline, table_under, upright_turn
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.table import TableFit


@lru_cache(maxsize=4)
def shown_roads(analysis: TrackAnalysis) -> Drawing:
    """Draws the roads as the editor shows them, once for all that asks about the same edit."""
    return draw_roads(analysis)


@lru_cache(maxsize=4)
def board_table(analysis: TrackAnalysis) -> TableFit | None:
    return table_under(analysis, shown_roads(analysis).cover) if analysis.track.table_mm else None


def board_ground(analysis: TrackAnalysis, ground: Ground = Ground.RECTANGLE) -> BaseGeometry:
    return ground_outline(analysis, shown_roads(analysis).cover, ground)


def board_size(analysis: TrackAnalysis) -> Size | None:
    """Returns the true size of the printed rectangle, or None until the circuit is closed."""
    if not analysis.lap.closed:
        return None
    turn, scale = upright_turn(board_table(analysis)), analysis.track.scale
    box = Rect(*affinity.rotate(board_ground(analysis), turn, origin=(0, 0)).bounds)
    return box.width * scale, box.height * scale
