"""Tests `improve` on generated circuits that carry a warning.

docs/reference/improve.md gives the method.

`python -m benchmarks.improve race GAME [COUNT]` goes on from where it last stopped, until COUNT
circuits with a warning have been searched, and adds each result to `benchmarks/data/` as it comes.
Delete the game's file there to begin again. `python -m benchmarks.improve` prints the results.
"""

import csv
import re
import sys
import time
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks import calibration
from trackforge import api
from trackforge.base.game import Game
from trackforge.base.garbage import collect_garbage_rarely
from trackforge.base.progress import ignore_progress
from trackforge.improve.concerns import WarningKey, concerns_of, warned_of
from trackforge.improve.design import Design
from trackforge.improve.games import design_of
from trackforge.improve.racing import BLOCKS, Racer, Trial, blocks_of, measured
from trackforge.improve.search import improve
from trackforge.playtest.batch import default_races
from trackforge.playtest.score import score

CIRCUITS = 20
FIRST_NUMBER = 1001
"""The search was tuned on the calibration's circuits, whose numbers are all lower."""
CHOOSING_SEED, JUDGING_SEED = 101, 202
COLUMNS = "number,warnings,lost,new,score_before,score_after,margin,cpu_seconds,edits,code"

Row = dict[str, str]


def playtest(design: Design, seed: int, part: slice = slice(None)) -> Trial:
    """Run the very races of `trackforge playtest --seed`, none of which a search ever runs."""
    blocks = blocks_of(0, default_races(design.cars * design.distance))
    return Racer(seed, processes=1).race([design], blocks[part], ignore_progress)[0]


def warnings_of(trial: Trial, original: Design) -> set[WarningKey]:
    return warned_of(trial, concerns_of(trial, original))


def first_warnings(design: Design) -> set[WarningKey]:
    """Return a playtest's warnings. It stops after a fifth of its races if none is in sight."""
    trial = playtest(design, CHOOSING_SEED, slice(BLOCKS // 5))
    if all(each.excess + each.error / 2 < 0 for each in concerns_of(trial, design).values()):
        return set()
    rest = playtest(design, CHOOSING_SEED, slice(BLOCKS // 5, None))
    return warnings_of(trial.joined(rest), design)


def mirrored(code: str) -> str:
    return re.sub(r"[LR](?=\d)", lambda hand: "R" if hand[0] == "L" else "L", code)


def names(keys: set[WarningKey]) -> str:
    return " ".join(sorted(f"{code}@{corner}" if corner else code for code, corner in keys))


def result(game: Game, number: int, known: set[str]) -> Row:
    """Small circuits come up again and again, so a known one or its mirror image is skipped."""
    track, _setup = calibration.sample(game, number)
    code = api.circuit_code(track)
    if known & {code, mirrored(code)}:
        return {"number": str(number), "warnings": ""}
    design = design_of(track, None)
    warnings = first_warnings(design)
    row = {"number": str(number), "warnings": names(warnings)}
    if not warnings:
        return row
    began = time.process_time()
    best = improve(track, processes=1).recommended
    row |= {"cpu_seconds": f"{time.process_time() - began:.1f}", "code": code}
    if best is None:
        return row
    before, after = (playtest(d, JUDGING_SEED) for d in (design, design_of(best.track, None)))
    old, new = concerns_of(before, design), concerns_of(after, design)
    remaining = warnings_of(after, design)
    # A warning near its mark comes and goes by luck, so its figure must have improved as well.
    lost = {key for key in warnings - remaining if new[key].excess < min(old[key].excess, 0)}
    rise = measured(lambda was, now: score(now.report) - score(was.report), before, after)
    return row | {
        "lost": names(lost),
        "new": names(remaining - warnings - warnings_of(before, design)),
        "score_before": f"{score(before.report):.1f}",
        "score_after": f"{score(after.report):.1f}",
        "margin": f"{rise.margin(0.025):.1f}",
        "edits": " ".join(suggestion.kind for suggestion in best.suggestions),
    }


def is_clearly_worse(row: Row) -> bool:
    """Tell whether the circuit has a new warning, or a score that is lower beyond luck."""
    if not row["edits"]:
        return False
    fall = float(row["score_before"]) - float(row["score_after"])
    return bool(row["new"]) or fall > float(row["margin"])


def results_path(game: Game) -> Path:
    return Path(__file__).parent / "data" / f"improve-{game}.csv"


def read_results(game: Game) -> list[Row]:
    if not results_path(game).exists():
        return []
    with results_path(game).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def race(game: Game, wanted: int) -> None:
    rows = read_results(game)
    # Odd numbers are the circuits that the calibration would race on the usual terms.
    numbers = count(FIRST_NUMBER + 2 * len(rows), 2)
    while sum(bool(row["warnings"]) for row in rows) < wanted:
        known = {row.get("code", "") for row in (*rows, *calibration.read_results(game))}
        rows.append(result(game, next(numbers), known))
        with results_path(game).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS.split(","), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def show() -> None:
    print(
        "| Game | Circuits | With a warning | Edited | Lose a warning | Lose all | Clearly worse "
        "| Median gain in score | Median search, CPU s |\n" + "|---" * 9 + "|"
    )
    for game in Game:
        rows = read_results(game)
        warned = [row for row in rows if row["warnings"]]
        if edited := [row for row in warned if row["edits"]]:
            gain = median(float(row["score_after"]) - float(row["score_before"]) for row in edited)
            cells = (
                game.label,
                *map(len, (rows, warned, edited)),
                sum(bool(row["lost"]) for row in warned),
                sum(row["lost"] == row["warnings"] for row in warned),
                sum(map(is_clearly_worse, warned)),
                f"{gain:.1f}",
                f"{median(float(row['cpu_seconds']) for row in warned):.0f}",
            )
            print("| " + " | ".join(map(str, cells)) + " |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["race"]:
        collect_garbage_rarely()  # as the command does
        race(Game(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else CIRCUITS)
    show()
