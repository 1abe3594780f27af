"""The quick fixes that every game shares. A game's own are in its folder's `quick_fixes`."""

from collections.abc import Iterator
from functools import partial

from trackforge.base.i18n import _
from trackforge.geometry.outline import Outline
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.edits import junctions, laying
from trackforge.track.faces import Role
from trackforge.track.findings import Finding, QuickFix, QuickFixFinder
from trackforge.track.games import game_of
from trackforge.track.marks import RoadId
from trackforge.track.segment import Segment, SegmentKind


def quick_fix_for(analysis: TrackAnalysis, finding: Finding) -> QuickFix | None:
    """Return the one edit that removes a finding, or None if no edit is the obvious one."""
    find = _SHARED.get(finding.code) or game_of(analysis.track).quick_fixes.get(finding.code)
    return next(find(analysis, finding), None) if find else None


def _overlap(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    track = analysis.track
    lowest: dict[Outline, Segment] = {}
    for upper in (track.by_id[at] for at in finding.segments):
        lower = lowest.setdefault(upper.ground, upper)
        if lower is not upper and lower.kind is upper.kind is SegmentKind.SINGLE:
            merge = partial(junctions.merge, track, lower.id, upper.id)
            if junctions.could_bridge(track, *lower.roads, *upper.roads):
                yield QuickFix(_("Make it a bridge"), partial(merge, Role.OVER), joins_roads=True)
            elif junctions.could_fork(*lower.roads, *upper.roads):
                yield QuickFix(_("Make it a fork"), merge, joins_roads=True)
            else:
                yield QuickFix(
                    _("Delete the one on top"), partial(laying.delete, track, [upper.id])
                )


def _stray(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    yield QuickFix(_("Delete"), partial(laying.delete, analysis.track, finding.segments))


def _level_crossing(analysis: TrackAnalysis, finding: Finding) -> Iterator[QuickFix]:
    if analysis.track.segment_set.has(Role.OVER):
        road = RoadId(finding.segments[0], 0)
        yield QuickFix(
            _("Make it a bridge"), partial(junctions.set_road_role, analysis.track, road, Role.OVER)
        )


_SHARED: dict[str, QuickFixFinder] = {
    "overlap": _overlap,
    "stray-segment": _stray,
    "level-crossing": _level_crossing,
}
