"""The command `close`."""

from pathlib import Path
from typing import Annotated

from trackforge.assist import closing
from trackforge.base.i18n import _
from trackforge.cli import EXIT_BROKEN_RULE
from trackforge.cli.options import (
    BoxesOption,
    BoxOption,
    JsonOption,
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
from trackforge.track.code import code_of
from trackforge.track.games import analyse


def close(
    track: TrackArgument,
    route: RouteOption = None,
    box: BoxOption = False,
    boxes: BoxesOption = None,
    set_file: SetOption = None,
    table: TableOption = None,
    most: Annotated[
        int, number_option(_("The most segments to add."))
    ] = closing.DEFAULT_MAX_LENGTH,
    count: Annotated[int, number_option(_("How many ways to list."))] = closing.DEFAULT_COMPLETIONS,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None, output_option("FILE", _("Write the first way as a track."))
    ] = None,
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
        rows = [{"code": code_of(analyse(way.track).lap), "added": len(way.added)} for way in found]
        taken = shorter and len(gap.track.segments) - len(shorter.track.segments)
        print_json({"completions": rows, "take_back": taken})
    else:
        for way in found:
            print_line(f"+{len(way.added):<3}{code_of(analyse(way.track).lap)}")
    if not found:
        print_line(closing.explain_failure(gap, most, shorter), err=True)
    return 0 if found else EXIT_BROKEN_RULE
