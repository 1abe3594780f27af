"""The parts of JSON documents that `check` and `routes` share."""

from collections.abc import Iterable
from typing import Any

from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding
from trackforge.track.games import game_of


def findings_json(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [
        {
            "code": finding.code,
            "severity": finding.severity,
            "message": finding.message,
            "segments": finding.segments,
            **({} if finding.gap_mm is None else {"gap_mm": finding.gap_mm}),
        }
        for finding in findings
    ]


def lap_json(analysis: TrackAnalysis) -> dict[str, Any]:
    lap = analysis.lap
    return game_of(lap.track).lap_figures(lap) if lap.closed else {}
