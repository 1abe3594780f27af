"""A report as JSON, with keys that people script against."""

from math import isfinite
from typing import Any

from trackforge.playtest.calibration import norms_for
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.game import JsonObject
from trackforge.playtest.games import GAME_PLAYTESTS, metrics_of
from trackforge.playtest.report import Report
from trackforge.playtest.score import score
from trackforge.playtest.tally import Measure
from trackforge.playtest.verdicts import verdicts

VERSION = 2


def report_document(report: Report) -> JsonObject:
    places = GAME_PLAYTESTS[report.setup.game].place_documents(report.setup.course)
    lengths = report.lengths
    spread = {"min": min(lengths), "max": max(lengths), "counts": list(lengths.items())}
    measures, norms = _intervals(report.measures), norms_for(report.setup)
    measures[Measure.ROUNDS] |= spread
    return {
        "format": "trackforge-playtest",
        "version": VERSION,
        "rules": report.setup.game.value,
        **{key: getattr(report, key) for key in ("seed", "races", "cars", "laps", "moves")},
        **measures,
        "wins_by_grid": report.wins_by_grid,
        "win_shares": list(map(_interval, report.win_shares)),
        "wins_by_style": _intervals(report.wins_by_style),
        "score": score(report),
        "corners": [
            {"corner": corner.number, "name": corner.name, **_intervals(incidents)}
            for corner, incidents in report.corners
        ],
        "open_road": _intervals(report.open_road),
        "totals": _intervals(report.totals),
        "metrics": {
            metric: _interval(estimate) | norms[metric]._asdict()
            for metric, estimate in metrics_of(report).items()
        },
        "verdicts": [
            verdict._asdict() | {"places": [places[place] for place in verdict.places]}
            for verdict in verdicts(report)
        ],
        "heat": {
            kind: [places[place] | {"value": value} for place, value in values.items()]
            for kind, values in report.heat.items()
        },
    }


def _interval(estimate: Estimate) -> JsonObject:
    return {key: value if isfinite(value) else None for key, value in estimate._asdict().items()}


def _intervals(estimates: dict[Any, Estimate]) -> JsonObject:
    return {key: _interval(estimate) for key, estimate in estimates.items()}
