"""A track as loose segments: how to lay them, then the sheets to cut them from."""

from collections.abc import Iterator
from itertools import groupby

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, stage, unwatched
from trackforge.base.units import format_size
from trackforge.drawing.loose.track_pieces import LooseTrack, TrackPiece, loose_size, loose_track
from trackforge.export.cutting.laying_map import draw_map
from trackforge.export.cutting.leaflet import GAP, Leaflet, table_height
from trackforge.export.cutting.sheets import front, nest
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page, require_segments
from trackforge.export.tables import Cell, Column
from trackforge.track.marks import RoadId
from trackforge.track.model import Track
from trackforge.track.survey import Survey, survey


def segment_pages(
    track: Track, options: ExportOptions, progress: Progress = unwatched
) -> list[Page]:
    """The map and the parts list have no `Page.sheet`."""
    require_segments(track)
    surveyed, neutral = survey(track), options.neutral
    loose = loose_track(surveyed, options.theme, stage(progress, 0, 0.5), neutral=neutral)
    cutouts = [piece.cutout for piece in loose.pieces] + loose.strips + loose.extras
    sheets = nest(cutouts, options, stage(progress, 0.5, 0.6), track.edge_mm)
    pages = []
    sheet_of: dict[str, str] = {}
    for number, sheet in enumerate(sheets, 1):
        stage(progress, 0.6, 0.8)(number - 1, len(sheets))
        pages.append(front(sheet, str(number), options, loose.title))
        sheet_of |= {laid.cutout.label: str(number) for laid in sheet}

    leaflet = Leaflet(options, stage(progress, 0.8, 1))
    leaflet.turn_page(_("How to lay the segments"))
    leaflet.heading(loose.title, 6.5)
    leaflet.steps(_steps(surveyed, loose, neutral))
    draw_map(leaflet, surveyed, loose, table_height(len(loose.pieces), 3) + GAP)
    _list_parts(leaflet, surveyed, loose, sheet_of, neutral)
    return leaflet.pages + pages


def _steps(surveyed: Survey, loose: LooseTrack, neutral: bool) -> Iterator[str]:
    yield _(
        "Print at actual size (100%) and check that the rulers measure 100 mm. "
        "Glue the sheets to card if you like, then cut along the thin lines."
    )
    yield _(
        "Lay the pieces edge to edge by the numbers on their tags, with each tag’s arrow pointing "
        "along the road as on the map. They cover {size}."
    ).format(size=format_size(*loose_size(surveyed, neutral)))
    if loose.strips:
        yield _(
            "Some run-offs hang over their pieces. Lay their loose copies on top, as on the map."
        )
    if neutral and loose.extras:
        yield _("Of the small parts, lay on the track those that the race’s route needs.")


def _list_parts(
    leaflet: Leaflet, surveyed: Survey, loose: LooseTrack, sheet_of: dict[str, str], neutral: bool
) -> None:
    columns = [Column(_("Piece"), 11), Column(_("Segment"), 16), Column(_("Sheet"), 11)]
    rows: list[list[str | Cell]] = [
        [Cell(str(piece.number), bold=True), piece.token, sheet_of[piece.cutout.label]]
        for piece in loose.pieces
    ]
    if surveyed.track.route.lines and not neutral:
        columns.append(Column(_("Fields"), 19))
        for row, piece in zip(rows, loose.pieces, strict=True):
            row.append(_fields(surveyed, piece))
    leaflet.table(columns, rows)


def _fields(surveyed: Survey, piece: TrackPiece) -> str:
    """The numbers that the piece's fields have on this lap, such as `52–55, 1`."""
    track, lap, segment = surveyed.track, surveyed.lap, piece.leg.segment
    roads = (RoadId(segment, road) for road in range(len(track.by_id[segment].roads)))
    driven = (
        field for road in roads if road in lap.driven for field in track.fields(lap.driven[road])
    )
    numbers = [place + 1 for field in driven if (place := lap.place_of[field]) < len(lap.fields)]
    runs = (
        [number for _index, number in run]
        for _offset, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
