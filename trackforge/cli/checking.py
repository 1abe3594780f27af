"""The command `check`."""

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from trackforge.base.i18n import _
from trackforge.cli import BREAKS_A_RULE
from trackforge.cli.common import (
    BoxesOption,
    BoxOption,
    JsonOption,
    LapsOption,
    RouteOption,
    SetOption,
    TableOption,
    TrackArgument,
    chosen_track,
    furnished,
    say,
    say_json,
)
from trackforge.track import checks
from trackforge.track.code import code_of
from trackforge.track.code.omissions import omissions, omissions_notice
from trackforge.track.courses import cells_per_lane
from trackforge.track.parts import parts_lines, parts_list
from trackforge.track.route_troubles import other_routes_errors
from trackforge.track.summary import measures, verdict
from trackforge.track.survey import Survey, survey


def check(
    track: TrackArgument,
    route: RouteOption = None,
    laps: LapsOption = None,
    box: BoxOption = False,
    boxes: BoxesOption = None,
    set_file: SetOption = None,
    table: TableOption = None,
    parts: Annotated[bool, typer.Option("--parts", help=_("List the pieces to lay."))] = False,
    as_json: JsonOption = False,
) -> int:
    seen = survey(furnished(chosen_track(track, route, laps), box, boxes, set_file, table))
    if as_json:
        say_json(_report(seen) | ({"parts": _parts_json(seen)} if parts else {}))
    else:
        say(f"{seen.track.name or track}: {verdict(seen)}")
        say(" · ".join(measures(seen)))
        say(code_of(seen.lap))
        if notice := omissions_notice(seen):
            say(notice)
        for finding in checks.check(seen):
            kind = _("error") if finding.is_error else _("warning")
            say(f"{kind} [{finding.code}] {finding.message}")
        for line in *other_routes_errors(seen.track), *(parts_lines(seen.track) if parts else ()):
            say(line)
    return BREAKS_A_RULE if checks.errors(seen) else 0


def findings_json(findings: Iterable[checks.Finding]) -> list[dict[str, Any]]:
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


def lap_json(seen: Survey) -> dict[str, Any]:
    lap = seen.lap
    if not lap.closed:
        return {}
    if not seen.track.game.has_marks:
        return {"cells": cells_per_lane(lap)}
    to_corner = lap.fields_to_first_corner if seen.track.starts else None
    return {"fields": len(lap.fields), "fields_to_first_corner": to_corner}


def _parts_json(seen: Survey) -> list[dict[str, Any]]:
    return [
        {"segment": part.segment, "piece": part.piece and part.piece.sides, "up": part.side}
        for part in parts_list(seen.track)
    ]


def _report(seen: Survey) -> dict[str, Any]:
    return {
        "valid": not checks.errors(seen),
        "name": seen.track.name,
        "rules": seen.track.game,
        "code": code_of(seen.lap),
        "code_omits": omissions(seen),
        "segments": len(seen.track.segments),
        "size_mm": [round(length, 2) for length in seen.true_size_mm],
        **lap_json(seen),
        "findings": findings_json(checks.check(seen)),
    }
