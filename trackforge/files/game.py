"""The protocol for what the files need from each game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from trackforge.engine.race import Race, Setup
    from trackforge.files.documents import Migration
    from trackforge.files.race_records import SetupRecord
    from trackforge.files.track_records import TrackRecord
    from trackforge.track.faces import Way
    from trackforge.track.lap import Lap
    from trackforge.track.model import Track


class GameFiles(Protocol):
    """One game's part in reading and writing files."""

    @property
    def track_migrations(self) -> Mapping[int, Migration]:
        """The steps that only this game's tracks take, by the version that each leads to."""

    def check_track(self, record: TrackRecord) -> None:
        """Raise `InputError` if the file holds parts that this game's tracks do not have."""

    def check_way(self, track: Track, way: Way) -> None:
        """Raise `InputError` if no road of this game's tracks may have this face."""

    def races(self) -> GameRaceFiles:
        """Load the part that needs the engine, which opening a track does not wait for."""


class GameRaceFiles(Protocol):
    """One game's part of race files and results. It is only ever handed its own game's values."""

    @property
    def action_types(self) -> tuple[type, ...]:
        """The dataclass of every action."""

    @property
    def result_columns(self) -> Mapping[str, str]:
        """Untranslated headings, by `CarSummary` field, that replace or follow the usual ones."""

    def setup_record(self, setup: Setup) -> SetupRecord:
        """Return a setup as a file holds it."""

    def build_setup(self, record: SetupRecord, lap: Lap) -> Setup:
        """Return the setup that a record stands for, on a legal lap."""

    def lap_distance(self, setup: Setup) -> int:
        """Return how far a car drives in a lap, from which a file's size is estimated."""

    def car_details(self, race: Race) -> Mapping[int, Mapping[str, Any]]:
        """Return, by car, the fields of its `CarSummary` that only this game fills in."""
