"""A board that folds: a map of its hinges, then each panel with its own bleed and crop marks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from trackforge.base.i18n import N_, _, format_number, pgettext
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress
from trackforge.drawing.shapes import (
    Circle,
    Drawing,
    Line,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
    Transform,
)
from trackforge.export.blocks import BLACK, WHITE
from trackforge.export.cuts_only import cut_group
from trackforge.export.folding import FoldingBoard
from trackforge.export.ground import GroundPlan, turned
from trackforge.export.layouts.overlays import overlay_pages
from trackforge.export.options import ExportOptions, GroundShape, LargestPanel
from trackforge.export.page import FigureGroup, Page, RectIndex, Viewport, items_for_map, items_of
from trackforge.export.page_flow import PageFlow
from trackforge.export.printers_marks import MARKS_LAYER, marks_reach, printers_marks
from trackforge.export.printout import Pagination
from trackforge.track.model import Track

_STEPS = (
    N_("Print at actual size (100%), on one side, and check that the rulers measure 100 mm."),
    N_(
        "Glue each page to greyboard, and let it dry under a weight. Then cut through both between "
        "the crop marks, with a knife and a steel rule. Each panel measures "
        "{size} mm. Write its number on its back."
    ),
    N_(
        "Lay the panels out as on the map. Where the map shows F, join two panels with clear tape "
        "on the front: they fold face to face. Where it shows B, join them with cloth tape on the "
        "back. Leave all other edges free."
    ),
    N_("Fold the board like a concertina, from panel 1 to the last."),
)


def lay_out_panels(track: Track, options: ExportOptions, progress: Progress) -> Pagination:
    """Unless the options say otherwise, there are as few panels as fit the paper."""
    bleed, ground = options.piece_bleed, GroundPlan(track, options)
    rim = marks_reach(bleed) + options.margin
    shape, turn = ground.on_table(GroundShape.RECTANGLE)
    on_paper = LargestPanel(options.paper.width - 2 * rim, options.paper.height - 2 * rim)
    folding = FoldingBoard.of(Rect(*turned(shape, turn).bounds), options.panels or on_paper)
    progress(0, 1)
    board = ground.draw(shape, bleed).moved(Transform(angle=turn))
    artwork, panels = RectIndex((item.bounds, item) for item in items_of(board)), folding.panels
    pages = [_map_page(board, folding, options)]
    for number, panel in enumerate(panels, 1):
        progress(number - 1, len(panels))
        name = _("Panel {number} of {count}").format(number=number, count=len(panels))
        page = _panel_page(artwork, panel, f"{name} · {excerpt(board.title)}", rim, options)
        pages.append(page._replace(bookmark=name, sheet=str(number)))
    pages += overlay_pages(track, options, board.title, first=len(panels) + 1)
    return Pagination(pages, (folding.trim.width, folding.trim.height))


def _panel_page(
    artwork: RectIndex[Placed], panel: Rect, note: str, rim: float, options: ExportOptions
) -> Page:
    """Centres a panel on the chosen paper or, if that is too small, on a page of its own size."""
    bleed, needed = options.piece_bleed, panel.grown(rim)
    paper = options.paper.upright()
    _name, width, height = paper.turned() if panel.width > panel.height else paper
    if needed.width > width + 1e-3 or needed.height > height + 1e-3:
        width, height = needed.width, needed.height
    left, bottom = (width - panel.width) / 2, (height - panel.height) / 2
    trim = Rect(left, bottom, left + panel.width, bottom + panel.height)
    view = Viewport(panel.grown(bleed), trim.grown(bleed))
    groups = (
        view.group(artwork.touching(view.area)),
        FigureGroup(printers_marks(trim, bleed, note), layer=MARKS_LAYER),
    )
    shown = (cut_group([trim.corners]),) if options.cuts_only else groups
    return Page(width, height, shown, trim=trim, bleed=bleed)


def _map_page(board: Drawing, folding: FoldingBoard, options: ExportOptions) -> Page:
    flow, panel = PageFlow(options), folding.panels[0]
    size = " × ".join(format_number(round(side, 1)) for side in (panel.width, panel.height))
    flow.new_page(_("Assembly map"))
    flow.heading(board.title, 6.5)
    flow.steps(_(step).format(size=size) for step in _STEPS)
    view = Viewport.fitted(folding.trim, flow.room)
    hinges = FigureGroup.of(_hinges([view.box(panel) for panel in folding.panels]))
    flow.show([view.group(items_for_map(board)), hinges], view.frame.height)
    return flow.pages[0]


def _hinges(panels: Sequence[Rect]) -> Iterator[Shape]:
    size = min(5, min(panels[0].width, panels[0].height) / 4)
    for colour, width in (WHITE, 0.8), (BLACK, 0.3):
        yield from (Polygon(panel.corners, None, colour, width) for panel in panels)
    for number, panel in enumerate(panels, 1):
        yield Polygon(Rect.around([panel.centre]).grown(0.8 * size).corners, WHITE)
        yield Text(panel.centre, str(number), size, BLACK, bold=True, fit=1.4 * size)
    for number, (one, other) in enumerate(pairwise(panels)):
        edge = tuple(sorted(set(one.corners) & set(other.corners)))
        middle, on_back = Rect.around(edge).centre, number % 2
        letter = (
            pgettext("tape on the back", "B") if on_back else pgettext("tape on the front", "F")
        )
        ink, paper = (WHITE, BLACK) if on_back else (BLACK, WHITE)
        yield from (Line(edge, BLACK, size / 3), Line(edge, paper, size / 3 - 0.3))
        yield Circle(middle, 0.6 * size, paper, ink, 0.3)
        yield Text(middle, letter, 0.7 * size, ink, bold=True)
