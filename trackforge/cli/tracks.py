"""The commands `edit`, `examples` and `new`."""

from pathlib import Path
from typing import Annotated

import typer

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.cli.common import JsonOption, print_json, print_line
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.files.examples import example_paths
from trackforge.files.tracks import load_track, save_track
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.games import analyse
from trackforge.track.route_problems import other_routes_errors
from trackforge.track.segment import DEFAULT_LANES
from trackforge.track.summary import legality_text, measurements


def edit(track: Annotated[str | None, typer.Argument(metavar="[TRACK]")] = None) -> int:
    from trackforge.ui.startup.launch import launch

    return launch(track)


def examples(as_json: JsonOption = False) -> None:
    surveys = {name: analyse(load_track(path)) for name, path in example_paths().items()}
    if as_json:
        rows = (
            {"example": name, "name": s.track.name, "rules": s.track.game, "code": code_of(s.lap)}
            for name, s in surveys.items()
        )
        print_json({"examples": list(rows)})
        return
    for name, analysis in surveys.items():
        print_line(f"{name:<18}{analysis.track.name:<18}{' · '.join(measurements(analysis))}")


def new(
    rules: Annotated[Game, typer.Option(case_sensitive=False, help=_("The game."))],
    code: Annotated[
        list[str], typer.Option(help=_("A circuit code. Give several for a board with forks."))
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help=_("The file to write."))],
    name: Annotated[str, typer.Option(help=_("The title on the board."))] = "",
    lanes: Annotated[int, typer.Option(metavar="3|4", help=_("GP's lanes."))] = DEFAULT_LANES,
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
