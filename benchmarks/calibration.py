"""Calibrates the playtest's verdicts on generated circuits.

docs/reference/playtest.md gives the method.

`python -m benchmarks.calibration race [GAME]` races the circuits, which takes some minutes, and
writes their figures to `benchmarks/data/`. `python -m benchmarks.calibration` derives
`resources/calibration/` from those figures, and prints how many circuits lie past each mark.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from trackforge import api
from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.base.game import Game
from trackforge.base.schema import plain
from trackforge.engine import quick_setup
from trackforge.engine.race import Setup
from trackforge.playtest.batch import playtest
from trackforge.playtest.calibration import Calibration, PowerFit, norms_at, size_of
from trackforge.playtest.games import metrics_of
from trackforge.playtest.metrics import Metric
from trackforge.playtest.norms import RaceSize
from trackforge.track.model import Track, empty_track

ROOT = Path(__file__).parent.parent
CIRCUITS = {Game.FORMULE: 200, Game.GP: 260}
SEGMENTS = 14, 34
CARS = {Game.FORMULE: (2, 3, 4, 5, 6), Game.GP: (2, 3, 4, 6, 9, 12, 18, 24)}
LAPS = {Game.FORMULE: (1, 2, 3, 4, 5), Game.GP: (2, 3, 4, 5)}
USUAL_LAPS = api.Terms().laps
CAR_LAPS = {Game.FORMULE: 1200, Game.GP: 2400}
"""All cars together drive so many laps of each circuit, unless `MAX_RACES` races are fewer."""
MAX_RACES = 200

Row = dict[str, str]


def sample(game: Game, number: int) -> tuple[Track, Setup]:
    """Every other circuit is raced on the usual terms, and the rest on terms drawn at random."""
    rng = Random(f"{game} {number}")
    found: list[Track] = []
    while not found:
        wishes = GeneratorOptions(
            size=rng.randint(*SEGMENTS),
            twistiness=rng.randint(1, 9),
            bridge=rng.random() < 0.2,
            seed=rng.getrandbits(32),
        )
        found = generate(empty_track(game), wishes, 1)
    cars, laps = CARS[game][-1], USUAL_LAPS
    if not number % 2:
        cars, laps = rng.choice(CARS[game]), rng.choice(LAPS[game])
    track = found[0]
    return track, quick_setup(api.course(track), track.house_rules, cars, api.Terms(laps=laps))


def race(game: Game) -> Iterator[Row]:
    for number in range(1, CIRCUITS[game] + 1):
        track, setup = sample(game, number)
        size = size_of(setup)
        races = min(CAR_LAPS[game] // (size.cars * size.laps), MAX_RACES)
        report = playtest(setup, races, number, processes=1)
        counts = {"number": number, **size._asdict(), "races": races}
        means = {metric: f"{value.mean:.4g}" for metric, value in metrics_of(report).items()}
        yield {key: str(value) for key, value in (counts | means).items()} | {
            "code": api.circuit_code(track)
        }


def results_path(game: Game) -> Path:
    return ROOT / "benchmarks" / "data" / f"calibration-{game}.csv"


def write_results(game: Game, rows: list[Row]) -> None:
    with results_path(game).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def read_results(game: Game) -> list[Row]:
    with results_path(game).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def size_in(row: Row) -> RaceSize:
    return RaceSize(*(int(row[part]) for part in RaceSize._fields))


def on_usual_terms(game: Game, row: Row) -> bool:
    return size_in(row)[:2] == (CARS[game][-1], USUAL_LAPS)


def calibrate(game: Game, rows: list[Row]) -> Calibration:
    sizes = np.array([size_in(row) for row in rows])
    fits = {
        metric: fit(sizes, np.array([float(row[metric]) for row in rows]))
        for metric in Metric
        if metric in rows[0]
    }
    retirement_mark = None
    if Metric.RETIREMENTS in fits:
        usual = [float(row[Metric.RETIREMENTS]) for row in rows if on_usual_terms(game, row)]
        retirement_mark = rounded(np.quantile(usual, 0.9))
    smallest, largest = RaceSize(*sizes.min(axis=0).tolist()), RaceSize(*sizes.max(axis=0).tolist())
    return Calibration(len(rows), smallest, largest, fits, retirement_mark)


def fit(sizes: np.ndarray, values: np.ndarray) -> PowerFit:
    """Least squares on the logarithms gives the powers, and what is left over the deciles."""
    offset = 0 if values.all() else values[values > 0].min()
    logs, log_sizes = np.log(values + offset), np.log(sizes)
    powers = np.linalg.lstsq(np.c_[log_sizes, np.ones(len(logs))], logs, rcond=None)[0][:-1]
    leftovers = logs - log_sizes @ powers
    low, middle, high = map(rounded, np.exp(np.quantile(leftovers, [0.1, 0.5, 0.9])))
    cars, laps, length = map(rounded, powers)
    return PowerFit(rounded(offset), (cars, laps, length), (low, middle, high))


def rounded(value: float) -> float:
    return float(f"{value:.4g}")


def as_toml(calibration: Calibration) -> str:
    document = plain(calibration, defaults=False)
    fits = document.pop("fits")
    lines = ["# From `python -m benchmarks.calibration`. A size is cars, laps and lap length."]
    lines += [f"{key} = {value}" for key, value in document.items()]
    for metric, keys in fits.items():
        lines += ["", f"[fits.{metric}]", *(f"{key} = {value}" for key, value in keys.items())]
    return "\n".join(lines) + "\n"


def show(game: Game, calibration: Calibration, rows: list[Row]) -> None:
    """A fit that suits every size leaves a like share past the mark on both kinds of terms."""
    length = round(np.median([size_in(row).lap_length for row in rows]))
    size = RaceSize(CARS[game][-1], USUAL_LAPS, length)
    print(f"\n{game.label}, {size}\n")
    print("| Metric | Typical | Mark | Past it, usual terms | Other terms |\n|---|---|---|---|---|")
    for metric, norm in norms_at(calibration, size).items():
        past: dict[bool, list[bool]] = {True: [], False: []}
        for row in rows:
            beyond = float(row[metric]) - norms_at(calibration, size_in(row))[metric].mark
            past[on_usual_terms(game, row)].append(beyond * (norm.mark - norm.typical) > 0)
        shares = " | ".join(f"{np.mean(each):.0%}" for each in past.values())
        print(f"| `{metric}` | {norm.typical:.3g} | {norm.mark:.3g} | {shares} |")


def main(part: str = "marks", *names: str) -> None:
    for game in map(Game, names or Game):
        if part == "race":
            write_results(game, list(race(game)))
        rows = read_results(game)
        calibration = calibrate(game, rows)
        (ROOT / "resources" / "calibration" / f"{game}.toml").write_text(as_toml(calibration))
        show(game, calibration, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
