"""The command `sheet`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.cli.options import LapsOption, PaperOption, RouteOption, chosen_track
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_line, progress_bar
from trackforge.export.options import A4, paper_named
from trackforge.files.documents import MAX_RACE_MB, read_document
from trackforge.files.examples import locate_track

if TYPE_CHECKING:
    from trackforge.files.races import SavedRace


def sheet(
    source: Annotated[
        str,
        typer.Argument(
            metavar=_("TRACK|RACE"), help=_("A track file, an example or a saved race.")
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help=_("A .pdf file, or .xlsx or .csv for a race's results.")
        ),
    ],
    route: RouteOption = None,
    laps: LapsOption = None,
    paper: PaperOption = A4.name,
    separator: Annotated[
        Literal[";", ","] | None,
        typer.Option(help=_("The separator in a CSV file; that of your region by default.")),
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    from trackforge.export.race_sheet import export_race_sheet, race_sheet_messages
    from trackforge.files.results import save_results
    from trackforge.files.spreadsheets import CSV_SUFFIX, XLSX_SUFFIX
    from trackforge.files.spreadsheets.writing import regional_separator

    size, suffix = paper_named(paper), output.suffix.lower()
    if suffix not in (".pdf", XLSX_SUFFIX, CSV_SUFFIX):
        message = _("Cannot export to {file}: its name must end in .pdf, .xlsx or .csv.")
        raise InputError(message.format(file=output))
    check_output(output, overwrite, export=True)
    saved = _race_in(locate_track(source))
    if saved and (route, laps) != (None, None):
        raise InputError(
            _("A saved race has its own route and laps. Leave out --route and --laps.")
        )
    track = saved.track if saved else chosen_track(source, route, laps)
    if suffix != ".pdf":
        if saved is None:
            message = _(
                "{file} is a track, so it has no results. Give a saved race, or write a PDF."
            )
            raise InputError(message.format(file=source))
        save_results(saved, output, separator or regional_separator())
        print_line(_("Wrote the results to {file}.").format(file=output))
        return
    with progress_bar(_("Exporting")) as progress:
        missing = export_race_sheet(
            track, output, size, saved, progress, refuse_missing_letters=True
        )
    done, *warnings = race_sheet_messages(track, saved, output, missing)
    print_line(done)
    for warning in warnings:
        print_line(warning, err=True)


def _race_in(path: Path) -> "SavedRace | None":
    """A race may be saved under any name, so the file itself says what it is."""
    from trackforge.files.races import RACE_FORMAT, load_race

    kind = read_document(
        path, lambda data: isinstance(data, dict) and data.get("format"), MAX_RACE_MB
    )
    return load_race(path) if kind == RACE_FORMAT.name else None
