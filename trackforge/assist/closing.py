"""The search for ways to close an open circuit: the shortest, or the nearest to a line."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from trackforge.assist.constraints import PieceSupply
from trackforge.assist.nearness import NearnessRanking
from trackforge.assist.search import ChainSearch, max_search_length
from trackforge.assist.tiles import TURNS, Ints
from trackforge.base.errors import RuleError
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, ignore_progress
from trackforge.geometry.point import EDGE_MM, XY
from trackforge.geometry.pose import Pose
from trackforge.track.anchors import fill_corner_gaps
from trackforge.track.checks import constraints, layout
from trackforge.track.edits.laying import delete, last_laid, matching_road
from trackforge.track.findings import Finding
from trackforge.track.games import analyse
from trackforge.track.model import MAX_SEGMENTS, Track
from trackforge.track.segment import Segment

DEFAULT_MAX_LENGTH = 12
DEFAULT_COMPLETIONS = 20
MAX_COMPLETIONS = 1000


class Gap(NamedTuple):
    """Two open ends of a track, as the poses that drive off them."""

    track: Track
    head: Pose
    tail: Pose


class Completion(NamedTuple):
    """A track whose gap has been closed, with the segments that were added."""

    track: Track
    added: tuple[int, ...]
    """The new segments' ids."""


def gap_in(track: Track, head: Pose | None = None) -> Gap:
    """Return the gap between the route's ends, or from any other open end to the nearest."""
    analysis = analyse(track)
    lap, ends = analysis.lap, analysis.network.open_ends
    if lap.legs and not lap.closed:
        ahead, behind = track.exit(lap.legs[-1]), track.entry(lap.legs[0]).about_face()
        if ahead in ends and behind in ends and head in (None, ahead, behind):
            return Gap(track, behind, ahead) if head == behind else Gap(track, ahead, behind)
    if head in ends and len(ends) > 1:
        assert head is not None
        *_legs, first = analysis.network.follow(ends[head].reversed())
        # Joining a stretch to its own beginning would make a second circuit, so that comes last.
        others = (end for end in ends if end != head)
        tail = min(others, key=lambda end: (end == track.exit(first), _distance(head, end)))
        return Gap(track, head, tail)
    if lap.closed:
        raise RuleError(_("The circuit is already closed."))
    raise RuleError(_("The route does not have two open ends to join."))


def completions(
    gap: Gap,
    most: int = DEFAULT_MAX_LENGTH,
    ways: int = DEFAULT_COMPLETIONS,
    progress: Progress = ignore_progress,
    *,
    near: Sequence[XY] = (),
) -> list[Completion]:
    """Return ways to close a gap: the shortest first, and of equal ones the smoothest.

    Given a line, such as the old road or an outline, those that stay nearest to it come first.
    """
    require_between(_("The number of ways"), ways, 1, MAX_COMPLETIONS)
    search = ChainSearch(*gap, most, progress)
    if blocking_finding(gap.track):
        return []
    lengths = range(1, min(search.most, MAX_SEGMENTS - len(gap.track.segments)) + 1)
    if len(near):
        nearest = NearnessRanking(gap.track, gap.head, near).nearest(search, lengths, ways)
        return [_completed(gap, search, chain) for chain in nearest]
    found: list[list[int]] = []
    for length in lengths:
        found += _smoothest(search, length, ways - len(found))
        if len(found) == ways:
            break
    return [_completed(gap, search, chain) for chain in found]


def max_useful_length(gap: Gap) -> int:
    """Return the most segments that it is possible, and any use, to search for."""
    if blocking_finding(gap.track):
        return 0
    supply = PieceSupply(gap.track)
    left = supply.pieces_left
    return max_search_length(supply) if left is None else min(left, max_search_length(supply))


def blocking_finding(track: Track) -> Finding | None:
    """Return a fault that no added segment can mend."""
    analysis = analyse(track)
    return next(
        (
            f
            for rule in (layout.overlaps, constraints.box, constraints.table)
            for f in rule(analysis)
        ),
        None,
    )


def shorten_until_closable(
    gap: Gap, most: int = DEFAULT_MAX_LENGTH, progress: Progress = ignore_progress
) -> Gap | None:
    """Return the gap after taking back the fewest segments from its head that let it be closed."""
    for taken, shorter in enumerate(_shortened(gap)):

        def report(_done: int = 0, _total: int = 0, taken: int = taken) -> None:
            progress(taken, len(gap.track.segments))

        report()
        in_reach = _distance(shorter.head, gap.tail) <= most * EDGE_MM + 1
        if in_reach and completions(shorter, most, 1, report):
            return shorter
    return None


def explain_failure(gap: Gap, most: int, shorter: Gap | None) -> str:
    """Say why a gap has no completion, given what `shorten_until_closable` made of it."""
    if fault := blocking_finding(gap.track):
        reason = fault.message
    elif gap.track.boxes or gap.track.table_mm:
        reason = ngettext(
            "No way of up to {count} segment closes it within the box and the table.",
            "No way of up to {count} segments closes it within the box and the table.",
            most,
        ).format(count=most)
    else:
        reason = ngettext(
            "No way of up to {count} segment closes it.",
            "No way of up to {count} segments closes it.",
            most,
        ).format(count=most)
    if shorter is None:
        return " ".join([reason, _("Taking segments back from this end does not help.")])
    count = len(gap.track.segments) - len(shorter.track.segments)
    advice = ngettext(
        "Take back {count} segment and it can be closed.",
        "Take back {count} segments and it can be closed.",
        count,
    )
    return " ".join([reason, advice.format(count=count)])


def _shortened(gap: Gap) -> Iterator[Gap]:
    """Yield the gap after each Backspace, as far as the start, a lock or the other end."""
    track, head, tail = gap
    while True:
        leg = last_laid(track, head)
        if leg.segment in track.locked or any(s.segment == leg.segment for s in track.starts):
            return
        track, head = delete(track, [leg.segment]), track.entry(leg)
        if not {head, tail} <= analyse(track).network.open_ends.keys():
            return
        yield Gap(track, head, tail)


def _smoothest(search: ChainSearch, length: int, count: int) -> list[list[int]]:
    best: Ints = np.empty((0, length), np.int8)
    for batch in search.chains(length):
        fitting = list(islice(filter(search.fits_table, _by_smoothness(batch)), count))
        best = _by_smoothness(np.vstack([best, *fitting]))[:count]
    return [chain.tolist() for chain in best]


def _by_smoothness(chains: Ints) -> Ints:
    """Sort the chains, with the fewest bends and changes of direction first."""
    hands = np.sign(TURNS[chains])
    roughness = abs(np.diff(hands, axis=1)).sum(axis=1) + abs(hands).sum(axis=1)
    return np.take(chains, np.argsort(roughness, kind="stable"), axis=0)


def _completed(gap: Gap, search: ChainSearch, chain: Sequence[int]) -> Completion:
    track, pose = gap.track, gap.head
    segments = []
    for number, way in enumerate(search.supply.ways(chain), track.next_id):
        road, forward = matching_road(track, way, pose, search.behind)
        segments.append(Segment(number, (road,)))
        pose = road.entrances[forward].about_face()
    return Completion(
        fill_corner_gaps(track.with_segments(segments)), tuple(s.id for s in segments)
    )


def _distance(one: Pose, other: Pose) -> float:
    return math.dist(one.point.mm, other.point.mm)
