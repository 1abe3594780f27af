"""Everything that can be printed of a track, laid out on pages."""

from collections.abc import Sequence

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.base.units import format_length
from trackforge.drawing.board import draw_board, loose_overlays
from trackforge.drawing.loose.track_pieces import loose_size
from trackforge.drawing.shapes import Drawing
from trackforge.export.cutting import cut_sheets, segment_pages, set_pages
from trackforge.export.kit import kit_pages
from trackforge.export.layouts.printer_calibration import printer_calibration_pages
from trackforge.export.one_sheet import on_one_sheet, turned_to_table
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.page import Page, require_segments
from trackforge.export.poster import plan_poster, poster_pages
from trackforge.export.printout import Printout
from trackforge.track.games import analyse
from trackforge.track.model import Track


def lay_out(track: Track, options: ExportOptions, progress: Progress = ignore_progress) -> Printout:
    title, layout = track.name or track.game.label, options.layout or Layout.POSTER
    if not layout.shows_board:
        paginate = {
            Layout.SET: set_pages,
            Layout.KIT: kit_pages,
            Layout.CALIBRATION: printer_calibration_pages,
        }[layout]
        return Printout(title, layout, tuple(paginate(track, options, progress)))
    require_segments(track)

    analysis, theme, neutral = analyse(track), options.theme, options.neutral
    if layout is Layout.SEGMENTS:
        pages = segment_pages(track, options, progress)
        return Printout(title, layout, tuple(pages), loose_size(analysis, neutral))
    board = draw_board(analysis, theme, neutral=neutral, tray=False)
    laid = turned_to_table(board, track.table_mm, options.margin)
    size = laid.bounds.width, laid.bounds.height
    if neutral and layout is Layout.SHEET:
        with_tray = draw_board(analysis, theme, neutral=True)
        board = turned_to_table(with_tray, track.table_mm, options.margin)
    elif layout is Layout.SHEET:
        board = laid
    overlays = loose_overlays(analysis, theme) if neutral and layout is Layout.POSTER else []
    pages = board_pages(board, options, progress, _notes(track, options, bool(overlays)))
    if overlays:
        pages += cut_sheets(overlays, options, title, edge_mm=track.edge_mm)
    return Printout(title, layout, tuple(pages), size)


def board_pages(
    board: Drawing,
    options: ExportOptions,
    progress: Progress = ignore_progress,
    notes: Sequence[str] = (),
) -> list[Page]:
    """The notes go on a poster's map."""
    if options.layout is Layout.SHEET:
        progress(0, 1)
        return [Page.showing(on_one_sheet(board, options.margin))._replace(sheet="1")]
    plan = plan_poster(board, options, subprogress(progress, 0, 0.7))
    return poster_pages(board, plan, subprogress(progress, 0.7, 1), notes)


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
