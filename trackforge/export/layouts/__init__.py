"""The table of layouts: everything that can be printed of a track.

A new layout is a member of `options.Layout`, a module in this package and an entry in `LAYOUTS`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import N_, _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.checks import BEYOND_TABLE, board_findings
from trackforge.drawing.loose.track_pieces import carried_by_pieces
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.export.cuts_only import cuts_alone
from trackforge.export.layouts.documents import playtest_pages, race_sheet_pages
from trackforge.export.layouts.kit import kit_pages
from trackforge.export.layouts.panels import lay_out_panels
from trackforge.export.layouts.printer_calibration import printer_calibration_pages
from trackforge.export.layouts.segments import lay_out_segments
from trackforge.export.layouts.tabletop import tabletop_pages
from trackforge.export.layouts.whole_board import lay_out_poster, lay_out_sheet
from trackforge.export.layouts.whole_set import set_pages
from trackforge.export.legible_names import with_legible_names
from trackforge.export.options import ExportOptions, GroundShape, Layout
from trackforge.export.page import Page, require_segments
from trackforge.export.printout import Pagination, Printout
from trackforge.track.artwork import NO_ARTWORK
from trackforge.track.checks import check
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.findings import Finding
from trackforge.track.games import analyse
from trackforge.track.model import Track

_Paginate = Callable[[Track, ExportOptions, Progress], Pagination]


class LayoutSpec(NamedTuple):
    """What one layout is called, how its pages are made, and which options apply to it."""

    label: str
    """Its name in the print dialog. This and `purpose` are translated where they are shown."""
    purpose: str
    paginate: _Paginate
    shows_board: bool = False
    """Whether it needs the track's segments, or only its game, set and house rules."""
    is_cut_out: bool = False
    """Whether its pieces have cut lines and a bleed."""
    is_document: bool = False
    """Whether it is only read, and so has no scale and no choice of colours."""
    uses_race: bool = False
    uses_paper: bool = True
    uses_margin: bool = True
    uses_overlap: bool = False
    uses_panels: bool = False
    uses_landscape: bool = False
    grounds: tuple[GroundShape, ...] = ()
    """The shapes that its board can be cut to, with the usual one first."""


def _without_board(pages: Callable[[Track, ExportOptions, Progress], list[Page]]) -> _Paginate:
    return lambda track, options, progress: Pagination(pages(track, options, progress))


LAYOUTS: Mapping[Layout, LayoutSpec] = {
    Layout.POSTER: LayoutSpec(
        N_("The board, on sheets to glue"),
        N_("For a home printer: a map, then the board on as few sheets as will hold it."),
        lay_out_poster,
        shows_board=True,
        uses_overlap=True,
        uses_landscape=True,
        grounds=(GroundShape.TRIMMED, GroundShape.OUTLINE, GroundShape.RECTANGLE),
    ),
    Layout.SHEET: LayoutSpec(
        N_("The board, on one large sheet"),
        N_("For a print shop, a drawing program or a picture."),
        lay_out_sheet,
        shows_board=True,
        uses_paper=False,
        uses_panels=True,
        uses_landscape=True,
        grounds=(GroundShape.RECTANGLE, GroundShape.OUTLINE),
    ),
    Layout.PANELS: LayoutSpec(
        N_("The board, in panels that fold"),
        N_("To mount on greyboard: a map of the hinges, then each panel on a page of its own."),
        lay_out_panels,
        shows_board=True,
        is_cut_out=True,
        uses_panels=True,
        uses_landscape=True,
        grounds=(GroundShape.RECTANGLE,),
    ),
    Layout.SEGMENTS: LayoutSpec(
        N_("Loose segments"),
        N_("This track's segments, to cut out and lay again, with a map."),
        lay_out_segments,
        shows_board=True,
        is_cut_out=True,
        uses_landscape=True,
    ),
    Layout.SET: LayoutSpec(
        N_("The whole set, double-sided"),
        N_("Every piece in the box, with a face on each side, for any circuit."),
        _without_board(set_pages),
        is_cut_out=True,
        uses_landscape=True,
    ),
    Layout.KIT: LayoutSpec(
        N_("Cars, cards and tokens"),
        N_("All else that a game needs but dice, by this track's house rules."),
        _without_board(kit_pages),
        is_cut_out=True,
        uses_race=True,
    ),
    Layout.RACE_SHEET: LayoutSpec(
        N_("Race sheet"),
        N_("For the jury: the route, its checks and the protocol."),
        _without_board(race_sheet_pages),
        is_document=True,
        uses_race=True,
        uses_margin=False,
    ),
    Layout.PLAYTEST: LayoutSpec(
        N_("Playtest report"),
        N_("The verdicts, figures and maps of the last playtest."),
        _without_board(playtest_pages),
        is_document=True,
        uses_margin=False,
    ),
    Layout.TABLETOP: LayoutSpec(
        N_("Pictures for a virtual tabletop"),
        N_("The board and every piece, for Tabletop Simulator and the like."),
        _without_board(tabletop_pages),
        shows_board=True,
        uses_paper=False,
        uses_margin=False,
        uses_landscape=True,
        grounds=(GroundShape.RECTANGLE, GroundShape.OUTLINE),
    ),
    Layout.CALIBRATION: LayoutSpec(
        N_("Calibration page"),
        N_("Checks a printer's scale, margins and colours before a long job."),
        _without_board(printer_calibration_pages),
        uses_margin=False,
    ),
}


