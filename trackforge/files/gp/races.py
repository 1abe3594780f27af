"""GP's part of race files and results."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, get_args

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import N_
from trackforge.engine.gp.actions import GpAction, GpSetup, Rethrow
from trackforge.engine.gp.race import GpRace
from trackforge.engine.gp.records import TrainingRun
from trackforge.engine.race import Race, Setup
from trackforge.files.game import GameRaceFiles
from trackforge.files.race_records import SetupRecord
from trackforge.track.gp.course import gp_course
from trackforge.track.lap import Lap


class GpRaceFiles(GameRaceFiles):
    """The `GameRaceFiles` of GP, which adds terms, training, pit stops and re-throws."""

    action_types = get_args(GpAction)

    @property
    def result_columns(self) -> Mapping[str, str]:
        return {
            "team": N_("Stable"),
            "training": N_("Training"),
            "repeat": N_("Repeated training"),
            "pit_lap": N_("Pit stop after lap"),
            "penalty": N_("Penalty points"),
            "rethrows": N_("Re-throws used"),
            "skips": N_("Skipped throws"),
        }

    def setup_record(self, setup: Setup) -> SetupRecord:
        assert isinstance(setup, GpSetup)
        return SetupRecord(
            cars=setup.entrants,
            laps=setup.terms.laps,
            sponsor=setup.terms.sponsor,
            penalty_limit=setup.terms.penalty_limit,
            rethrows=setup.terms.rethrows,
            training=setup.training,
            number=setup.number,
            previous_winner=setup.previous_winner,
        )

    def build_setup(self, record: SetupRecord, lap: Lap) -> Setup:
        rules = lap.track.house_rules
        assert isinstance(rules, GpRules)
        options = record.training, record.number, record.previous_winner
        return GpSetup(gp_course(lap), rules, record.cars, record.terms, *options)

    def lap_distance(self, setup: Setup) -> int:
        return setup.course.lap_length

    def car_details(self, race: Race) -> Mapping[int, Mapping[str, Any]]:
        assert isinstance(race, GpRace)
        details: dict[int, dict[str, int | None]] = {car.number: {} for car in race.setup.entrants}
        for entry in race.log:
            if isinstance(entry, TrainingRun):
                details[entry.car]["repeat" if entry.repeat else "training"] = entry.distance
        pit_laps = {move.car: move.laps for move in race.moves if move.pitted}
        used = _rethrows_used(race)
        for number, car in race.cars.items():
            mates = (mate for mate in race.cars.values() if mate.stable is car.stable)
            reserved = sum(mate.reserved_rethrows for mate in mates)
            details[number] |= {
                "pit_lap": pit_laps.get(number),
                "penalty": car.penalty,
                "skips": car.skips,
                "rethrows": used[number],
                "stable_rethrows": car.stable.shared_rethrows + reserved,
            }
        return details


def _rethrows_used(race: GpRace) -> Counter[int]:
    """Count each driver's re-throws by replaying the race.

    The log has no trace of those in a move that is unfinished, or that the jury cut short.
    """
    used: Counter[int] = Counter()
    again = GpRace(race.setup)
    for action in race.actions:
        used[again.turn] += isinstance(action, Rethrow)
        again.apply(action)
    return used
