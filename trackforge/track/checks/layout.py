"""The checks that a track is one closed loop, flat on the table, with one start."""

import math
from collections import Counter
from collections.abc import Iterator

from trackforge.base.i18n import _, ngettext
from trackforge.geometry.outline import Outline, overlap
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding
from trackforge.track.network import connected_groups
from trackforge.track.segment import SegmentKind


def open_end(analysis: TrackAnalysis) -> Iterator[Finding]:
    track, lap = analysis.track, analysis.lap
    if lap.closed or not lap.legs:
        return
    first, last = lap.legs[0], lap.legs[-1]
    head, tail = track.exit(last), track.entry(first)
    gap = math.dist(head.point.mm, tail.point.mm) * track.scale
    angle = abs((head.degrees - tail.degrees + 180) % 360 - 180)
    if analysis.network.after(last):
        message = _(
            "The route runs into road that it has already driven, {gap:.1f} mm and {angle}° "
            "from where it should close. Choose another branch or move the start."
        )
    else:
        message = _(
            "The circuit is not closed: its ends are {gap:.1f} mm apart, at an angle of {angle}°. "
            "Add or change segments until they meet."
        )
    ends = tuple(dict.fromkeys((last.segment, first.segment)))
    yield Finding("open-end", message.format(gap=gap, angle=angle), ends, gap_mm=round(gap, 2))


def overlaps(analysis: TrackAnalysis) -> Iterator[Finding]:
    pairs = list(_overlapping_pairs(analysis))
    offenders = {segment for pair in pairs for segment in pair}
    # A whole stretch laid over another is one fault, not one for each segment.
    pairs += (pair for pair in analysis.network.joints if offenders.issuperset(pair))
    for group in connected_groups(sorted(offenders), pairs):
        message = _("Segments cover the same ground. Move, replace or delete one of them.")
        yield Finding("overlap", message, tuple(group))


def _overlapping_pairs(analysis: TrackAnalysis) -> Iterator[tuple[int, int]]:
    segments = analysis.track.segments
    # A pile in one place is tested once, or a code that coils would take quadratic time.
    lowest: dict[Outline, int] = {}
    for at, segment in enumerate(segments):
        if (beneath := lowest.setdefault(segment.ground, at)) != at:
            yield segments[beneath].id, segment.id
    if not lowest:
        return
    tested = list(lowest.values())
    ones, others = analysis.index.query(analysis.index.geometries[tested]).tolist()
    for one, other in zip(ones, others, strict=True):
        first, second = segments[tested[one]], segments[other]
        if tested[one] < other and overlap(first.ground, second.ground):
            yield first.id, second.id


def strays(analysis: TrackAnalysis) -> Iterator[Finding]:
    for group in analysis.network.groups:
        if analysis.lap.legs[0].segment not in group:
            message = ngettext(
                "{count} segment is not joined to the circuit. Join it on or delete it.",
                "{count} segments are not joined to the circuit. Join them on or delete them.",
                len(group),
            )
            yield Finding("stray-segment", message.format(count=len(group)), tuple(group))


def one_start(analysis: TrackAnalysis) -> Iterator[Finding]:
    starts = analysis.track.starts
    if not starts:
        yield Finding(
            "no-start", _("The circuit has no start. Put the start on one of its straights.")
        )
    elif len(starts) > 1:
        yield Finding(
            "several-starts",
            _("Start and finish must be one place. Keep one start and replace the others."),
            tuple(start.segment for start in starts),
        )


def level_crossings(analysis: TrackAnalysis) -> Iterator[Finding]:
    for segment, passes in Counter(leg.segment for leg in analysis.lap.legs).items():
        if passes > 1 and analysis.track.by_id[segment].kind is SegmentKind.CROSSING:
            yield Finding(
                "level-crossing",
                _("The route crosses itself on the level. Make it a bridge or go another way."),
                (segment,),
            )
