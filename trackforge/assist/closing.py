"""Ways to close an open circuit, shortest first."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from trackforge.assist.means import Supply
from trackforge.assist.search import Search, longest_search
from trackforge.assist.tiles import TURNS, Ints
from trackforge.base.errors import RuleError
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, unwatched
from trackforge.geometry.point import EDGE_MM
from trackforge.geometry.pose import Pose
from trackforge.track.checks import Finding, layout, means
from trackforge.track.edits.anchors import heal_corners
from trackforge.track.edits.laying import delete, last_laid, matching_road
from trackforge.track.model import MOST_SEGMENTS, Track
from trackforge.track.segment import Segment
from trackforge.track.survey import survey

USUAL_MOST = 12
USUAL_WAYS = 20
MOST_WAYS = 1000


class Gap(NamedTuple):
    """Two open ends of a track, as the poses that drive off them."""

    track: Track
    head: Pose
    tail: Pose


class Completion(NamedTuple):
    track: Track
    added: tuple[int, ...]
    """The new segments' ids."""


def gap_in(track: Track, head: Pose | None = None) -> Gap:
    """Between the route's two ends or, from any other open end, to the nearest."""
    seen = survey(track)
    lap, ends = seen.lap, seen.network.open_ends
    if lap.legs and not lap.closed:
        ahead, behind = track.exit(lap.legs[-1]), track.entry(lap.legs[0]).about_face()
        if ahead in ends and behind in ends and head in (None, ahead, behind):
            return Gap(track, behind, ahead) if head == behind else Gap(track, ahead, behind)
    if head in ends and len(ends) > 1:
        assert head is not None
        *_legs, first = seen.network.follow(ends[head].reversed())
        # Joining a stretch to its own beginning would make a second circuit, so that comes last.
        others = (end for end in ends if end != head)
        tail = min(others, key=lambda end: (end == track.exit(first), _distance(head, end)))
        return Gap(track, head, tail)
    if lap.closed:
        raise RuleError(_("The circuit is already closed."))
    raise RuleError(_("The route does not have two open ends to join."))


def completions(
    gap: Gap, most: int = USUAL_MOST, ways: int = USUAL_WAYS, progress: Progress = unwatched
) -> list[Completion]:
    """Of those that are equally long, the ones that flow best come first."""
    require_between(_("The number of ways"), ways, 1, MOST_WAYS)
    search = Search(*gap, most, progress)
    if hindrance(gap.track):
        return []
    found: list[list[int]] = []
    for length in range(1, min(search.most, MOST_SEGMENTS - len(gap.track.segments)) + 1):
        found += _smoothest(search, length, ways - len(found))
        if len(found) == ways:
            break
    return [_completed(gap, search, chain) for chain in found]


def furthest(gap: Gap) -> int:
    """The most segments that it is possible, and any use, to search for."""
    if hindrance(gap.track):
        return 0
    supply = Supply(gap.track)
    left = supply.pieces_left
    return longest_search(supply) if left is None else min(left, longest_search(supply))


def hindrance(track: Track) -> Finding | None:
    """A fault that no added segment can mend."""
    seen = survey(track)
    return next((f for rule in (layout.overlaps, means.box, means.table) for f in rule(seen)), None)


def step_back(gap: Gap, most: int = USUAL_MOST, progress: Progress = unwatched) -> Gap | None:
    """The gap after taking back the fewest segments from its head that let it be closed."""
    for taken, shorter in enumerate(_retreat(gap)):

        def report(_done: int = 0, _total: int = 0, taken: int = taken) -> None:
            progress(taken, len(gap.track.segments))

        report()
        in_reach = _distance(shorter.head, gap.tail) <= most * EDGE_MM + 1
        if in_reach and completions(shorter, most, 1, report):
            return shorter
    return None


def why_not(gap: Gap, most: int, shorter: Gap | None) -> str:
    """For a gap with no completion, given what `step_back` made of it."""
    if fault := hindrance(gap.track):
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


def _retreat(gap: Gap) -> Iterator[Gap]:
    """As Backspace would go, as far as the start or the other end."""
    track, head, tail = gap
    while True:
        leg = last_laid(track, head)
        if any(start.segment == leg.segment for start in track.starts):
            return
        track, head = delete(track, [leg.segment]), track.entry(leg)
        if not {head, tail} <= survey(track).network.open_ends.keys():
            return
        yield Gap(track, head, tail)


def _smoothest(search: Search, length: int, count: int) -> list[list[int]]:
    best: Ints = np.empty((0, length), np.int8)
    for batch in search.chains(length):
        fitting = list(islice(filter(search.fits_table, _by_flow(batch)), count))
        best = _by_flow(np.vstack([best, *fitting]))[:count]
    return [chain.tolist() for chain in best]


def _by_flow(chains: Ints) -> Ints:
    """The fewest bends and changes of hand first."""
    hands = np.sign(TURNS[chains])
    fuss = abs(np.diff(hands, axis=1)).sum(axis=1) + abs(hands).sum(axis=1)
    return np.take(chains, np.argsort(fuss, kind="stable"), axis=0)


def _completed(gap: Gap, search: Search, chain: Sequence[int]) -> Completion:
    track, pose = gap.track, gap.head
    segments = []
    for number, way in enumerate(search.supply.ways(chain), track.next_id):
        road, forward = matching_road(track, way, pose, search.behind)
        segments.append(Segment(number, (road,)))
        pose = road.doors[forward].about_face()
    return Completion(heal_corners(track.with_segments(segments)), tuple(s.id for s in segments))


def _distance(one: Pose, other: Pose) -> float:
    return math.dist(one.point.mm, other.point.mm)
