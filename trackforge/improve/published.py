"""The results of a search and of a ranking as JSON, with keys that people script against."""

from trackforge.base.schema import plain
from trackforge.improve.results import Improvements, ProvenChange
from trackforge.improve.sponsor import RankedRoute, RouteRanking
from trackforge.playtest.game import JsonObject
from trackforge.playtest.judging.verdict import Verdict
from trackforge.playtest.tally import Measure
from trackforge.track.code import code_of
from trackforge.track.games import analyse
from trackforge.track.summary import lap_length


def improvements_document(found: Improvements) -> JsonObject:
    together = found.recommended.suggestions if found.recommended else ()
    return {
        "suggestions": [
            {"text": each.text, "kind": each.kind, "recommended": each in together, **_change(each)}
            for each in found.suggestions
        ],
        "recommended": found.recommended and _change(found.recommended),
        "warnings": list(map(_warning, found.warnings)),
        "summary": found.summary,
        "aim": found.options.aim,
        "scope": found.options.scope,
        "seed": found.options.seed,
        "candidates": found.candidates,
        "races": found.races,
    }


def ranking_document(ranking: RouteRanking) -> JsonObject:
    return {"routes": list(map(_route, ranking.routes)), "complete": ranking.complete}


def _change(change: ProvenChange) -> JsonObject:
    return {
        "score_before": change.score_before,
        "score_after": change.score_after,
        "cures": [key._asdict() for key in change.cures],
        "eases": [key._asdict() for key in change.eases],
        "figures": [
            {"label": f.label, "unit": f.unit, "before": f.before.mean, "after": f.after.mean}
            for f in change.figures
        ],
        "segments": change.segments,
        "code": code_of(analyse(change.track).lap),
    }


def _route(route: RankedRoute) -> JsonObject:
    lap = analyse(route.track).lap
    return {
        "code": code_of(lap),
        "name": route.name,
        "start": route.start,
        "fields": lap_length(lap),
        "terms": plain(route.track.route.terms),
        "score": route.score,
        "margin": route.margin,
        "minutes": route.report.measures[Measure.MINUTES].mean,
        "races": route.report.races,
        "warnings": list(map(_warning, route.warnings)),
    }


def _warning(verdict: Verdict) -> JsonObject:
    return {"code": verdict.code, "corner": verdict.corner, "text": verdict.text}
