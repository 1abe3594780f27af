"""Moves and results under the JSON keys that people script against. The keys never change."""

from typing import Any

from trackforge.engine.games import GAME_ENGINES
from trackforge.engine.race import CarMove, Race


def race_json(race: Race) -> dict[str, Any]:
    return {
        "moves": [move_json(move) for move in race.moves],
        "result": [
            {"car": row.car, "place": row.place, "laps": row.laps, "status": row.status.value}
            for row in race.standings()
        ],
    }


def move_json(move: CarMove) -> dict[str, Any]:
    return {
        "round": move.round,
        "car": move.car,
        **GAME_ENGINES[move.game].move_json(move),
        "dice": list(move.dice),
        "outcome": move.outcome.value,
    }
