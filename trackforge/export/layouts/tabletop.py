"""The board and its pieces for a virtual tabletop, each on a page of exactly its own size."""

import re

from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.drawing.board import loose_overlays
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.shapes import Rect, Transform
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.ground import GroundPlan
from trackforge.export.options import ExportOptions, GroundShape
from trackforge.export.page import FigureGroup, Page
from trackforge.export.tabletop_scale import common_dpi
from trackforge.track.games import analyse
from trackforge.track.model import Track


def tabletop_pages(track: Track, options: ExportOptions, progress: Progress) -> list[Page]:
    """Lays out the board and then the pieces. Each page's bookmark is the name of its file."""
    ground = GroundPlan(track, options)
    shape, turn = ground.on_table(options.ground or GroundShape.RECTANGLE)
    progress(0, 1)
    board = Page.showing(ground.draw(shape).moved(Transform(angle=turn)))
    pieces = GAME_EXPORTS[track.game].tabletop_pieces(track, options)
    if options.neutral:
        overlays = loose_overlays(analyse(track), options.theme)
        pieces += {overlay.label: overlay for overlay in overlays}.values()
    pages = [board._replace(bookmark=_("Board")), *map(_piece_page, pieces)]
    common_dpi(pages)  # to refuse a board that is too large before it is previewed
    return pages


def _piece_page(piece: Cutout) -> Page:
    box = Rect.around(piece.outline)
    group = FigureGroup(piece.items, piece.outline).moved(Transform((-box.left, -box.bottom)))
    return Page(box.width, box.height, (group,), " ".join(re.findall(r"\w+", piece.label)))
