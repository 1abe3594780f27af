"""The steps that bring older files up to date, keyed by the version that each leads to.

A step spells out its values, because it must give the same result when a default changes later.
A track inside a race or an autosave has its own version, and takes its own steps.
"""

from typing import Any

from trackforge.files.documents import Migration
from trackforge.files.games import GAME_FILES

_FIRST_STANDARD_SET = {
    "name": "Standard",
    "faces": [
        {"token": "START", "role": "start", "shape": "square", "fields": 5, "cells": [5, 5, 5]},
        {"token": "S", "shape": "square", "fields": 5, "cells": [5, 5, 5]},
        {"token": "L90", "right_token": "R90", "shape": "square", "fields": 4}
        | {"cells": [3, 4, 5], "marked": [2, 3, 3], "safe_speeds": [80, 120, 160]},
        {"token": "L60", "right_token": "R60", "shape": "triangle", "fields": 3}
        | {"cells": [2, 3, 4], "marked": [2, 2, 3], "safe_speeds": [120, 160, 200]},
        {"token": "L90T", "right_token": "R90T", "shape": "half-square", "fields": 4}
        | {"cells": [3, 4, 5], "marked": [2, 3, 3], "safe_speeds": [40, 80, 120]},
        {"token": "B", "role": "over", "shape": "square", "fields": 5, "cells": [5, 5, 5]},
        {"token": "U", "role": "under", "shape": "square", "fields": 4, "cells": [4, 4, 4]},
        {"token": "X", "role": "crossing", "shape": "square", "fields": 5, "cells": [5, 5, 5]},
    ],
    "pieces": [
        {"sides": ["START"], "count": 1},
        {"sides": ["S", "L90"], "count": 4},
        {"sides": ["S", "R90"], "count": 3},
        {"sides": ["L60", "R60"], "count": 8},
    ],
}
_CHICANE = {
    "token": "CL",
    "right_token": "CR",
    "shape": "square",
    "chicane": True,
    "fields": 5,
    "cells": [4, 5, 6],
    "marked": [3, 3, 4],
    "safe_speeds": [80, 120, 160],
}


def _add_standard_chicane(segment_set: dict[str, Any]) -> dict[str, Any]:
    """Version 2 has chicanes. The standard set gains one, and an owner's set stays as it is."""
    if segment_set != _FIRST_STANDARD_SET:
        return segment_set
    return segment_set | {"faces": [*segment_set["faces"], _CHICANE]}


def _track_to_version_2(track: dict[str, Any]) -> dict[str, Any]:
    if "segment_set" in track:
        track = track | {"segment_set": _add_standard_chicane(track["segment_set"])}
    return _step_of_its_game(2)(track)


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


TRACK_MIGRATIONS: dict[int, Migration] = {2: _track_to_version_2}
SET_MIGRATIONS: dict[int, Migration] = {2: _add_standard_chicane}
RACE_MIGRATIONS: dict[int, Migration] = {2: _allow_returned_moves}
AUTOSAVE_MIGRATIONS: dict[int, Migration] = {2: _add_unknown_fingerprints}
