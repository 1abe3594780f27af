"""The commands `edit`, `examples` and `new`."""

from pathlib import Path
from typing import Annotated

import typer

from trackforge.base.i18n import _
from trackforge.cli.common import JsonOption, say, say_json
from trackforge.cli.output import OverwriteOption, check_output
from trackforge.files.examples import example_paths
from trackforge.files.tracks import load_track, save_track
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.games import Game
from trackforge.track.route_troubles import other_routes_errors
from trackforge.track.segment import DEFAULT_LANES
from trackforge.track.summary import measures, verdict
from trackforge.track.survey import survey


def edit(track: Annotated[str | None, typer.Argument(metavar="[TRACK]")] = None) -> int:
    from trackforge.ui.launch import launch

    return launch(track)


def examples(as_json: JsonOption = False) -> None:
    surveys = {name: survey(load_track(path)) for name, path in example_paths().items()}
    if as_json:
        rows = (
            {"example": name, "name": s.track.name, "rules": s.track.game, "code": code_of(s.lap)}
            for name, s in surveys.items()
        )
        say_json({"examples": list(rows)})
        return
    for name, seen in surveys.items():
        say(f"{name:<18}{seen.track.name:<18}{' · '.join(measures(seen))}")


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
    say(_("Wrote {file}: {verdict}").format(file=output, verdict=verdict(survey(track))))
    for line in other_routes_errors(track):
        say(line)
