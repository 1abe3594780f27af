"""The command `examples`."""

from typing import Annotated

import typer

from trackforge.base.i18n import _
from trackforge.cli.options import JsonOption
from trackforge.cli.terminal import print_json, print_line
from trackforge.files.examples import example_paths, famous_credit, famous_paths
from trackforge.files.tracks import load_track
from trackforge.track.code import code_of
from trackforge.track.games import analyse
from trackforge.track.summary import measurements


def examples(
    famous: Annotated[
        bool, typer.Option("--famous", help=_("List the famous circuits instead."))
    ] = False,
    as_json: JsonOption = False,
) -> None:
    paths = famous_paths() if famous else example_paths()
    analyses = {name: analyse(load_track(path)) for name, path in paths.items()}
    if as_json:
        rows = (
            {"example": name, "name": s.track.name, "rules": s.track.game, "code": code_of(s.lap)}
            for name, s in analyses.items()
        )
        print_json({"examples": list(rows)} | ({"credit": famous_credit()} if famous else {}))
        return
    for name, analysis in analyses.items():
        game = f"{analysis.track.game.label:<9}" if famous else ""  # an example's name tells it
        print_line(f"{name:<18}{analysis.track.name:<18}{game}{' · '.join(measurements(analysis))}")
    pointer = _("`trackforge examples --famous` lists circuits in the shape of real ones.")
    print_line(famous_credit() if famous else pointer, err=True)
