"""The commands `improve` and `rank`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trackforge.base.durations import parse_minutes, rough_duration
from trackforge.base.i18n import _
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
_Minutes = Annotated[
    str | None,
    typer.Option(metavar=_("TIME"), help=_("Aim for a race this long, such as 90, 2h or 1:30.")),
]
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
    wanted = None if minutes is None else parse_minutes(minutes)
    aim = aim or Aim.implied_by(wanted)
    options = ImproveOptions(
        aim=aim, scope=scope, minutes=wanted, cars=cars, seed=seed, effort=effort
    )
    chosen = with_constraints(chosen_track(track, route, laps), box, boxes, set_file, table)
    with progress_bar(_("Racing")) as progress:
        found = search.improve(chosen, options, processes, progress)
    if as_json:
        print_json(improvements_document(found))
    else:
        _print_improvements(found)
    _write((found.recommended or found).track, output, overwrite, as_json)
    if output is not None and not (as_json or found.recommended):
        print_line(_("No change was made: it holds the track as it was."))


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
    wanted = None if minutes is None else parse_minutes(minutes)
    options = ImproveOptions(
        aim=Aim.implied_by(wanted), minutes=wanted, cars=cars, seed=seed, effort=effort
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
    if found.together:
        numbers = sorted(found.suggestions.index(each) + 1 for each in found.together.suggestions)
        if found.together is found.recommended:
            heading = _("Recommended together: {numbers}.")
        else:
            heading = _("These work together too, but the first is recommended alone: {numbers}.")
        _print_change(heading.format(numbers=" + ".join(map(str, numbers))), found.together)
    elif found.why_apart:
        print_line("")
        print_line(found.why_apart)


def _print_change(heading: str, change: "ProvenChange") -> None:
    from trackforge.improve.figures import figure_text

    print_line("")
    print_line(heading)
    score = _("Score: {before:.1f} → {after:.1f}")
    for line in (
        *map(figure_text, change.figures),
        *(_("Worse: {figure}").format(figure=figure_text(row)) for row in change.worse),
        score.format(before=change.score_before, after=change.score_after),
    ):
        print_line(f"   {line}")


def _print_ranking(ranking: "RouteRanking") -> None:
    from trackforge.track.code import code_of
    from trackforge.track.games import analyse

    for number, route in enumerate(ranking.routes, 1):
        heading = _("{name}: score {score:.0f} ± {margin:.0f}, about {time}").format(
            name=route.title,
            score=route.score,
            margin=route.margin,
            time=rough_duration(route.minutes),
        )
        if ranking.is_level_with_best(route):
            heading += ", " + _("level with the best")
        print_line(f"{number:2}. {heading}")
        details = " · ".join([*route.details, *route.terms])
        lines = details, route.start, code_of(analyse(route.track).lap)
        for line in (*filter(None, lines), *(f"! {warning.text}" for warning in route.warnings)):
            print_line(f"    {line}")
    print_line(ranking.note)
