"""The command `examples`."""

from trackforge.cli.options import JsonOption
from trackforge.cli.terminal import print_json, print_line
from trackforge.files.examples import example_paths
from trackforge.files.tracks import load_track
from trackforge.track.code import code_of
from trackforge.track.games import analyse
from trackforge.track.summary import measurements


def examples(as_json: JsonOption = False) -> None:
    analyses = {name: analyse(load_track(path)) for name, path in example_paths().items()}
    if as_json:
        rows = (
            {"example": name, "name": s.track.name, "rules": s.track.game, "code": code_of(s.lap)}
            for name, s in analyses.items()
        )
        print_json({"examples": list(rows)})
        return
    for name, analysis in analyses.items():
        print_line(f"{name:<18}{analysis.track.name:<18}{' · '.join(measurements(analysis))}")
