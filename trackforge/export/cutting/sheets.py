"""Sheets of cut-outs, with bleed, cut lines, labels and check rulers."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.primitives import moved
from trackforge.drawing.shapes import Figure, Line, Placed, Polygon, Rect, Shape, Text, Transform
from trackforge.export.blocks import BLACK, GREY, WHITE
from trackforge.export.cutting.fitting import RULER_BAND, frame_of, require_fit
from trackforge.export.cutting.footprint import PackingShape, packing_shape
from trackforge.export.cutting.packing import PackedShape, pack
from trackforge.export.options import ExportOptions
from trackforge.export.page import CUT_LAYER, FigureGroup, Page
from trackforge.export.rulers import RULER_LENGTH, rulers
from trackforge.geometry.point import XY

_CUT_PEN = 0.2
_HALO_PEN = 0.6
_FONT_SIZE = 2.6
_NOTES_LAYER = "notes"


class PlacedCutout(NamedTuple):
    """A cut-out in its place on a page."""

    cutout: Cutout
    bleed: tuple[XY, ...]
    label: Text


def cut_sheets(
    cutouts: Sequence[Cutout],
    options: ExportOptions,
    title: str,
    progress: Progress = ignore_progress,
    first: int = 1,
    *,
    edge_mm: float | None = None,
) -> list[Page]:
    """Portrait pages, numbered from `first`.

    Give `edge_mm` if the pieces scale with it, so that a refusal can name a length that fits.
    """
    sheets = nest_cutouts(cutouts, options, progress, edge_mm)
    return [
        front_page(sheet, str(number), options, title) for number, sheet in enumerate(sheets, first)
    ]


def nest_cutouts(
    cutouts: Sequence[Cutout], options: ExportOptions, progress: Progress, edge_mm: float | None
) -> list[list[PlacedCutout]]:
    """Larger pieces come first, and those of one shape stay in the order given."""
    require_fit(cutouts, options, edge_mm)
    frame = frame_of(options.paper, options.margin)
    blanks = [packing_shape(cutout, options.bleed) for cutout in cutouts]
    waiting: dict[PackingShape, deque[Cutout]] = defaultdict(deque)
    for blank, cutout in zip(blanks, cutouts, strict=True):
        waiting[blank].append(cutout)
    return [
        [_placed_cutout(waiting[spot.blank].popleft(), spot) for spot in _centred(spots, frame)]
        for spots in pack(blanks, frame, progress)
    ]


def _centred(spots: list[PackedShape], frame: Rect) -> Iterator[PackedShape]:
    """Centred across the sheet and a little down it, away from where printers give out."""
    ink = Rect.around(p for spot in spots for p in moved(spot.footprint.box.corners, spot.at, 0))
    right, down = (frame.right - ink.right) / 2, min((ink.bottom - frame.bottom) / 2, 5)
    return (spot._replace(at=(spot.at[0] + right, spot.at[1] - down)) for spot in spots)


def _placed_cutout(cutout: Cutout, spot: PackedShape) -> PlacedCutout:
    footprint, (x, y) = spot.footprint, cutout.outline[0]
    (origin,) = moved([(-x, -y)], spot.at, footprint.angle)
    (centre,) = moved([footprint.tab.centre], spot.at, 0)
    return PlacedCutout(
        cutout.placed(origin, footprint.angle),
        moved(footprint.bleed, spot.at, 0),
        Text(centre, cutout.label, _FONT_SIZE, BLACK, footprint.tab.angle, fit=footprint.tab.width),
    )


def front_page(
    sheet: Sequence[PlacedCutout], name: str, options: ExportOptions, title: str
) -> Page:
    paper, frame = options.paper.upright(), frame_of(options.paper, options.margin)
    cuts = [cut for laid in sheet for cut in _cuts(laid.cutout)]
    advice = _("Print at actual size (100%), check both rulers, then cut along the thin lines.")
    notes = Figure(
        (
            *(laid.label for laid in sheet if laid.label.text),
            *_footer(frame, title, _("Sheet {sheet}").format(sheet=name)),
            Text(
                (frame.right + RULER_BAND / 2, frame.bottom),
                advice,
                2.2,
                GREY,
                90,
                anchor="start",
                fit=frame.height - RULER_LENGTH - 4,
            ),
        )
    )
    panels = (
        *(FigureGroup(laid.cutout.items, laid.bleed) for laid in sheet),
        # A white line beneath the black one shows it up on dark artwork.
        FigureGroup.of(cut._replace(stroke=WHITE, width=_HALO_PEN) for cut in cuts),
        FigureGroup((Placed(notes), *rulers(frame)), layer=_NOTES_LAYER),
        FigureGroup.of(cuts)._replace(layer=CUT_LAYER),
    )
    return Page(paper.width, paper.height, panels, name, name)


def back_page(sheet: Sequence[PlacedCutout], name: str, options: ExportOptions, title: str) -> Page:
    """What lies behind `front_page` when the paper is turned over about its long edge."""
    paper, frame = options.paper.upright(), frame_of(options.paper, options.margin)
    artwork = (
        FigureGroup(
            Transform((paper.width, 0)).map_items(laid.cutout.back),
            tuple((paper.width - x, y) for x, y in laid.bleed),
        )
        for laid in sheet
        if laid.cutout.back
    )
    footer = _footer(frame, title, _("Back of sheet {sheet}").format(sheet=name))
    panels = (*artwork, FigureGroup.of(footer)._replace(layer=_NOTES_LAYER))
    return Page(paper.width, paper.height, panels, sheet=name)


def _footer(frame: Rect, title: str, sheet: str) -> list[Shape]:
    y, left = frame.bottom - RULER_BAND / 2, frame.left + RULER_LENGTH + 4
    return [
        Text((left, y), title, 2.2, GREY, anchor="start", fit=frame.right - left - 32),
        Text((frame.right, y), sheet, _FONT_SIZE, BLACK, anchor="end", bold=True, fit=30),
    ]


def _cuts(cutout: Cutout) -> Iterator[Line | Polygon]:
    """Each line once, and the outline last, while the sheet still holds the piece in place."""
    inner = shapely.union_all([shapely.LineString(c) for c in cutout.inner_cuts], grid_size=0.001)
    inner = inner.difference(shapely.LinearRing(cutout.outline).buffer(0.005))
    for line in shapely.get_parts(shapely.line_merge(inner)):
        if line.length:
            yield Line(tuple((x, y) for x, y in line.coords), BLACK, _CUT_PEN)
    yield Polygon(cutout.outline, None, BLACK, _CUT_PEN)
