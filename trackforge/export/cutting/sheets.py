"""Sheets of cut-outs, with bleed, cut lines, labels and check rulers."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.cutout import Cutout
from trackforge.drawing.primitives import moved
from trackforge.drawing.shapes import (
    Figure,
    Line,
    NameArea,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
    Transform,
)
from trackforge.export.blocks import BLACK, GREY, WHITE
from trackforge.export.cuts_only import closed_cuts, cut_group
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
    """Packs cut-outs on portrait pages, numbered from `first`.

    Give `edge_mm` if the pieces scale with it, so that a refusal can name a length that fits.
    """
    sheets = nest_cutouts(cutouts, options, progress, edge_mm)
    return [
        front_page(sheet, str(number), options, title) for number, sheet in enumerate(sheets, first)
    ]


def nest_cutouts(
    cutouts: Sequence[Cutout], options: ExportOptions, progress: Progress, edge_mm: float | None
) -> list[list[PlacedCutout]]:
    """Places cut-outs on sheets, the larger first. Those of one shape keep their order."""
    require_fit(cutouts, options, edge_mm)
    frame = frame_of(options.paper, options.margin)
    shapes = [packing_shape(cutout, options.piece_bleed) for cutout in cutouts]
    waiting: dict[PackingShape, deque[Cutout]] = defaultdict(deque)
    for shape, cutout in zip(shapes, cutouts, strict=True):
        waiting[shape].append(cutout)
    return [
        [
            _placed_cutout(waiting[packed.shape].popleft(), packed)
            for packed in _centred(packed_shapes, frame)
        ]
        for packed_shapes in pack(shapes, frame, progress)
    ]


def _centred(packed_shapes: list[PackedShape], frame: Rect) -> Iterator[PackedShape]:
    """Centres the pieces across the sheet and moves them a little down, away from its edges."""
    ink = Rect.around(
        p for packed in packed_shapes for p in moved(packed.footprint.box.corners, packed.at, 0)
    )
    right, down = (frame.right - ink.right) / 2, min((ink.bottom - frame.bottom) / 2, 5)
    return (
        packed._replace(at=(packed.at[0] + right, packed.at[1] - down)) for packed in packed_shapes
    )


def _placed_cutout(cutout: Cutout, packed: PackedShape) -> PlacedCutout:
    footprint, (x, y) = packed.footprint, cutout.outline[0]
    (origin,) = moved([(-x, -y)], packed.at, footprint.angle)
    (centre,) = moved([footprint.label_slot.centre], packed.at, 0)
    return PlacedCutout(
        cutout.placed(origin, footprint.angle),
        moved(footprint.bleed, packed.at, 0),
        Text(
            centre,
            cutout.label,
            _FONT_SIZE,
            BLACK,
            footprint.label_slot.angle,
            fit=footprint.label_slot.width,
        ),
    )


def front_page(
    sheet: Sequence[PlacedCutout], name: str, options: ExportOptions, title: str
) -> Page:
    paper, frame = options.paper.upright(), frame_of(options.paper, options.margin)
    if options.cuts_only:
        outlines = (outline for piece in sheet for outline in closed_cuts(piece.cutout))
        return Page(paper.width, paper.height, (cut_group(outlines),), name, name)
    cuts = [cut for piece in sheet for cut in _cuts(piece.cutout)]
    advice = _("Print at actual size (100%), check both rulers, then cut along the thin lines.")
    notes = Figure(
        (
            *(piece.label for piece in sheet if piece.label.text),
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
    groups = (
        *(FigureGroup(piece.cutout.items, piece.bleed) for piece in sheet),
        # A white line beneath the black one shows it up on dark artwork.
        FigureGroup.of(cut._replace(stroke=WHITE, width=_HALO_PEN) for cut in cuts),
        FigureGroup((Placed(notes), *rulers(frame)), layer=_NOTES_LAYER),
        FigureGroup.of(cuts)._replace(layer=CUT_LAYER),
    )
    return Page(paper.width, paper.height, groups, name, name)


def back_page(sheet: Sequence[PlacedCutout], name: str, options: ExportOptions, title: str) -> Page:
    """Draws what lies behind `front_page` when the paper is turned over about its long edge."""
    paper, frame = options.paper.upright(), frame_of(options.paper, options.margin)
    artwork = (
        FigureGroup(
            Transform((paper.width, 0)).map_items(piece.cutout.back),
            tuple((paper.width - x, y) for x, y in piece.bleed),
        )
        for piece in sheet
        if piece.cutout.back
    )
    footer = _footer(frame, title, _("Back of sheet {sheet}").format(sheet=name))
    groups = (*artwork, FigureGroup.of(footer)._replace(layer=_NOTES_LAYER))
    return Page(paper.width, paper.height, groups, sheet=name)


def _footer(frame: Rect, title: str, sheet: str) -> list[Shape]:
    y, left = frame.bottom - RULER_BAND / 2, frame.left + RULER_LENGTH + 4
    area = NameArea(title, (left, y), 2.2)
    return [
        Text(area.at, title, 2.2, GREY, anchor="start", fit=frame.right - left - 32, area=area),
        Text((frame.right, y), sheet, _FONT_SIZE, BLACK, anchor="end", bold=True, fit=30),
    ]


def _cuts(cutout: Cutout) -> Iterator[Line | Polygon]:
    """Yields each line once, and the outline last, while the sheet still holds the piece."""
    inner = shapely.union_all([shapely.LineString(c) for c in cutout.inner_cuts], grid_size=0.001)
    inner = inner.difference(shapely.LinearRing(cutout.outline).buffer(0.005))
    for line in shapely.get_parts(shapely.line_merge(inner)):
        if line.length:
            yield Line(tuple((x, y) for x, y in line.coords), BLACK, _CUT_PEN)
    yield Polygon(cutout.outline, None, BLACK, _CUT_PEN)
