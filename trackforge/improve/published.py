"""The results of a search and of a ranking as JSON, with keys that people script against."""

from trackforge.base.schema import plain
from trackforge.improve.results import Improvements, ProvenChange, Recommendation
from trackforge.improve.sponsor import RankedRoute, RouteRanking
from trackforge.playtest.comparison import Difference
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
        "together": found.together and _combination(found, found.together),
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
        "figures": list(map(_figure, change.figures)),
        "worse": list(map(_figure, change.worse)),
        "segments": change.segments,
        "code": code_of(analyse(change.track).lap),
    }


def _combination(found: Improvements, together: Recommendation) -> JsonObject:
    numbers = [found.suggestions.index(each) + 1 for each in together.suggestions]
    return {"suggestions": numbers, **_change(together)}


def _figure(row: Difference) -> JsonObject:
    return {
        "label": row.label,
        "unit": row.unit,
        "before": row.before.mean,
        "after": row.after.mean,
    }


def _route(route: RankedRoute) -> JsonObject:
    lap = analyse(route.track).lap
    return {
        "code": code_of(lap),
        "name": route.name,
        "title": route.title,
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
