"""The ranking of a board's legal routes and start lines by how they race."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.improve.design import Design
from trackforge.improve.diagnosis import spread
from trackforge.improve.games import GAME_IMPROVERS, design_of
from trackforge.improve.guards import require_searchable
from trackforge.improve.options import ImproveOptions, Scope
from trackforge.improve.proposing import laps_for
from trackforge.improve.racing import BLOCKS, Racer, Trial, blocks_of, measured
from trackforge.improve.route_edits import with_route_chosen
from trackforge.playtest.batch import MAX_RACES
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import Metric
from trackforge.playtest.report import Report
from trackforge.playtest.score import score
from trackforge.playtest.tally import Measure
from trackforge.playtest.verdicts import verdicts
from trackforge.track.checks import errors
from trackforge.track.games import analyse, game_of
from trackforge.track.model import Track
from trackforge.track.summary import lap_length, lap_length_text
from trackforge.track.ways_round import WayRound, ways_round

MAX_RANKED = 16

_MAX_OTHER_LINES = 3
_TOTAL_DISTANCE = 7_000_000
"""All cars together drive so far over all the routes."""
_MAX_RACES_EACH = 1000


class RankedRoute(NamedTuple):
    """One way round from one start line, with terms that suit it and the races run on it."""

    track: Track
    """It has this route chosen. The route is added unless it was saved with this line and terms."""
    name: str | None
    """This is the name of the saved route that takes the same roads, if there is one."""
    start: str
    """This says in a sentence how the start line moves. It is empty if the line stays."""
    score: float
    margin: float
    """The score is within so many points of the truth, 95 times in 100."""
    warnings: tuple[Verdict, ...]
    report: Report


class RouteRanking(NamedTuple):
    """A board's routes, with the fewest warnings and then the highest score first."""

    routes: tuple[RankedRoute, ...]
    complete: bool
    """It is false if the board has more legal ways round than were raced."""


class _Entrant(NamedTuple):
    design: Design
    name: str | None
    start: str


def rank_routes(
    track: Track,
    options: ImproveOptions = ImproveOptions(),  # noqa: B008 - frozen
    processes: int | None = None,
    progress: Progress = ignore_progress,
) -> RouteRanking:
    """Race the legal ways round from a few start lines each. The scope of the options is ignored.

    Each gets the laps that come nearest to the minutes of the options, or else to the distance of
    the chosen route. Raise `RuleError` if no way round is legal.
    """
    racer, found = Racer(options.seed, processes), ways_round(track, subprogress(progress, 0, 0.05))
    saved = [way for way in found.ways if way.saved is not None]
    unsaved = [way for way in found.ways if way.saved is None]
    legal: list[list[_Entrant]] = []
    refusals: list[InputError] = []
    for way in saved + spread(unsaved, len(unsaved)):
        progress(1, 20)
        try:
            legal += filter(None, [list(_entrants(track, way, options))])
        except InputError as refusal:
            refusals.append(refusal)
        if len(legal) > MAX_RANKED:
            break
    if not legal:
        raise refusals[0] if refusals else RuleError(_("No way round this board is legal."))
    # Every way is raced from one line before any is raced from a second.
    entrants = list(islice(filter(None, chain(*zip_longest(*legal))), MAX_RANKED))
    designs = [entrant.design for entrant in entrants]
    affordable = _TOTAL_DISTANCE / sum(design.cars * design.distance for design in designs)
    races = max(round(options.effort * min(affordable, _MAX_RACES_EACH)), BLOCKS)
    trials = racer.race(designs, blocks_of(MAX_RACES, races), subprogress(progress, 0.05, 1))
    routes = sorted(map(_ranked, entrants, trials), key=lambda r: (len(r.warnings), -r.score))
    return RouteRanking(tuple(routes), found.complete and not refusals and len(legal) <= MAX_RANKED)


def describe_route(route: RankedRoute) -> tuple[str, str]:
    """Return two lines: its name, score and playing time, then its length and terms."""
    track, minutes = route.track, route.report.measures[Measure.MINUTES].mean
    heading = _("{name}: score {score:.0f} ± {margin:.0f}, about {minutes:.0f} minutes").format(
        name=route.name or _("A new route"), score=route.score, margin=route.margin, minutes=minutes
    )
    terms = GAME_IMPROVERS[track.game].terms_texts(track.route.terms)
    details = lap_length_text(analyse(track)), *game_of(track).lap_texts(analyse(track)), *terms
    return heading, " · ".join(details)


def _entrants(board: Track, way: WayRound, options: ImproveOptions) -> Iterator[_Entrant]:
    """Yield the way from its own start line, and from a few others, wherever it is legal."""
    game, lap = GAME_IMPROVERS[board.game], way.analysis.lap
    moves = [move for move in game.start_moves(lap) if move.scope is Scope.PRINTED]
    name = None if way.saved is None else board.route_title(way.saved)
    terms_from = analyse(board).lap if way.saved is None else lap
    for move in None, *spread(moves, _MAX_OTHER_LINES):
        track = move.apply(lap.track) if move else lap.track
        if track is None or errors(analyse(track)):
            continue
        design = design_of(track, options.cars)
        laps = laps_for(design, _wanted_distance(board, design, options), design.lap_length)
        terms = game.suited_terms(terms_from, laps, design.lap_length)
        chosen = with_route_chosen(board, replace(track.route, terms=terms))
        suited = design_of(chosen, options.cars)
        require_searchable(suited)
        yield _Entrant(
            suited, name, move.describe(replace(design, track=lap.track)) if move else ""
        )


def _wanted_distance(board: Track, design: Design, options: ImproveOptions) -> float:
    if options.minutes:
        return design.distance * options.minutes / norms_for(design.setup)[Metric.MINUTES].typical
    return board.route.terms.laps * lap_length(analyse(board).lap)


def _ranked(entrant: _Entrant, trial: Trial) -> RankedRoute:
    points = measured(lambda each: score(each.report), trial)
    warnings = tuple(v for v in verdicts(trial.report) if v.tone is Tone.WARNING)
    return RankedRoute(
        entrant.design.track,
        entrant.name,
        entrant.start,
        points.value,
        points.margin(0.025),
        warnings,
        trial.report,
    )
