"""The whole board in one piece: as a poster of sheets to glue, or on one large sheet."""

from collections.abc import Sequence

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, subprogress
from trackforge.base.units import Size, format_length
from trackforge.drawing.board import draw_board, loose_overlays
from trackforge.drawing.shapes import Drawing
from trackforge.export.cutting.sheets import cut_sheets
from trackforge.export.one_sheet import on_one_sheet, turned_to_table
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.export.poster.pages import poster_pages
from trackforge.export.poster.plan import plan_poster
from trackforge.track.games import analyse
from trackforge.track.model import Track


def lay_out_poster(
    track: Track, options: ExportOptions, progress: Progress
) -> tuple[list[Page], Size]:
    """A neutral board's overlays follow its poster, on sheets to cut up."""
    analysis = analyse(track)
    board = draw_board(analysis, options.theme, neutral=options.neutral, tray=False)
    on_table = turned_to_table(board, track.table_mm, options.margin).bounds
    overlays = loose_overlays(analysis, options.theme) if options.neutral else []
    pages = as_poster(board, options, progress, _notes(track, options, bool(overlays)))
    if overlays:
        pages += cut_sheets(overlays, options, board.title, edge_mm=track.edge_mm)
    return pages, (on_table.width, on_table.height)


def lay_out_sheet(
    track: Track, options: ExportOptions, progress: Progress
) -> tuple[list[Page], Size]:
    """A neutral board's overlays lie below it on the sheet, and do not count towards its size."""

    def on_table(tray: bool) -> Drawing:
        board = draw_board(analyse(track), options.theme, neutral=options.neutral, tray=tray)
        return turned_to_table(board, track.table_mm, options.margin)

    board = on_table(tray=False)
    pages = as_one_sheet(on_table(tray=True) if options.neutral else board, options, progress)
    return pages, (board.bounds.width, board.bounds.height)


def as_poster(
    board: Drawing, options: ExportOptions, progress: Progress, notes: Sequence[str] = ()
) -> list[Page]:
    """Divides any drawing into a poster's sheets. The notes go on its map."""
    plan = plan_poster(board, options, subprogress(progress, 0, 0.7))
    return poster_pages(board, plan, subprogress(progress, 0.7, 1), notes)


def as_one_sheet(board: Drawing, options: ExportOptions, progress: Progress) -> list[Page]:
    """Puts any drawing on one page of its own size."""
    progress(0, 1)
    return [Page.showing(on_one_sheet(board, options.margin))._replace(sheet="1")]


def _notes(track: Track, options: ExportOptions, has_overlays: bool) -> list[str]:
    overlays = _(
        "This board is neutral. The last sheets, which the map does not show, hold its overlays: "
        "cut those out along their solid lines."
    )
    reprint = _(
        "To print a spoiled sheet again, choose the same board, colours and paper, "
        "an edge length of {edge}, a margin of {margin} and an overlap of {overlap}."
    ).format(
        edge=format_length(track.edge_mm),
        margin=format_length(options.margin),
        overlap=format_length(options.overlap),
    )
    return [overlays, reprint] if has_overlays else [reprint]
