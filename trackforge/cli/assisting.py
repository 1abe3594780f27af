"""The commands `close`, `generate`, `count` and `set`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from trackforge.assist import closing, generating
from trackforge.assist.counting import count_circuits
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _, ngettext
from trackforge.base.wording import os_cause
from trackforge.cli import EXIT_BROKEN_RULE
from trackforge.cli.common import (
    BoxesOption,
    BoxOption,
    JsonOption,
    RouteOption,
    SetOption,
    TableOption,
    TrackArgument,
    chosen_track,
    print_json,
    print_line,
    progress_bar,
    with_constraints,
)
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.files.atomic import require_writable
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.sets import save_set
from trackforge.files.tracks import save_track
from trackforge.track.code import code_of
from trackforge.track.edits.table import set_edge
from trackforge.track.faces import standard_set
from trackforge.track.games import analyse
from trackforge.track.model import Track, empty_track


def _number(words: str) -> Any:
    return typer.Option(metavar="N", help=words)


def _output(kind: str, words: str) -> Any:
    return typer.Option("--output", "-o", metavar=kind, help=words)


def close(
    track: TrackArgument,
    route: RouteOption = None,
    box: BoxOption = False,
    boxes: BoxesOption = None,
    set_file: SetOption = None,
    table: TableOption = None,
    most: Annotated[int, _number(_("The most segments to add."))] = closing.DEFAULT_MAX_LENGTH,
    count: Annotated[int, _number(_("How many ways to list."))] = closing.DEFAULT_COMPLETIONS,
    as_json: JsonOption = False,
    output: Annotated[Path | None, _output("FILE", _("Write the first way as a track."))] = None,
    overwrite: OverwriteOption = False,
) -> int:
    gap = closing.gap_in(with_constraints(chosen_track(track, route), box, boxes, set_file, table))
    check_output(output, overwrite)
    with progress_bar(_("Looking for ways to close it")) as progress:
        found = closing.completions(gap, most, count, progress)
        shorter = None if found else closing.shorten_until_closable(gap, most, progress)
    if found and output:
        save_track(found[0].track, output)
    if as_json:
        rows = [{"code": _code(way.track), "added": len(way.added)} for way in found]
        taken = shorter and len(gap.track.segments) - len(shorter.track.segments)
        print_json({"completions": rows, "take_back": taken})
    else:
        for way in found:
            print_line(f"+{len(way.added):<3}{_code(way.track)}")
    if not found:
        print_line(closing.explain_failure(gap, most, shorter), err=True)
    return 0 if found else EXIT_BROKEN_RULE


def generate(
    rules: Annotated[Game, typer.Option(case_sensitive=False, help=_("The game."))],
    box: BoxOption = False,
    boxes: BoxesOption = None,
    set_file: SetOption = None,
    table: TableOption = None,
    edge: Annotated[
        str | None, typer.Option(metavar=_("LENGTH"), help=_("A segment's edge."))
    ] = None,
    size: Annotated[int | None, _number(_("So many segments, or up to two fewer."))] = None,
    twistiness: Annotated[
        int, _number(_("From 0 to 10."))
    ] = generating.GeneratorOptions.twistiness,
    bridge: Annotated[bool, typer.Option("--bridge", help=_("Cross over a bridge."))] = False,
    count: Annotated[int, _number(_("How many circuits."))] = generating.DEFAULT_COUNT,
    seed: Annotated[
        int, _number(_("Another seed gives other circuits."))
    ] = generating.GeneratorOptions.seed,
    rank: Annotated[
        bool, typer.Option("--rank", help=_("Best first, by a short playtest."))
    ] = False,
    as_json: JsonOption = False,
    output: Annotated[Path | None, _output("DIR", _("Write a track file for each."))] = None,
    overwrite: OverwriteOption = False,
) -> int:
    like = with_constraints(empty_track(rules), box, boxes, set_file, table)
    like = like if edge is None else set_edge(like, edge)
    wishes = generating.GeneratorOptions(size=size, twistiness=twistiness, bridge=bridge, seed=seed)
    stem = f"{rules}-{seed}"
    if output is not None:
        _check_folder(output, stem, count, overwrite)
    with progress_bar(_("Designing circuits")) as progress:
        found = generating.generate(like, wishes, count, progress)
    if rank:
        from trackforge.playtest.ranking import ranked

        with progress_bar(_("Racing")) as progress:
            found = [track for _score, track in ranked(found, progress)]
    if found and output:
        _check_folder(output, stem, len(found), overwrite)  # another run may have filled it since
        _save_all(found, output, stem)
    if as_json:
        print_json({"circuits": [{"code": _code(t), "segments": len(t.segments)} for t in found]})
    else:
        for track in found:
            print_line(_code(track))
    if len(found) < count:
        print_line(generating.shortfall_text(len(found)), err=True)
    return 0 if found else EXIT_BROKEN_RULE


def count(
    squares: Annotated[int, _number(_("The squares, with the start among them."))],
    triangles: Annotated[int, _number(_("The equilateral triangles."))],
    as_json: JsonOption = False,
) -> None:
    with progress_bar(_("Counting circuits")) as progress:
        total = count_circuits(squares, triangles, progress)
    if as_json:
        print_json({"circuits": total})
    else:
        print_line(ngettext("{count} circuit", "{count} circuits", total).format(count=total))


def write_set(
    output: Annotated[Path, _output("FILE", _("The file to write."))],
    overwrite: OverwriteOption = False,
) -> None:
    check_output(output, overwrite)
    save_set(standard_set(), output)
    print_line(_("Wrote {file}.").format(file=output))


def _code(track: Track) -> str:
    return code_of(analyse(track).lap)


def _save_all(tracks: list[Track], folder: Path, stem: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("Cannot write {file}: {cause}.").format(file=folder, cause=os_cause(error))
        raise InputError(message) from error
    for number, track in enumerate(tracks, 1):
        save_track(track, _numbered(folder, stem, number))


def _numbered(folder: Path, stem: str, number: int) -> Path:
    return folder / f"{stem}-{number:02}{TRACK_SUFFIX}"


def _check_folder(folder: Path, stem: str, count: int, overwrite: bool) -> None:
    # Missing folders are made only once there is something to save, so try the outermost.
    for outer in (*reversed(folder.parents), folder):
        if not os.path.lexists(outer):
            require_writable(outer)
            return
    for number in range(1, min(count, generating.MAX_CIRCUITS) + 1):
        check_output(_numbered(folder, stem, number), overwrite)
