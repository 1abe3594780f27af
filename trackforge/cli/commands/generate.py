"""The command `generate`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from trackforge.assist import generating
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.wording import os_cause
from trackforge.cli import EXIT_BROKEN_RULE
from trackforge.cli.options import (
    BoxesOption,
    BoxOption,
    EdgeOption,
    JsonOption,
    RulesOption,
    SetOption,
    TableOption,
    number_option,
    output_option,
    with_constraints,
)
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_json, print_line, progress_bar
from trackforge.files.atomic import require_writable
from trackforge.files.examples import TRACK_SUFFIX
from trackforge.files.tracks import save_track
from trackforge.track.code import code_of
from trackforge.track.edits.table import set_edge
from trackforge.track.games import analyse
from trackforge.track.model import Track, empty_track


def generate(
    rules: RulesOption,
    box: BoxOption = False,
    boxes: BoxesOption = None,
    set_file: SetOption = None,
    table: TableOption = None,
    edge: EdgeOption = None,
    size: Annotated[int | None, number_option(_("So many segments, or up to two fewer."))] = None,
    twistiness: Annotated[
        int, number_option(_("From 0 to 10."))
    ] = generating.GeneratorOptions.twistiness,
    bridge: Annotated[bool, typer.Option("--bridge", help=_("Cross over a bridge."))] = False,
    count: Annotated[int, number_option(_("How many circuits."))] = generating.DEFAULT_COUNT,
    seed: Annotated[
        int, number_option(_("Another seed gives other circuits."))
    ] = generating.GeneratorOptions.seed,
    rank: Annotated[
        bool, typer.Option("--rank", help=_("Best first, by a short playtest."))
    ] = False,
    as_json: JsonOption = False,
    output: Annotated[Path | None, output_option("DIR", _("Write a track file for each."))] = None,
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
        print_json(
            {
                "circuits": [
                    {"code": code_of(analyse(t).lap), "segments": len(t.segments)} for t in found
                ]
            }
        )
    else:
        for track in found:
            print_line(code_of(analyse(track).lap))
    if len(found) < count:
        print_line(generating.shortfall_text(len(found)), err=True)
    return 0 if found else EXIT_BROKEN_RULE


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
