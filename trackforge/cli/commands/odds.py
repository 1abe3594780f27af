"""The command `odds`."""

from trackforge.base.i18n import _
from trackforge.cli.options import JsonOption, RouteOption, TrackArgument, chosen_track
from trackforge.cli.terminal import print_json, print_line, print_table, progress_bar
from trackforge.track.checks import require_valid
from trackforge.track.courses import course_of
from trackforge.track.games import analyse


def odds(track: TrackArgument, route: RouteOption = None, as_json: JsonOption = False) -> None:
    from trackforge.playtest.odds import odds_of

    analysis = analyse(chosen_track(track, route))
    require_valid(analysis)
    with progress_bar(_("Solving")) as progress:
        solved = odds_of(course_of(analysis.lap), analysis.track.house_rules, progress)
    if as_json:
        print_json(solved.document())
        return
    for paragraph in solved.paragraphs():
        if isinstance(paragraph, str):
            print_line(paragraph)
        else:
            print_table(paragraph)
