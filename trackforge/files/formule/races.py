"""Formule's part of race files and results."""

from collections.abc import Mapping
from typing import Any, get_args

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.engine.formule.actions import FormuleAction, FormuleSetup
from trackforge.engine.race import Race, Setup
from trackforge.files.game import GameRaceFiles
from trackforge.files.race_records import SetupRecord
from trackforge.track.formule.course import formule_course
from trackforge.track.lap import Lap


class FormuleRaceFiles(GameRaceFiles):
    """The `GameRaceFiles` of Formule, whose setup is only its cars and laps."""

    action_types = get_args(FormuleAction)

    @property
    def result_columns(self) -> Mapping[str, str]:
        return {}

    def setup_record(self, setup: Setup) -> SetupRecord:
        return SetupRecord(cars=setup.entrants, laps=setup.laps)

    def build_setup(self, record: SetupRecord, lap: Lap) -> Setup:
        rules = lap.track.house_rules
        assert isinstance(rules, FormuleRules)
        return FormuleSetup(formule_course(lap), rules, record.cars, record.laps)

    def lap_distance(self, setup: Setup) -> int:
        """Count the cells of the middle lane."""
        assert isinstance(setup, FormuleSetup)
        return sum(len(stretch.lanes[1]) for stretch in setup.course.stretches)

    def car_details(self, race: Race) -> Mapping[int, Mapping[str, Any]]:
        return {}
