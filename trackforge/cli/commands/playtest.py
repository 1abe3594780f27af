"""The command `playtest`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trackforge.base.i18n import _
from trackforge.base.seeds import seed_or_random
from trackforge.base.style import Style
from trackforge.cli.options import (
    JsonOption,
    LapsOption,
    PaperOption,
    RouteOption,
    TrackArgument,
    chosen_track,
)
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_json, print_line, print_table, progress_bar
from trackforge.export.options import A4, paper_named
from trackforge.track.checks import require_valid
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

if TYPE_CHECKING:
    from trackforge.playtest.report import Report


def playtest(
    track: TrackArgument,
    races: Annotated[
        int | None, typer.Option(metavar="N", help=_("By default, as many as take some seconds."))
    ] = None,
    cars: Annotated[
        int | None, typer.Option(metavar="N", help=_("The number of cars; a full grid by default."))
    ] = None,
    laps: LapsOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=_("The same seed gives the same report."))
    ] = None,
    drivers: Annotated[
        Style | None,
        typer.Option(case_sensitive=False, help=_("One style for all cars, instead of a mix.")),
    ] = None,
    processes: Annotated[
        int | None,
        typer.Option(
            metavar="N", help=_("By default, up to one for each core, within 1 GB of memory.")
        ),
    ] = None,
    route: RouteOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=_("Write the report as .pdf or .json."))
    ] = None,
    overwrite: OverwriteOption = False,
    paper: PaperOption = A4.name,
    as_json: JsonOption = False,
) -> None:
    from trackforge.engine import quick_setup
    from trackforge.playtest import batch
    from trackforge.playtest.published import report_document

    size = paper_named(paper)
    if output is not None:
        from trackforge.export.playtest_report import require_report_name

        require_report_name(output)
    check_output(output, overwrite, export=True)
    chosen = chosen_track(track, route, laps)
    analysis, rules = analyse(chosen), chosen.house_rules
    require_valid(analysis)
    cars = rules.max_cars if cars is None else cars
    with progress_bar(_("Racing")) as progress:
        report = batch.playtest(
            quick_setup(course_of(analysis.lap), rules, cars, chosen.route.terms),
            races,
            seed_or_random(seed),
            [drivers] if drivers else list(Style),
            processes,
            progress,
        )
    # Shown first, so that a write that fails after all does not lose the races.
    if as_json:
        print_json(report_document(report))
    else:
        _print_report(chosen.name or track, report)
    if output is not None:
        from trackforge.export.font import missing_warning
        from trackforge.export.playtest_report import export_report

        with progress_bar(_("Exporting")) as progress:
            missing = export_report(chosen, report, output, size, progress)
        if not as_json:
            print_line(_("Wrote the report to {file}.").format(file=output))
        for warning in missing_warning(missing):
            print_line(warning, err=True)


def _print_report(name: str, report: "Report") -> None:
    from trackforge.playtest import words
    from trackforge.playtest.games import GAME_PLAYTESTS
    from trackforge.playtest.judging.verdict import Tone
    from trackforge.playtest.verdicts import verdicts

    print_line(f"{name} · {words.conditions_text(report)}")
    print_line("")
    for verdict in verdicts(report):
        print_line(
            {Tone.WARNING: "! ", Tone.GOOD: "+ ", Tone.NOTE: "- "}[verdict.tone] + verdict.text
        )
        if setting := GAME_PLAYTESTS[report.setup.game].rule_setting(verdict):
            how = _(
                "To switch, open the track in the window, choose Playtest and click this verdict; "
                "or write {setting} under “house_rules” in its file."
            )
            print_line("  " + how.format(setting=setting))
    print_table(words.measure_rows(report))
    print_table(words.grid_rows(report))
    print_table(words.corner_rows(report))
    print_line("")
    print_line(words.method_note(report))
