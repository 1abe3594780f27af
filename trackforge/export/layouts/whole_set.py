"""A whole set of segments on both sides of the paper."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.drawing.loose.set_pieces import loose_set, pieces_of
from trackforge.drawing.shapes import Circle, Line, Shape
from trackforge.export.blocks import BLACK
from trackforge.export.cutting.sheets import back_page, front_page, nest_cutouts
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.options import ExportOptions
from trackforge.export.page import FigureGroup, Page
from trackforge.export.page_flow import PageFlow
from trackforge.export.tables import TableColumn
from trackforge.geometry.point import XY
from trackforge.track.model import Track

_CROSS_ARM = 10.0
"""Half the length of the cross on the test sheet."""


def set_pages(
    track: Track, options: ExportOptions, progress: Progress = ignore_progress
) -> list[Page]:
    """Lays out fronts and backs by turns, after an even number of pages with no `Page.sheet`."""
    title = _("{game} segments: {set}").format(game=track.game.label, set=track.segment_set.name)
    cutouts = loose_set(track, options.theme)
    sheets = nest_cutouts(cutouts, options, subprogress(progress, 0, 0.7), track.edge_mm)
    pages = _leading_pages(track, options, title)
    for number, sheet in enumerate(sheets, 1):
        subprogress(progress, 0.7, 1)(number - 1, len(sheets))
        pages += (side(sheet, str(number), options, title) for side in (front_page, back_page))
    return pages


def _leading_pages(track: Track, options: ExportOptions, title: str) -> list[Page]:
    """Lays out the instructions. Two pages test the printer with a cross that is off centre."""
    flow = PageFlow(options)
    flow.new_page(_("How to print the set"))
    flow.heading(title, 6.5)
    flow.steps(_steps(track))
    area, y = flow.area, flow.room.top - _CROSS_ARM
    ring = Circle((area.left + _CROSS_ARM, y), max(options.piece_bleed, 1), None, BLACK, 0.3)
    flow.show([FigureGroup.of([ring, *_cross(ring.centre, ring.radius + 1)])], 2 * _CROSS_ARM)
    columns = TableColumn(_("Pieces"), 16), TableColumn(_("Front"), 32), TableColumn(_("Back"), 32)
    rows = [(str(piece.count), *piece.sides) for piece in pieces_of(track)]
    on_front = flow.rows_that_fit(columns)
    flow.table(columns, rows[:on_front])
    flow.new_page()
    flow.show([FigureGroup.of(_cross((area.right - _CROSS_ARM, y), 0))], area.top - y + _CROSS_ARM)
    flow.table(columns, rows[on_front:])
    if len(flow.pages) % 2:
        flow.new_page()
    return flow.pages


def _steps(track: Track) -> Iterator[str]:
    yield _("Print on both sides, flipping on the long edge, at actual size (100%).")
    yield _(
        "Try pages 1 and 2 first, and hold the sheet up to the light. The middle of the cross on "
        "the back should lie inside the ring below. If it does not, check the printer’s settings "
        "or choose a wider bleed."
    )
    yield _(
        "If your printer prints only one side, print the odd pages, then the even pages on their "
        "backs. Pages 1 and 2 will show you which way to feed the paper in again."
    )
    yield _("Cut from the front, along the thin lines. The backs have none.")
    yield from GAME_EXPORTS[track.game].set_instructions()


def _cross(at: XY, gap: float) -> Iterator[Shape]:
    x, y = at
    for across, up in (1, 0), (0, 1), (-1, 0), (0, -1):
        yield Line(tuple((x + across * out, y + up * out) for out in (gap, _CROSS_ARM)), BLACK, 0.3)
