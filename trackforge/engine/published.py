"""Moves and results under the JSON keys that people script against. The keys never change."""

from typing import Any

from trackforge.engine.formule.actions import FormuleMove
from trackforge.engine.gp.records import GpMove, GpPosition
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
    facts: dict[str, Any]
    if isinstance(move, FormuleMove):
        facts = {
            "speed_before": move.speed_before,
            "speed": move.speed,
            "tyres_before": move.tyres_before,
            "tyres": move.tyres,
            "path": [list(cell) for cell in move.path],
            "limits": list(move.limits),
        }
    else:
        assert isinstance(move, GpMove)
        facts = {
            "distance": move.distance,
            "from": _position_json(move.start),
            "to": _position_json(move.end) if move.end else None,
            "penalty": move.penalty,
            "pit_die": move.pit_die,
            "victim": move.victim,
        }
    shared = {"dice": list(move.dice), "outcome": move.outcome.value}
    return {"round": move.round, "car": move.car} | facts | shared


def _position_json(position: GpPosition) -> dict[str, Any]:
    return {
        "zone": position.zone.value,
        "field": position.field,
        **({"corner": position.corner} if position.corner else {}),
        "colours": [colour.value for colour in position.colours],
        "lane": position.lane,
    }
