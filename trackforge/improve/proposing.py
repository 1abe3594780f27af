"""The choice of the edits that are worth racing, from a playtest and the exact odds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from trackforge.base.progress import Progress
from trackforge.improve.concerns import WarningKey
from trackforge.improve.design import Design
from trackforge.improve.diagnosis import Diagnosis, HardCorner, Need, Proposal, spread
from trackforge.improve.edit import Edit
from trackforge.improve.games import GAME_IMPROVERS
from trackforge.improve.guards import edited, keeps_challenge
from trackforge.improve.judge import COMFORTABLE, Judge
from trackforge.improve.legal_ways import legal_starts
from trackforge.improve.options import Aim, ImproveOptions
from trackforge.improve.racing import Trial
from trackforge.improve.route_edits import ChooseRoute, ReverseDirection, SetTerms
from trackforge.improve.shape_edits import reshape_proposals
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.metrics import Metric
from trackforge.playtest.tally import Measure
from trackforge.track.checks import check
from trackforge.track.edits.moving import reverse
from trackforge.track.edits.routing import has_choices
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.summary import lap_length
from trackforge.track.ways_round import WayRound, every_way, ways_round

NEAR_ENOUGH = 0.05
"""A race within this share of the wanted minutes is as long as was asked."""

_NEED_OF_WARNING = {
    "ruinous-corner": Need.SAFETY,
    "many-offs": Need.SAFETY,
    "jam": Need.FLOW,
    "pile-ups": Need.FLOW,
    "penalties": Need.FINISHERS,
    "few-finishers": Need.FINISHERS,
    "favoured-place": Need.FAIRNESS,
    "hopeless-place": Need.FAIRNESS,
    "procession": Need.ACTION,
    "long-race": Need.SHORTER,
}
_NEED_OF_AIM = {
    Aim.FAIRER: Need.FAIRNESS,
    Aim.CLOSER: Need.ACTION,
    Aim.OVERTAKING: Need.ACTION,
    Aim.FEWER_WRECKS: Need.SAFETY | Need.FLOW,
}
_ALWAYS_WELCOME = Need.SAFETY | Need.FINISHERS | Need.FAIRNESS | Need.ACTION
_WELCOME_WEIGHT = 0.35
"""Needs that no warning names weigh so much, beside 1 for those that one does."""
_MAX_CORNERS = 3
_MAX_STARTS = 10
_MAX_ROUTES = 6
_MAX_TRIES = 3
"""For each candidate that is wanted, so many proposals may be built and found not to fit."""


class Candidate(NamedTuple):
    """An edit with the design that it makes."""

    edit: Edit
    design: Design


def diagnose(first: Trial, judge: Judge, options: ImproveOptions) -> Diagnosis:
    design, concerns = first.design, judge.concerns(first)
    tolls = {c: concerns[WarningKey("ruinous-corner", c.number)] for c in design.corners}
    worst = sorted(tolls, key=lambda corner: -tolls[corner].figure.mean)[:_MAX_CORNERS]
    # Only when there are too many accidents in all may a corner of a usual toll be eased.
    too_many = options.aim is Aim.FEWER_WRECKS or any(
        key.code in ("many-offs", "few-finishers") for key in judge.watched
    )
    hard = [
        HardCorner(c, norm.comfortable / figure.mean, figure.mean / tolls[worst[0]].figure.mean)
        for c in worst
        for figure, norm, *_rest in [tolls[c]]
        if figure.mean > norm.typical / (2 if too_many else 1) and not judge.rule_verdicts
    ]
    jammed = [
        c for c in design.corners if concerns[WarningKey("jam", c.number)].excess > COMFORTABLE
    ]
    needs = _needs(first, judge, options)
    return Diagnosis(design, first.report, options, needs, tuple(hard), tuple(jammed))


def candidates_for(
    diagnosis: Diagnosis, judge: Judge, most: int, progress: Progress
) -> list[Candidate]:
    """Return the most promising edits that fit, each of which gives a different race."""
    design, scope = diagnosis.design, diagnosis.options.scope
    weighed = (
        (proposal.promise * diagnosis.weight(proposal.serves), proposal.edit)
        for proposal in _proposals(diagnosis, progress)
        if scope.includes(proposal.edit.scope)
    )
    ranked = sorted((pair for pair in weighed if pair[0]), key=lambda pair: -pair[0])
    found: list[Candidate] = []
    setups = [design.setup]
    for edit in list(dict.fromkeys(edit for _weight, edit in ranked))[: _MAX_TRIES * most]:
        progress(len(found), most)
        new = edited(design, edit)
        if new and new.setup not in setups and judge.allows(new) and keeps_challenge(design, new):
            found.append(Candidate(edit, new))
            setups.append(new.setup)
            if len(found) == most:
                break
    return found


def laps_for(design: Design, distance: float, length: int) -> int:
    """Return the legal number of laps of this length that comes nearest to a distance."""
    least, most = design.track.house_rules.lap_range
    return min(max(round(distance / length), least), most)


def _needs(first: Trial, judge: Judge, options: ImproveOptions) -> dict[Need, float]:
    if options.minutes:
        ratio = options.minutes / max(first.report.measures[Measure.MINUTES].mean, 1)
        return (
            {} if abs(ratio - 1) < NEAR_ENOUGH else {Need.LONGER if ratio > 1 else Need.SHORTER: 1}
        )
    if options.aim is not Aim.BETTER:
        return dict.fromkeys(_NEED_OF_AIM[options.aim], 1)
    pressing = (_NEED_OF_WARNING[key.code] for key in judge.watched)
    return dict.fromkeys(_ALWAYS_WELCOME, _WELCOME_WEIGHT) | dict.fromkeys(pressing, 1)


def _proposals(diagnosis: Diagnosis, progress: Progress) -> Iterator[Proposal]:
    yield from GAME_IMPROVERS[diagnosis.design.track.game].proposals(diagnosis)
    yield from _laps(diagnosis)
    yield from _starts(diagnosis.design)
    yield from _routes(diagnosis, progress)
    yield from reshape_proposals(diagnosis)


def _wanted_distance(diagnosis: Diagnosis) -> float:
    """Return the distance that lasts as long as the aim asks, or as long as is no warning."""
    minutes = max(diagnosis.report.measures[Measure.MINUTES].mean, 1)
    mark = norms_for(diagnosis.design.setup)[Metric.MINUTES].mark
    return diagnosis.design.distance * (diagnosis.options.minutes or mark) / minutes


def _laps(diagnosis: Diagnosis) -> Iterator[Proposal]:
    design, wanted = diagnosis.design, _wanted_distance(diagnosis)
    now, length = design.setup.laps, design.lap_length

    def proposal(laps: int, serves: Need, promise: float) -> Proposal:
        terms = GAME_IMPROVERS[design.track.game].suited_terms(design.lap, laps, length)
        return Proposal(SetTerms(design.track.route.terms, terms), serves, promise)

    for laps in {laps_for(design, wanted + spare * length, length) for spare in (-0.7, 0, 0.7)}:
        if laps != now:
            yield proposal(laps, Need.LONGER if laps > now else Need.SHORTER, 1)
    # A longer evening is a high price, which only an unfair grid is worth.
    has_time = (now + 1) * length <= wanted and now < design.track.house_rules.lap_range[1]
    if has_time and diagnosis.weight(Need.FAIRNESS) > _WELCOME_WEIGHT:
        yield proposal(now + 1, Need.FAIRNESS, 0.7)


def _starts(design: Design) -> Iterator[Proposal]:
    game, track = GAME_IMPROVERS[design.track.game], design.track
    lively = Need.FAIRNESS | Need.ACTION
    for rank, move in enumerate(spread(game.start_moves(design.lap), _MAX_STARTS)):
        # The start also decides how fast, and how bunched, the cars come to each corner.
        yield Proposal(move, lively, 1 - 0.05 * rank)
        yield Proposal(move, Need.SAFETY | Need.FLOW, 0.6 - 0.05 * rank)
    turned = analyse(reverse(track))
    moves = game.start_moves(turned.lap) if len(check(turned)) > len(check(analyse(track))) else []
    edit = ReverseDirection(design.lap.legs[1], *spread(moves, 1))
    yield Proposal(edit, lively | Need.SAFETY | Need.FLOW, 0.85)


def _routes(diagnosis: Diagnosis, progress: Progress) -> Iterator[Proposal]:
    design = diagnosis.design
    if not has_choices(design.track):
        return
    game = GAME_IMPROVERS[design.track.game]
    wanted = _wanted_distance(diagnosis) if diagnosis.options.minutes else design.distance
    found = []
    for way, track in _other_ways(diagnosis, lambda _done, _total: progress(0, 1)):
        lap = analyse(track).lap
        length = lap_length(lap)
        laps = laps_for(design, wanted, length)
        terms = game.suited_terms(design.lap if way.saved is None else lap, laps, length)
        name = "" if way.saved is None else design.track.route_title(way.saved)
        route = replace(track.route, name=name, terms=terms)
        found.append((abs(laps * length - wanted), ChooseRoute(route, lap.legs)))
    for rank, (_miss, edit) in enumerate(sorted(found, key=lambda pair: pair[0])[:_MAX_ROUTES]):
        yield Proposal(edit, ~Need(0), 0.9 - 0.1 * rank)


def _other_ways(diagnosis: Diagnosis, progress: Progress) -> Iterator[tuple[WayRound, Track]]:
    """Yield the other ways that are worth trying, each with a board on which it is legal."""
    board = diagnosis.design.track
    if not diagnosis.options.minutes:
        for way in ways_round(board, progress).ways:
            if way.valid and way.saved != board.chosen:
                yield way, way.analysis.track
        return
    # The roads decide how long a race takes, so each set of them is tried once, from any line.
    tried = {frozenset(diagnosis.design.lap.legs)}
    for way in every_way(board, progress).ways:
        progress(0, 0)
        roads = frozenset(way.analysis.lap.legs)
        if roads not in tried and (start := next(legal_starts(way), None)):
            tried.add(roads)
            yield way, start.track
