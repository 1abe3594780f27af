"""How often the sensible driver beats a random one, and how often Formule drivers go off."""

from dataclasses import replace

from trackforge import api
from trackforge.base.style import Style
from trackforge.engine import Entrant, FormuleSetup, quick_setup, start
from trackforge.engine.race import Setup
from trackforge.files.examples import example_paths
from trackforge.playtest.drivers import random_driver, run, sensible_driver, styled_driver

RACES = 500


def duel(setup: Setup) -> str:
    ahead = wins = 0
    for seed in range(RACES):
        car = 1 + seed % 2
        drivers = {car: sensible_driver, 3 - car: random_driver}
        best = run(start(setup), seed, drivers).standings()[0]
        ahead += best.car == car
        wins += best.car == car and best.place == 1
    return f"{ahead / RACES:.0%} / {wins / RACES:.0%}"


def offs_per_lap(setup: FormuleSetup, style: Style) -> str:
    races = (run(start(setup), seed, styled_driver(style)) for seed in range(RACES))
    offs = sum(move.outcome in {"off", "blocked"} for race in races for move in race.moves)
    return f"{offs / (RACES * len(setup.entrants) * setup.laps):.2f}"


def report_offs() -> None:
    print(f"| Offs a lap, {RACES} races | {' | '.join(Style)} |\n|---|---|---|---|")
    for name in example_paths():
        track = api.open_track(name)
        setup = quick_setup(api.course(track), track.house_rules, 6, api.Terms())
        if isinstance(setup, FormuleSetup):
            print(f"| `{name}` | {' | '.join(offs_per_lap(setup, style) for style in Style)} |")


def report_duels() -> None:
    print(
        f"| Example, {RACES} races | Ranks ahead / wins | The same in one stable |\n|---|---|---|"
    )
    for name in example_paths():
        track = api.open_track(name)
        together = quick_setup(api.course(track), track.house_rules, 2, api.Terms())
        apart = replace(together, entrants=(Entrant(1), Entrant(2)))
        print(f"| `{name}` | {duel(apart)} | {duel(together) if track.game == 'gp' else ''} |")


def main() -> None:
    report_duels()
    print()
    report_offs()


if __name__ == "__main__":
    main()