def lay_out(track: Track, options: ExportOptions, progress: Progress = ignore_progress) -> Printout:
    """Makes the printout that the options ask for, which is a poster if they name no layout."""
    layout = options.layout or Layout.POSTER
    _require_sense(layout, options)
    if LAYOUTS[layout].shows_board:
        require_segments(track)
    pages, size, trimming, left_out = LAYOUTS[layout].paginate(
        _in_landscape(track, options), options, progress
    )
    title = track.name or track.game.label
    if options.cuts_only:
        return Printout(title, layout, cuts_alone(pages), size, True, trimming)
    return Printout(title, layout, with_legible_names(pages), size, False, trimming, left_out)


def printed_findings(track: Track, options: ExportOptions) -> tuple[Finding, ...]:
    """Returns the findings of a board's printout, with none about artwork that it does not show."""
    layout, track = options.layout or Layout.POSTER, _in_landscape(track, options)
    if not LAYOUTS[layout].shows_board:
        return ()
    if options.cuts_only:
        return check(analyse(replace(track, artwork=NO_ARTWORK)))
    if options.theme.outlined or layout is Layout.SEGMENTS:
        track = with_artwork(track, background=None, hoardings=())
    if layout is Layout.SEGMENTS:
        carried = carried_by_pieces(analyse(track), options.neutral)
        return tuple(f for f in board_findings(analyse(carried)) if f.code != BEYOND_TABLE)
    return board_findings(analyse(track))


def _in_landscape(track: Track, options: ExportOptions) -> Track:
    if not options.landscape:
        return track
    return with_artwork(track, landscape=options.landscape, background=None)


def _require_sense(layout: Layout, options: ExportOptions) -> None:
    """Refuses a choice that would otherwise be ignored."""
    spec = LAYOUTS[layout]
    if options.landscape and not spec.uses_landscape:
        refusal = _("The layout “{layout}” shows no landscape.")
    elif options.landscape and options.theme is not FULL_COLOUR:
        refusal = _("Only full colour has a landscape. The other colours leave it out to save ink.")
    elif spec.is_document and options.theme is not FULL_COLOUR:
        refusal = _("The layout “{layout}” has no choice of colours.")
    elif options.ground and not spec.grounds:
        refusal = _("The layout “{layout}” has no whole board whose ground could be shaped.")
    elif options.ground is GroundShape.TRIMMED and options.ground not in spec.grounds:
        refusal = _("Only a poster is trimmed to save paper. Choose the outline or the rectangle.")
    elif options.panels and not spec.uses_panels:
        refusal = _("The layout “{layout}” has no panels. Choose the layout “panels” or “sheet”.")
    elif options.ground is GroundShape.OUTLINE and (options.panels or layout is Layout.PANELS):
        refusal = _("A board in panels is a rectangle, so it cannot be cut to its outline.")
    else:
        return
    raise InputError(refusal.format(layout=layout))
