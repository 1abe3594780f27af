"""The steps that bring older files up to date, keyed by the version that each leads to.

A step spells out its values, because it must give the same result when a default changes later.
A track inside a race or an autosave has its own version, and takes its own steps.
"""

from typing import Any

from trackforge.files.documents import Migration
from trackforge.files.games import GAME_FILES


def _step_of_its_game(version: int) -> Migration:
    """Return a step that leaves the change to the track's game, which may have none to make."""

    def migrate(track: dict[str, Any]) -> dict[str, Any]:
        for game, files in GAME_FILES.items():  # the unvalidated value may not even be hashable
            if track.get("game") == game and version in files.track_migrations:
                return files.track_migrations[version](track)
        return track

    return migrate


def _allow_returned_moves(race: dict[str, Any]) -> dict[str, Any]:
    """Version 2 adds the outcome `returned` and the optional `grid`; all else is as it was."""
    return race


def _add_unknown_fingerprints(draft: dict[str, Any]) -> dict[str, Any]:
    """Version 1 did not note what the open files held, nor how a race's grid was settled."""
    race = draft.get("race")
    if isinstance(race, dict):
        race = race | {"fingerprint": None, "grid": None}
    return draft | {"fingerprint": None, "race": race}


TRACK_MIGRATIONS: dict[int, Migration] = {2: _step_of_its_game(2)}
RACE_MIGRATIONS: dict[int, Migration] = {2: _allow_returned_moves}
AUTOSAVE_MIGRATIONS: dict[int, Migration] = {2: _add_unknown_fingerprints}
