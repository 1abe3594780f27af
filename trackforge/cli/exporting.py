"""The command `export`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from trackforge.base.errors import RuleError
from trackforge.base.i18n import _
from trackforge.base.units import parse_length
from trackforge.cli.common import RouteOption, TrackArgument, chosen_track, progress_bar, say
from trackforge.export.options import A4, ExportOptions, Layout, paper_named
from trackforge.track.checks import require_valid
from trackforge.track.survey import survey


def export(
    track: TrackArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help=_("A .pdf, .svg or .png file."))],
    layout: Annotated[
        Layout | None, typer.Option(case_sensitive=False, help=_("A PDF is a poster by default."))
    ] = None,
    paper: Annotated[str, typer.Option(help=_("For a poster: A4, A3 or Letter."))] = A4.name,
    edge: Annotated[
        str | None, typer.Option(metavar="LENGTH", help=_("A segment's edge, such as 15cm."))
    ] = None,
    dpi: Annotated[int, typer.Option(help=_("A PNG's resolution."))] = ExportOptions.dpi,
    route: RouteOption = None,
    neutral: Annotated[
        bool, typer.Option("--neutral", help=_("One board for every route, with loose overlays."))
    ] = False,
    force: Annotated[bool, typer.Option("--force", help=_("Export an illegal track too."))] = False,
) -> None:
    from trackforge.export.board import export_board, report

    options = ExportOptions(layout, paper_named(paper), dpi)
    chosen = chosen_track(track, route)
    if edge is not None:
        chosen = replace(chosen, edge_mm=parse_length(edge))
    if not force:
        try:
            require_valid(survey(chosen))
        except RuleError as error:
            raise RuleError(f"{error}\n" + _("Add --force to export it all the same.")) from error
    with progress_bar(_("Exporting")) as progress:
        exported = export_board(chosen, output, options, progress, neutral=neutral)
    done, *warnings = report(exported, output)
    say(done)
    for warning in warnings:
        print(warning, file=sys.stderr)
