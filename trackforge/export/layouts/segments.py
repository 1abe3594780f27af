"""A track as loose segments: how to lay them, then the sheets to cut them from."""

from collections.abc import Iterator
from itertools import groupby

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.base.units import format_size
from trackforge.drawing.loose.track_pieces import (
    LooseTrack,
    TrackPiece,
    carried_by_pieces,
    loose_size,
    loose_track,
)
from trackforge.export.cutting.sheets import front_page, nest_cutouts
from trackforge.export.layouts.segment_map import add_segment_map
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page, require_segments
from trackforge.export.page_flow import GAP, PageFlow, table_height
from trackforge.export.printout import Pagination
from trackforge.export.tables import TableCell, TableColumn
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.games import analyse
from trackforge.track.marks import RoadId
from trackforge.track.model import Track


def lay_out_segments(track: Track, options: ExportOptions, progress: Progress) -> Pagination:
    pages = segment_pages(track, options, progress)
    analysis, neutral = analyse(track), options.neutral
    carried = set(carried_by_pieces(analysis, neutral).artwork.decorations)
    left_out = tuple(each for each in track.artwork.decorations if each not in carried)
    return Pagination(pages, loose_size(analysis, neutral), left_out=left_out)


def segment_pages(
    track: Track, options: ExportOptions, progress: Progress = ignore_progress
) -> list[Page]:
    """Lays out the map and the parts list, which have no `Page.sheet`, and then the sheets."""
    require_segments(track)
    analysis, neutral = analyse(track), options.neutral
    loose = loose_track(analysis, options.theme, subprogress(progress, 0, 0.5), neutral=neutral)
    cutouts = [piece.cutout for piece in loose.pieces] + loose.strips + loose.extras
    sheets = nest_cutouts(cutouts, options, subprogress(progress, 0.5, 0.6), track.edge_mm)
    pages = []
    sheet_of: dict[str, str] = {}
    for number, sheet in enumerate(sheets, 1):
        subprogress(progress, 0.6, 0.8)(number - 1, len(sheets))
        pages.append(front_page(sheet, str(number), options, loose.title))
        sheet_of |= {placed.cutout.label: str(number) for placed in sheet}

    flow = PageFlow(options, subprogress(progress, 0.8, 1))
    flow.new_page(_("How to lay the segments"))
    flow.heading(loose.title, 6.5)
    flow.steps(_steps(analysis, loose, neutral))
    add_segment_map(flow, analysis, loose, table_height(len(loose.pieces), 3) + GAP)
    _list_parts(flow, analysis, loose, sheet_of, neutral)
    return flow.pages + pages


def _steps(analysis: TrackAnalysis, loose: LooseTrack, neutral: bool) -> Iterator[str]:
    yield _(
        "Print at actual size (100%) and check that the rulers measure 100 mm. "
        "Glue the sheets to card if you like, then cut along the thin lines."
    )
    yield _(
        "Lay the pieces edge to edge by the numbers on their tags, with each tag’s arrow pointing "
        "along the road as on the map. They cover {size}."
    ).format(size=format_size(*loose_size(analysis, neutral)))
    if numbers := [str(p.number) for p in loose.pieces if _has_line(analysis, p, neutral)]:
        yield _("The start line is printed on piece {number}.").format(number=", ".join(numbers))
    if loose.strips:
        yield _(
            "Some run-offs hang over their pieces. Lay their loose copies on top, as on the map."
        )
    if neutral and loose.extras:
        yield _("Of the small parts, lay on the track those that the race’s route needs.")


def _list_parts(
    flow: PageFlow,
    analysis: TrackAnalysis,
    loose: LooseTrack,
    sheet_of: dict[str, str],
    neutral: bool,
) -> None:
    columns = [
        TableColumn(_("Piece"), 11),
        TableColumn(_("Segment"), 16),
        TableColumn(_("Sheet"), 11),
    ]
    rows: list[list[str | TableCell]] = [
        [
            TableCell(str(piece.number), bold=True),
            _("{segment}, start").format(segment=piece.token)
            if _has_line(analysis, piece, neutral)
            else piece.token,
            sheet_of[piece.cutout.label],
        ]
        for piece in loose.pieces
    ]
    if analysis.track.route.lines and not neutral:
        columns.append(TableColumn(_("Fields"), 19))
        for row, piece in zip(rows, loose.pieces, strict=True):
            row.append(_fields(analysis, piece))
    flow.table(columns, rows)


def _has_line(analysis: TrackAnalysis, piece: TrackPiece, neutral: bool) -> bool:
    """Tell whether the route's own start line, which no segment's name shows, is on the piece."""
    lines = () if neutral else analysis.track.route.lines
    return any(line.leg.segment == piece.leg.segment for line in lines)


def _fields(analysis: TrackAnalysis, piece: TrackPiece) -> str:
    """Lists the numbers that the piece's fields have on this lap, such as `52–55, 1`."""
    track, lap, segment = analysis.track, analysis.lap, piece.leg.segment
    roads = (RoadId(segment, road) for road in range(len(track.by_id[segment].roads)))
    driven = (
        field for road in roads if road in lap.driven for field in track.fields(lap.driven[road])
    )
    numbers = [place + 1 for field in driven if (place := lap.position_of[field]) < len(lap.fields)]
    runs = (
        [number for _index, number in run]
        for _offset, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
