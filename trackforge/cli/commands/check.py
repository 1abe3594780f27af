"""The command `check`."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from trackforge.base.i18n import _
from trackforge.cli import EXIT_BROKEN_RULE
from trackforge.cli.options import (
    BoxesOption,
    BoxOption,
    JsonOption,
    LapsOption,
    RouteOption,
    SetOption,
    TableOption,
    TrackArgument,
    chosen_track,
    with_constraints,
)
from trackforge.cli.terminal import print_json, print_line
from trackforge.cli.track_json import findings_json, lap_json
from trackforge.track import checks
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.code import code_of
from trackforge.track.code.omissions import omissions, omissions_notice
from trackforge.track.findings import Finding
from trackforge.track.games import analyse
from trackforge.track.parts_list import parts_lines, parts_list
from trackforge.track.route_problems import other_routes_errors
from trackforge.track.summary import legality_text_for, measurements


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
    from trackforge.drawing.checks import board_findings
    from trackforge.drawing.extent import board_size

    analysis = analyse(
        with_constraints(chosen_track(track, route, laps), box, boxes, set_file, table)
    )
    findings = board_findings(analysis)
    if as_json:
        print_json(
            _report(analysis, findings) | ({"parts": _parts_json(analysis)} if parts else {})
        )
    else:
        print_line(f"{analysis.track.name or track}: {legality_text_for(findings)}")
        print_line(" · ".join(measurements(analysis, board_size(analysis))))
        print_line(code_of(analysis.lap))
        if notice := omissions_notice(analysis):
            print_line(notice)
        for finding in findings:
            kind = _("error") if finding.is_error else _("warning")
            print_line(f"{kind} [{finding.code}] {finding.message}")
        for line in (
            *other_routes_errors(analysis.track),
            *(parts_lines(analysis.track) if parts else ()),
        ):
            print_line(line)
    return EXIT_BROKEN_RULE if checks.errors(analysis) else 0


def _parts_json(analysis: TrackAnalysis) -> list[dict[str, Any]]:
    return [
        {"segment": part.segment, "piece": part.piece and part.piece.sides, "up": part.side}
        for part in parts_list(analysis.track)
    ]


def _report(analysis: TrackAnalysis, findings: Sequence[Finding]) -> dict[str, Any]:
    return {
        "valid": not checks.errors(analysis),
        "name": analysis.track.name,
        "rules": analysis.track.game,
        "code": code_of(analysis.lap),
        "code_omits": omissions(analysis),
        "segments": len(analysis.track.segments),
        "size_mm": [round(length, 2) for length in analysis.true_size_mm],
        **lap_json(analysis),
        "findings": findings_json(findings),
    }
