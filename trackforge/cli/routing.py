"""The command `routes`."""

from typing import Any

from trackforge.base.i18n import _
from trackforge.cli import BREAKS_A_RULE
from trackforge.cli.checking import findings_json, lap_json
from trackforge.cli.common import (
    JsonOption,
    RouteOption,
    TrackArgument,
    chosen_track,
    progress_bar,
    say,
    say_json,
)
from trackforge.track.code import code_of
from trackforge.track.courses import cells_per_lane
from trackforge.track.model import Track
from trackforge.track.ways_round import WayRound, describe, outcome, ways_round


def routes(track: TrackArgument, route: RouteOption = None, as_json: JsonOption = False) -> int:
    board = chosen_track(track, route)
    with progress_bar(_("Trying every way round")) as progress:
        found = ways_round(board, progress)
    if as_json:
        say_json({"routes": [_json(board, way) for way in found.ways], "complete": found.complete})
    else:
        for way in found.ways:
            say(f"-  {' · '.join(describe(way))}")
            say(f"   {code_of(way.survey.lap)}")
            for finding in way.findings:
                say(f"   [{finding.code}] {finding.message}")
        say(outcome(found))
    return 0 if found.ways else BREAKS_A_RULE


def _json(board: Track, way: WayRound) -> dict[str, Any]:
    lap, saved = way.survey.lap, way.saved
    return {
        "code": code_of(lap),
        "name": None if saved is None else board.route_title(saved),
        "fields": len(lap.fields) if board.game.has_marks else cells_per_lane(lap)[1],
        **lap_json(way.survey),
        "valid": way.valid,
        "findings": findings_json(way.findings),
    }
