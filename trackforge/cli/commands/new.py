"""The command `new`."""

from pathlib import Path
from typing import Annotated

import typer

from trackforge.base.i18n import _
from trackforge.cli.options import LanesOption, NameOption, RulesOption
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_line
from trackforge.files.tracks import save_track
from trackforge.track.code import track_from_codes
from trackforge.track.games import analyse
from trackforge.track.route_problems import other_routes_errors
from trackforge.track.segment import DEFAULT_LANES
from trackforge.track.summary import legality_text


def new(
    rules: RulesOption,
    code: Annotated[
        list[str], typer.Option(help=_("A circuit code. Give several for a board with forks."))
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help=_("The file to write."))],
    name: NameOption = "",
    lanes: LanesOption = DEFAULT_LANES,
    overwrite: OverwriteOption = False,
) -> None:
    track = track_from_codes(rules, code, name=name, lanes=lanes)
    check_output(output, overwrite)
    save_track(track, output)
    print_line(
        _("Wrote {file}: {verdict}").format(file=output, verdict=legality_text(analyse(track)))
    )
    for line in other_routes_errors(track):
        print_line(line)
