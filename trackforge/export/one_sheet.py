"""The whole board on one sheet, as SVG, PNG and a print shop's PDF show it."""

from trackforge.drawing.shapes import Drawing, Layer
from trackforge.export.page import require_ink
from trackforge.export.poster import BAND
from trackforge.export.rulers import RULER, rulers


def on_one_sheet(drawing: Drawing, margin: float) -> Drawing:
    """The drawing with check rulers, if it is as large as they are. Its cover is the paper."""
    require_ink(drawing)
    board, layers = drawing.bounds, drawing.layers
    if min(board.width, board.height) >= RULER:
        layers += (Layer("check-rulers", rulers(board)),)
        margin += BAND
    return Drawing(drawing.title, layers, (board.grown(margin).corners,))
