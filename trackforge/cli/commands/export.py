"""The command `export`."""

from pathlib import Path
from typing import Annotated

import typer

from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.units import parse_length, parse_size
from trackforge.cli.options import PaperOption, RouteOption, TrackArgument, chosen_track
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_line, progress_bar
from trackforge.drawing.theme import FULL_COLOUR, theme_named
from trackforge.export.choices import ground_named, landscape_named, panels_named
from trackforge.export.formats import layout_for, suffixes_text
from trackforge.export.options import A4, ExportOptions, Layout, paper_named
from trackforge.track.checks import require_valid
from trackforge.track.edits.table import set_edge
from trackforge.track.games import analyse
from trackforge.track.model import Track


def _length_option(help_text: str) -> object:
    return typer.Option(metavar=_("LENGTH"), help=help_text)


def export(
    track: TrackArgument,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help=_("A {suffixes} file.").format(suffixes=suffixes_text())
        ),
    ],
    layout: Annotated[
        Layout | None, typer.Option(case_sensitive=False, help=_("A PDF is a poster by default."))
    ] = None,
    paper: PaperOption = A4.name,
    theme: Annotated[
        str, typer.Option(help=_("One of colour, ink-saving and black-and-white."))
    ] = FULL_COLOUR.name,
    edge: Annotated[str | None, _length_option(_("A segment's edge, such as 15cm."))] = None,
    car: Annotated[str | None, _length_option(_("Scale to suit cars of this length."))] = None,
    fit: Annotated[
        str | None,
        typer.Option(metavar=_("SIZE"), help=_("Scale to fill a table, such as 120x80cm.")),
    ] = None,
    margin: Annotated[
        str, _length_option(_("The rim of the paper that the printer cannot reach."))
    ] = f"{ExportOptions.margin}mm",
    overlap: Annotated[
        str, _length_option(_("The strip on which a poster's sheets are glued."))
    ] = f"{ExportOptions.overlap}mm",
    bleed: Annotated[
        str | None,
        _length_option(
            _("How far the picture runs on past a cut line. One sheet gets crop marks with it.")
        ),
    ] = None,
    landscape: Annotated[
        str | None,
        typer.Option(metavar=_("NAME"), help=_("One of parkland, city, coast, desert and plain.")),
    ] = None,
    ground: Annotated[
        str | None,
        typer.Option(
            metavar=_("NAME"), help=_("The board's shape: trimmed, outline or rectangle.")
        ),
    ] = None,
    panels: Annotated[
        str | None,
        typer.Option(
            metavar=_("SIZE"),
            help=_("Panels that fold: how many, such as 3x2, or the largest, such as 30x40cm."),
        ),
    ] = None,
    cuts_only: Annotated[
        bool, typer.Option("--cuts-only", help=_("An SVG of only the cuts, for a cutting machine."))
    ] = False,
    sheet: Annotated[
        list[str] | None,
        typer.Option(metavar=_("NAME"), help=_("Only this sheet, such as B3. It may be repeated.")),
    ] = None,
    dpi: Annotated[int, typer.Option(help=_("A PNG's resolution."))] = ExportOptions.dpi,
    route: RouteOption = None,
    neutral: Annotated[
        bool, typer.Option("--neutral", help=_("One board for every route, with loose overlays."))
    ] = False,
    force: Annotated[bool, typer.Option("--force", help=_("Export an illegal track too."))] = False,
    overwrite: OverwriteOption = False,
) -> None:
    from trackforge.drawing.checks import ARTWORK_CODES
    from trackforge.export.board import export_board, export_messages
    from trackforge.export.layouts import LAYOUTS, printed_findings
    from trackforge.export.scale import describe_scale

    options = ExportOptions(
        layout_for(output, layout, cuts_only=cuts_only, in_panels=panels is not None),
        paper_named(paper),
        dpi,
        margin=parse_length(margin),
        overlap=parse_length(overlap),
        bleed=None if bleed is None else parse_length(bleed),
        theme=theme_named(theme),
        neutral=neutral,
        landscape=None if landscape is None else landscape_named(landscape),
        ground=None if ground is None else ground_named(ground),
        panels=None if panels is None else panels_named(panels),
        cuts_only=cuts_only,
    )
    chosen = _scaled(chosen_track(track, route), edge, car, fit, options)
    if not force and (layout is None or LAYOUTS[layout].shows_board):
        try:
            require_valid(analyse(chosen))
        except RuleError as error:
            raise RuleError(f"{error}\n" + _("Add --force to export it all the same.")) from error
    check_output(output, overwrite, export=True)
    with progress_bar(_("Exporting")) as progress:
        printout = export_board(chosen, output, options, progress, sheets=sheet or ())
    done, *warnings = export_messages(printout, output)
    warnings += (f.message for f in printed_findings(chosen, options) if f.code in ARTWORK_CODES)
    print_line(done)
    if printout.trimming and printout.trimming.whole_sheets:
        print_line(_("Add --ground outline to keep everything in place."))
    if car or fit:
        print_line(describe_scale(chosen))
    for warning in warnings:
        print_line(warning, err=True)


def _scaled(
    track: Track, edge: str | None, car: str | None, table: str | None, options: ExportOptions
) -> Track:
    from trackforge.export.scale import sized_for_car, sized_for_table

    if (edge, car, table).count(None) < 2:
        raise InputError(_("Give only one of --edge, --car and --fit."))
    if car is not None:
        return sized_for_car(track, parse_length(car))
    if table is not None:
        return sized_for_table(track, parse_size(table), options)
    return track if edge is None else set_edge(track, edge)
