"""The steps that bring older files up to date, keyed by the version that each leads to.

A step spells out its values, because it must give the same result when a default changes later.
A track inside a race or an autosave has its own version, and takes its own steps.
"""

from typing import Any

from trackforge.files.documents import Migration


def _keep_running_return(track: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no house rule for the return from the verge, and played the running one."""
    rules = track.get("house_rules")
    if track.get("game") != "formule" or not isinstance(rules, dict):
        return track
    return track | {"house_rules": {"verge_return": "running"} | rules}


def _allow_returned_moves(race: dict[str, Any]) -> dict[str, Any]:
    """Version 2 adds the outcome `returned` and the optional `grid`; all else is as it was."""
    return race


def _add_unknown_fingerprints(draft: dict[str, Any]) -> dict[str, Any]:
    """Version 1 did not note what the open files held, nor how a race's grid was settled."""
    race = draft.get("race")
    if isinstance(race, dict):
        race = race | {"fingerprint": None, "grid": None}
    return draft | {"fingerprint": None, "race": race}


TRACK_MIGRATIONS: dict[int, Migration] = {2: _keep_running_return}
RACE_MIGRATIONS: dict[int, Migration] = {2: _allow_returned_moves}
AUTOSAVE_MIGRATIONS: dict[int, Migration] = {2: _add_unknown_fingerprints}
