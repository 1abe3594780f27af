"""The command `routes`."""

from typing import Any

from trackforge.base.i18n import _
from trackforge.cli import EXIT_BROKEN_RULE
from trackforge.cli.options import JsonOption, RouteOption, TrackArgument, chosen_track
from trackforge.cli.terminal import print_json, print_line, progress_bar
from trackforge.cli.track_json import findings_json, lap_json
from trackforge.track.code import code_of
from trackforge.track.model import Track
from trackforge.track.summary import lap_length
from trackforge.track.ways_round import WayRound, describe_result, describe_way, ways_round


def routes(track: TrackArgument, route: RouteOption = None, as_json: JsonOption = False) -> int:
    board = chosen_track(track, route)
    with progress_bar(_("Trying every way round")) as progress:
        found = ways_round(board, progress)
    if as_json:
        print_json(
            {"routes": [_json(board, way) for way in found.ways], "complete": found.complete}
        )
    else:
        for way in found.ways:
            print_line(f"-  {' · '.join(describe_way(way))}")
            print_line(f"   {code_of(way.analysis.lap)}")
            for finding in way.findings:
                print_line(f"   [{finding.code}] {finding.message}")
        print_line(describe_result(found))
    return 0 if found.ways else EXIT_BROKEN_RULE


def _json(board: Track, way: WayRound) -> dict[str, Any]:
    lap, saved = way.analysis.lap, way.saved
    return {
        "code": code_of(lap),
        "name": None if saved is None else board.route_title(saved),
        "fields": lap_length(lap),
        **lap_json(way.analysis),
        "valid": way.valid,
        "findings": findings_json(way.findings),
    }
