"""The commands `improve` and `rank`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trackforge.base.i18n import _, ngettext
from trackforge.cli.options import (
    BoxesOption,
    BoxOption,
    JsonOption,
    LapsOption,
    RouteOption,
    SetOption,
    TableOption,
    TrackArgument,
    chosen_track,
    number_option,
    output_option,
    with_constraints,
)
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_json, print_line, progress_bar
from trackforge.files.tracks import save_track
from trackforge.improve.options import Aim, ImproveOptions, Scope
from trackforge.track.model import Track

if TYPE_CHECKING:
    from trackforge.improve.results import Improvements, ProvenChange
    from trackforge.improve.sponsor import RouteRanking

_Cars = Annotated[int | None, number_option(_("The number of cars; a full grid by default."))]
_Minutes = Annotated[int | None, number_option(_("Aim for a race of so many minutes."))]
_Seed = Annotated[int, number_option(_("The same seed gives the same result."))]
_Effort = Annotated[
    float, typer.Option(metavar="X", help=_("So many times the usual number of races."))
]
_Processes = Annotated[
    int | None, number_option(_("By default, up to one for each core, within 1 GB of memory."))
]


def improve(
    track: TrackArgument,
    aim: Annotated[
        Aim | None,
        typer.Option(
            case_sensitive=False, help=_("By default, cure warnings and raise the score.")
        ),
    ] = None,
    minutes: _Minutes = None,
    scope: Annotated[
        Scope, typer.Option(case_sensitive=False, help=_("How much may change."))
    ] = ImproveOptions.scope,
    cars: _Cars = None,
    laps: LapsOption = None,
    route: RouteOption = None,
    box: BoxOption = False,
    boxes: BoxesOption = None,
    set_file: SetOption = None,
    table: TableOption = None,
    seed: _Seed = ImproveOptions.seed,
    effort: _Effort = ImproveOptions.effort,
    processes: _Processes = None,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None, output_option(_("FILE"), _("Write the track with the recommended edits."))
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    from trackforge.improve import search
    from trackforge.improve.published import improvements_document

    check_output(output, overwrite)
    aim = aim or Aim.implied_by(minutes)
    options = ImproveOptions(
        aim=aim, scope=scope, minutes=minutes, cars=cars, seed=seed, effort=effort
    )
    chosen = with_constraints(chosen_track(track, route, laps), box, boxes, set_file, table)
    with progress_bar(_("Racing")) as progress:
        found = search.improve(chosen, options, processes, progress)
    if as_json:
        print_json(improvements_document(found))
    else:
        _print_improvements(found)
    _write((found.recommended or found).track, output, overwrite, as_json)


def rank(
    track: TrackArgument,
    minutes: _Minutes = None,
    cars: _Cars = None,
    laps: LapsOption = None,
    route: RouteOption = None,
    seed: _Seed = ImproveOptions.seed,
    effort: _Effort = ImproveOptions.effort,
    processes: _Processes = None,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None, output_option(_("FILE"), _("Write the track with the best route chosen."))
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    from trackforge.improve.published import ranking_document
    from trackforge.improve.sponsor import rank_routes

    check_output(output, overwrite)
    options = ImproveOptions(
        aim=Aim.implied_by(minutes), minutes=minutes, cars=cars, seed=seed, effort=effort
    )
    with progress_bar(_("Racing")) as progress:
        ranking = rank_routes(chosen_track(track, route, laps), options, processes, progress)
    if as_json:
        print_json(ranking_document(ranking))
    else:
        _print_ranking(ranking)
    _write(ranking.routes[0].track, output, overwrite, as_json)


def _write(track: Track, output: Path | None, overwrite: bool, as_json: bool) -> None:
    if output is not None:
        check_output(output, overwrite)  # The file may have appeared during the races.
        save_track(track, output)
        if not as_json:
            print_line(_("Wrote {file}.").format(file=output))


def _print_improvements(found: "Improvements") -> None:
    for warning in found.warnings:
        print_line(f"! {warning.text}")
        if cure := found.for_verdict(warning):
            number = found.suggestions.index(cure) + 1
            print_line("  " + _("See suggestion {number}.").format(number=number))
    print_line(found.summary)
    for number, suggestion in enumerate(found.suggestions, 1):
        _print_change(f"{number}. {suggestion.text}", suggestion)
    if found.recommended and len(found.suggestions) > 1:
        numbers = [str(found.suggestions.index(each) + 1) for each in found.recommended.suggestions]
        if len(numbers) > 1:
            heading = _("Recommended together: {numbers}.").format(numbers=" + ".join(numbers))
            _print_change(heading, found.recommended)
        else:
            print_line("")
            print_line(_("The first is recommended alone, as the others add nothing to it."))


def _print_change(heading: str, change: "ProvenChange") -> None:
    from trackforge.improve.figures import figure_text

    print_line("")
    print_line(heading)
    for figure in change.figures:
        print_line(f"   {figure_text(figure)}")
    text = _("Score: {before:.1f} → {after:.1f}")
    print_line("   " + text.format(before=change.score_before, after=change.score_after))


def _print_ranking(ranking: "RouteRanking") -> None:
    from trackforge.improve.sponsor import describe_route
    from trackforge.track.code import code_of
    from trackforge.track.games import analyse

    for number, route in enumerate(ranking.routes, 1):
        heading, details = describe_route(route)
        print_line(f"{number:2}. {heading}")
        lines = details, route.start, code_of(analyse(route.track).lap)
        for line in (*filter(None, lines), *(f"! {warning.text}" for warning in route.warnings)):
            print_line(f"    {line}")
    races = ranking.routes[0].report.races
    print_line(
        ngettext(
            "Each had {count} race. Scores that lie within their margins are level.",
            "Each had {count} races. Scores that lie within their margins are level.",
            races,
        ).format(count=races)
    )
    if not ranking.complete:
        print_line(_("The board has more ways round than could be raced."))
