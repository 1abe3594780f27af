"""The whole board in one piece: as a poster of sheets to glue, or on one large sheet."""

from collections.abc import Sequence

from trackforge.base.i18n import _, format_number
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress, subprogress
from trackforge.base.units import format_length
from trackforge.drawing.shapes import Drawing, Layer, Rect, Transform
from trackforge.export.cuts_only import closed_cuts, cut_group
from trackforge.export.folding import FoldingBoard
from trackforge.export.ground import GroundPlan, outer_edges, turned
from trackforge.export.layouts.overlays import overlay_pages
from trackforge.export.one_sheet import has_marks, has_tray, on_one_sheet, sheet_rim
from trackforge.export.options import ExportOptions, GroundShape
from trackforge.export.page import Page
from trackforge.export.poster.ground import plan_ground
from trackforge.export.poster.pages import poster_pages
from trackforge.export.printers_marks import MARKS_LAYER, printers_marks
from trackforge.export.printout import Pagination
from trackforge.track.model import Track


def lay_out_poster(track: Track, options: ExportOptions, progress: Progress) -> Pagination:
    """A neutral board's overlays follow its poster, on sheets to cut up."""
    plan, ground, shape, trimming = plan_ground(track, options, subprogress(progress, 0, 0.5))
    board = ground.draw(shape, options.bleed or 0, cut_line=True)
    overlays = overlay_pages(track, options, board.title)
    _outline, turn = ground.on_table(GroundShape.OUTLINE)
    on_table = Rect(*turned(shape, turn).bounds)
    notes = _notes(track, options, bool(overlays))
    pages = poster_pages(board, plan, subprogress(progress, 0.7, 1), notes)
    return Pagination(pages + overlays, (on_table.width, on_table.height), trimming)


def lay_out_sheet(track: Track, options: ExportOptions, progress: Progress) -> Pagination:
    """A neutral board's overlays lie below it or, for a print shop, follow on sheets to cut up."""
    ground = GroundPlan(track, options, tray=has_tray(options))
    is_outline = options.ground is GroundShape.OUTLINE
    shape, turn = ground.on_table(options.ground or GroundShape.RECTANGLE)
    progress(0, 1)
    # Crop marks show only a rectangle, and a bleed hides where an outline runs.
    board = ground.draw(shape, options.bleed or 0, cut_line=is_outline and bool(options.bleed))
    board, shape = board.moved(Transform(angle=turn)), turned(shape, turn)
    tray, pieces = ground.with_tray(ground.roads.moved(Transform(angle=turn)))
    below = tray.cover[len(ground.roads.cover) :]
    board = Drawing(board.title, (*board.layers, *tray.layers), (*board.cover, *below))
    trim = Rect(*shape.bounds)
    if has_marks(options):
        sheet = _for_print_shop(board, trim, options)
    else:
        sheet = on_one_sheet(board, options.margin)
    onto_page = Transform((-sheet.bounds.left, -sheet.bounds.bottom))
    page = Page.showing(sheet)._replace(sheet="1")
    if options.cuts_only:
        outlines = [*(cut for piece in pieces for cut in closed_cuts(piece)), *outer_edges(shape)]
        page = page._replace(groups=(cut_group(outlines).moved(onto_page),))
    if not has_marks(options):
        return Pagination([page], (trim.width, trim.height))
    page = page._replace(trim=Rect.around(onto_page.map(trim.corners)), bleed=options.bleed or 0)
    overlays = overlay_pages(track, options, board.title, first=2)
    return Pagination([page, *overlays], (trim.width, trim.height))


def _for_print_shop(board: Drawing, trim: Rect, options: ExportOptions) -> Drawing:
    bleed = options.bleed or 0
    xs, ys = FoldingBoard.of(trim, options.panels).folds if options.panels else ([], [])
    notes = [
        excerpt(board.title),
        _("Trim to {width} × {height} mm, with a bleed of {bleed}").format(
            width=_tenths([trim.width]), height=_tenths([trim.height]), bleed=format_length(bleed)
        ),
    ]
    if xs:
        notes.append(
            _("Folds at {places} mm from the left").format(
                places=_tenths([x - trim.left for x in xs])
            )
        )
    if ys:
        notes.append(
            _("Folds at {places} mm from the top").format(
                places=_tenths([trim.top - y for y in ys])
            )
        )
    marks = Layer(MARKS_LAYER, printers_marks(trim, bleed, " · ".join(notes), (xs, ys)))
    return Drawing(board.title, (*board.layers, marks), (trim.grown(sheet_rim(options)).corners,))


def _tenths(lengths: Sequence[float]) -> str:
    return " / ".join(format_number(round(length, 1)) for length in lengths)


def _notes(track: Track, options: ExportOptions, has_overlays: bool) -> list[str]:
    overlays = _(
        "This board is neutral. The last sheets, which the map does not show, hold its overlays: "
        "cut those out along their solid lines."
    )
    reprint = _(
        "To print a spoiled sheet again, choose the same board, look and paper, "
        "an edge length of {edge}, a margin of {margin} and an overlap of {overlap}."
    ).format(
        edge=format_length(track.edge_mm),
        margin=format_length(options.margin),
        overlap=format_length(options.overlap),
    )
    return [overlays, reprint] if has_overlays else [reprint]
