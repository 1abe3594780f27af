"""Odds and reports as JSON, with keys that people script against."""

from math import isfinite
from typing import Any

from trackforge.course.course import Course
from trackforge.course.formule.cells import cells_of
from trackforge.course.gp.course import GpCourse
from trackforge.course.gp.spots import Zone, spots_of
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.metrics import metrics_of
from trackforge.playtest.odds import FormuleOdds, Odds
from trackforge.playtest.report import Report
from trackforge.playtest.score import score
from trackforge.playtest.tally import Measure
from trackforge.playtest.verdicts import verdicts

VERSION = 2

JsonObject = dict[str, Any]


def odds_document(odds: Odds) -> JsonObject:
    if isinstance(odds, FormuleOdds):
        line = [
            {
                "speed": move.speed,
                "path": move.path,
                "tyres": move.tyres,
                "dice": len(move.dice),
                "off": off,
            }
            for move, off in odds.line
        ]
        return {"expected_turns": odds.expected_turns, "exact": odds.exact, "line": line}
    corners = [
        {
            "corner": corner.number,
            "name": corner.name,
            "approach": [
                {"distance": row.distance, "dice": row.dice, **row.odds._asdict()} for row in rows
            ],
        }
        for corner, rows in odds.corners
    ]
    fields = [{"field": field, **best._asdict()} for field, best in enumerate(odds.line, 1)]
    return {"corners": corners, "line": fields}


def report_document(report: Report) -> JsonObject:
    places, lengths = _places(report.setup.course), report.lengths
    spread = {"min": min(lengths), "max": max(lengths), "counts": list(lengths.items())}
    measures, norms = _intervals(report.measures), norms_for(report.setup)
    measures[Measure.ROUNDS] |= spread
    return {
        "format": "trackforge-playtest",
        "version": VERSION,
        "rules": "formule" if report.is_formule else "gp",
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


def _places(course: Course) -> list[JsonObject]:
    if isinstance(course, GpCourse):
        return [
            {"zone": s.zone, "field": s.field, "corner": None if s.zone is Zone.ROAD else s.corner}
            for s in spots_of(course).every
        ]
    return [{"lane": lane, "cell": cell} for lane, cell in cells_of(course).name]
