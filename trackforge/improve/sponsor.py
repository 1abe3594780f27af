"""The ranking of a board's legal routes and start lines by how they race."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, islice, zip_longest
from math import hypot
from typing import NamedTuple

from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.improve.design import Design
from trackforge.improve.diagnosis import spread
from trackforge.improve.games import GAME_IMPROVERS, design_of
from trackforge.improve.guards import require_searchable
from trackforge.improve.legal_ways import legal_starts
from trackforge.improve.options import ImproveOptions
from trackforge.improve.proposing import laps_for
from trackforge.improve.racing import BLOCKS, Racer, Trial, blocks_of, measured
from trackforge.improve.route_edits import distinct_name, with_route_chosen
from trackforge.improve.summary import races_text
from trackforge.playtest.batch import MAX_RACES
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import Metric
from trackforge.playtest.report import Report
from trackforge.playtest.score import score
from trackforge.playtest.tally import Measure
from trackforge.playtest.verdicts import verdicts
from trackforge.track.games import analyse, game_of
from trackforge.track.marks import Leg, route_name
from trackforge.track.model import Track
from trackforge.track.summary import lap_length, lap_length_text
from trackforge.track.ways_round import WayRound, every_way

MAX_RANKED = 16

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

    @property
    def title(self) -> str:
        """The name that the route has once it is chosen. No other in the ranking has it."""
        return self.track.route_title(self.track.chosen)

    @property
    def minutes(self) -> float:
        return self.report.measures[Measure.MINUTES].mean

    @property
    def details(self) -> tuple[str, ...]:
        """The lap's length and corners."""
        analysis = analyse(self.track)
        return lap_length_text(analysis), *game_of(self.track).lap_texts(analysis)

    @property
    def terms(self) -> list[str]:
        return GAME_IMPROVERS[self.track.game].terms_texts(self.track.route.terms)

    def is_driven_on(self, board: Track) -> bool:
        """Tell whether a board's chosen route takes the same roads from the same line."""
        ours, theirs = ((t.route.lines, analyse(t).lap.legs) for t in (self.track, board))
        return ours == theirs


class RouteRanking(NamedTuple):
    """A board's routes, with the fewest warnings and then the highest score first."""

    routes: tuple[RankedRoute, ...]
    complete: bool
    """It is false if the board has more legal ways round than were raced."""

    @property
    def note(self) -> str:
        """Sentences on the races behind the ranking, and on how to read it."""
        report = self.routes[0].report
        sentences = [
            races_text(report.races, report.cars),
            _(
                "The fewest warnings come first, then the highest score. "
                "Those that are level with the best may trail it by luck alone."
            ),
        ]
        if not self.complete:
            sentences.append(_("This board has more legal ways round than were raced."))
        return " ".join(sentences)

    def is_level_with_best(self, route: RankedRoute) -> bool:
        """Tell whether only luck may have put a route below the first."""
        best = self.routes[0]
        is_near = best.score - route.score <= hypot(best.margin, route.margin)
        return route is not best and is_near and len(route.warnings) == len(best.warnings)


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
    racer, found = Racer(options.seed, processes), every_way(track, subprogress(progress, 0, 0.05))
    saved = [way for way in found.ways if way.saved is not None]
    saved.sort(key=lambda way: way.saved != track.chosen)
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
    entrants = _named(track, islice(filter(None, chain(*zip_longest(*legal))), MAX_RANKED))
    designs = [entrant.design for entrant in entrants]
    affordable = _TOTAL_DISTANCE / sum(design.cars * design.distance for design in designs)
    races = max(round(options.effort * min(affordable, _MAX_RACES_EACH)), BLOCKS)
    trials = racer.race(designs, blocks_of(MAX_RACES, races), subprogress(progress, 0.05, 1))
    routes = sorted(map(_ranked, entrants, trials), key=lambda r: (len(r.warnings), -r.score))
    return RouteRanking(tuple(routes), found.complete and not refusals and len(legal) <= MAX_RANKED)


def _entrants(board: Track, way: WayRound, options: ImproveOptions) -> Iterator[_Entrant]:
    """Yield the way from each of its legal starts, with terms that suit it."""
    game, lap = GAME_IMPROVERS[board.game], way.analysis.lap
    name = None if way.saved is None else board.route_title(way.saved)
    terms_from = analyse(board).lap if way.saved is None else lap
    for track, move in legal_starts(way):
        design = design_of(track, options.cars)
        laps = laps_for(design, _wanted_distance(board, design, options), design.lap_length)
        terms = game.suited_terms(terms_from, laps, design.lap_length)
        chosen = with_route_chosen(board, replace(track.route, terms=terms))
        suited = design_of(chosen, options.cars)
        require_searchable(suited)
        if way.saved is None and lap.track.route.lines != board.route.lines:
            start = _("The start line moves.")  # The present one does not lie on this way.
        else:
            start = move.describe(replace(design, track=lap.track)) if move else ""
        yield _Entrant(suited, name, start)


def _named(board: Track, entrants: Iterable[_Entrant]) -> list[_Entrant]:
    """Name each new route after its roads: “Outer Ring B”, or “Route 3” and “Route 3 B”."""
    taken = {board.route_title(index) for index in range(len(board.routes))}
    free = (name for name in map(route_name, count(len(board.routes) + 1)) if name not in taken)
    stems: dict[frozenset[Leg], str] = {}
    named = []
    for entrant in entrants:
        design, roads = entrant.design, frozenset(entrant.design.lap.legs)
        if design.track.chosen >= len(board.routes):
            stems[roads] = entrant.name or stems.get(roads) or next(free)
            taken.add(name := distinct_name(stems[roads], taken))
            track = design.track.with_route(replace(design.track.route, name=name))
            design = replace(design, track=track)
        named.append(entrant._replace(design=design))
    return named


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
