"""The commands `odds` and `playtest`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trackforge.base.gp.house_rules import MAX_DICE
from trackforge.base.i18n import _
from trackforge.base.seeds import seed_or_random
from trackforge.base.style import Style
from trackforge.base.wording import dice_count
from trackforge.cli.common import (
    JsonOption,
    LapsOption,
    PaperOption,
    RouteOption,
    TrackArgument,
    chosen_track,
    print_json,
    print_line,
    progress_bar,
)
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.export.options import A4, paper_named
from trackforge.playtest.estimates import percent
from trackforge.track.checks import require_valid
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

if TYPE_CHECKING:
    from trackforge.playtest.odds import FormuleOdds, GpOdds
    from trackforge.playtest.report import Report


def odds(track: TrackArgument, route: RouteOption = None, as_json: JsonOption = False) -> None:
    from trackforge.playtest.odds import FormuleOdds, odds_of
    from trackforge.playtest.published import odds_document

    analysis = analyse(chosen_track(track, route))
    require_valid(analysis)
    with progress_bar(_("Solving")) as progress:
        solved = odds_of(course_of(analysis.lap), analysis.track.house_rules, progress)
    if as_json:
        print_json(odds_document(solved))
    elif isinstance(solved, FormuleOdds):
        _show_line(solved)
    else:
        _show_approaches(solved)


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
    from trackforge.export.font import missing_warning
    from trackforge.export.playtest_report import export_report, require_report_name
    from trackforge.playtest import batch
    from trackforge.playtest.published import report_document

    size = paper_named(paper)
    if output is not None:
        require_report_name(output)
    check_output(output, overwrite, export=True)
    chosen = chosen_track(track, route, laps)
    analysis, rules = analyse(chosen), chosen.house_rules
    require_valid(analysis)
    cars = batch.full_grid(rules) if cars is None else cars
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
        _show_report(chosen.name or track, report)
    if output is not None:
        with progress_bar(_("Exporting")) as progress:
            missing = export_report(chosen, report, output, size, progress)
        if not as_json:
            print_line(_("Wrote the report to {file}.").format(file=output))
        for warning in missing_warning(missing):
            print_line(warning, err=True)


def _show_line(solved: "FormuleOdds") -> None:
    from trackforge.playtest.words import best_lap_text, expected_turns_text

    print_line(expected_turns_text(solved))
    print_line(best_lap_text())
    heading = _("Turn"), _("km/h"), _("To lane"), _("Cell"), _("Dice"), _("Off"), _("Tyres left")
    rows = (
        (move.round, move.speed, *move.path[-1], len(move.dice), percent(off), move.tyres)
        for move, off in solved.line
    )
    _show_table([heading, *rows])


def _show_approaches(solved: "GpOdds") -> None:
    counts = range(1, MAX_DICE + 1)
    dice = (dice_count(n) for n in counts)
    heading = _("Distance"), *dice
    print_line(
        _("The chances of one throw: short of the corner / in it / in the brake zone / a crash.")
    )
    print_line(_("The distance is the throw that just reaches the corner."))
    for corner, approaches in solved.corners:
        rows: dict[int, list[object]] = {}
        for distance, _dice, chances in approaches:
            shares = " /".join(f"{percent(chance) if chance else '–':>5}" for chance in chances)
            rows.setdefault(distance, [distance]).append(shares)
        print_line("")
        print_line(corner.name)
        _show_table([heading, *rows.values()])


def _show_report(name: str, report: "Report") -> None:
    from trackforge.playtest import words
    from trackforge.playtest.formule.verdicts import RUNNING_RETURN
    from trackforge.playtest.judging.verdict import Tone
    from trackforge.playtest.verdicts import verdicts

    print_line(f"{name} · {words.conditions_text(report)}")
    print_line("")
    for verdict in verdicts(report):
        print_line(
            {Tone.WARNING: "! ", Tone.GOOD: "+ ", Tone.NOTE: "- "}[verdict.tone] + verdict.text
        )
        if verdict.code == RUNNING_RETURN:
            how = _(
                "To switch, open the track in the window, choose Playtest and click this verdict; "
                "or write {setting} under “house_rules” in its file."
            )
            print_line("  " + how.format(setting='"verge_return": "whole-turn"'))
    _show_table(words.measure_rows(report))
    _show_table(words.grid_rows(report))
    _show_table(words.corner_rows(report))
    print_line("")
    print_line(words.method_note(report))


def _show_table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    print_line("")
    for first, *rest in rows:
        cells = (str(cell).rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        print_line("   ".join([str(first).ljust(widths[0]), *cells]))
