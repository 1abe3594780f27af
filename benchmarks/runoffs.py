"""How many GP circuits have a run-off with no room.

The generator avoids such corners, so each circuit is judged again with all its bends marked, as a
designer might mark them.
"""

from dataclasses import replace

from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.base.game import Game
from trackforge.files.examples import example_paths, open_track
from trackforge.track.games import analyse
from trackforge.track.gp.checks import runoff_room
from trackforge.track.gp.edits import mark_all_bends
from trackforge.track.model import Track, empty_track

CIRCUITS = 100
BLANK = empty_track(Game.GP)
KINDS = {
    "Default options": (BLANK, GeneratorOptions()),
    "Within one box": (replace(BLANK, boxes=1), GeneratorOptions()),
    "With a bridge": (BLANK, GeneratorOptions(bridge=True)),
    "Twistiness 10": (BLANK, GeneratorOptions(twistiness=10)),
}


def misfits(tracks: list[Track]) -> int:
    return sum(any(runoff_room(analyse(track))) for track in tracks)


def report(kind: str, tracks: list[Track]) -> None:
    marked = [mark_all_bends(replace(track, corners=())) for track in tracks]
    print(f"| {kind} | {len(tracks)} | {misfits(tracks)} | {misfits(marked)} |")


def main() -> None:
    print("| Circuits | Number | With no room | With all bends marked |\n|---|---|---|---|")
    examples = [track for track in map(open_track, example_paths()) if track.game is Game.GP]
    routes = [replace(t, chosen=route) for t in examples for route in range(len(t.routes))]
    report("The examples' routes", routes)
    for kind, (like, options) in KINDS.items():
        report(kind, generate(like, options, CIRCUITS))


if __name__ == "__main__":
    main()
