"""The editing of a track through its circuit code, which keeps what a change does not touch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.anchors import carry_marks, renumbered
from trackforge.track.code.describing import describe_corners, describe_route
from trackforge.track.code.laying import BoardBuilder, corner_of, road_of, route_of
from trackforge.track.code.model import CircuitCode, CodedCorner
from trackforge.track.code.reading import read_code
from trackforge.track.edits.artwork import BoardMotion, carried_artwork
from trackforge.track.edits.laying import delete
from trackforge.track.edits.moving import moved
from trackforge.track.games import analyse, game_of
from trackforge.track.marks import Leg, RoadId, Route
from trackforge.track.model import Track
from trackforge.track.segment import DEFAULT_LANES, Segment

_MAX_EXACT_DIFF = 600
"""Past so many tokens between the first change and the last, difflib may cut corners for speed."""


class _CornerName(NamedTuple):
    """A corner's name, and the fields that it had, as places in the new code."""

    text: str
    places: frozenset[tuple[int, int]]


def read_whole_code(track: Track, text: str) -> CircuitCode:
    """Read a code as all there is to the route, so that what it leaves out has its default."""
    code = read_code(text, replace(track, lanes=DEFAULT_LANES, routes=(Route(),), chosen=0))
    return replace(code, terms=game_of(track).race_terms(code.terms))


def change_circuit(track: Track, new: CircuitCode) -> Track:
    """Make the circuit what the code says. It keeps its place, names and loose segments."""
    legs = analyse(track).lap.legs
    old = describe_route(track, legs)
    pairs = dict(_pairs(old, new))
    kept = {at: to for at, to in pairs.items() if old.steps[at].way == new.steps[to].way}
    start = _start_pose(track, legs, new, kept)

    segments: dict[int, Segment] = {}
    motions: dict[int, BoardMotion] = {}
    for at, to in kept.items():
        motion = track.entry(legs[at]).onto(start.then(new.poses[to]))
        segments.setdefault(legs[at].segment, moved(track.by_id[legs[at].segment], motion))
        motions.setdefault(legs[at].segment, BoardMotion.of(motion))
    gone = {leg.segment for leg in legs} - segments.keys()
    builder = BoardBuilder(delete(track, gone).with_segments(segments.values()), may_fork=False)
    new_legs = builder.lay(new, start)
    builder.lay_branches(new, new_legs)
    changed = _change_details(builder.board(), new, new_legs, _names(track, legs, pairs))
    artwork = carried_artwork(track, motions)
    changed = replace(changed, artwork=replace(artwork, corner_names=changed.artwork.corner_names))
    for at in pairs.keys() - kept.keys():
        name = artwork.corner_name([legs[at].segment])
        if name and name not in dict(changed.artwork.corner_names).values():
            changed = changed.with_corner_name([new_legs[pairs[at]].segment], name)
    if len(kept) == len(legs) == len(new_legs):
        return changed
    # Where segments overlap, the route follows their ids.
    return renumbered(changed, [*(leg.segment for leg in new_legs), *changed.by_id])


def change_route(track: Track, code: CircuitCode, legs: Sequence[Leg]) -> Track:
    """Give the chosen route, which drives `legs`, the code's details, corners and terms."""
    builder = BoardBuilder(track)
    builder.lay_branches(code, legs)
    same_steps = {index: index for index in range(len(legs))}
    return _change_details(builder.board(), code, legs, _names(track, legs, same_steps))


def _change_details(
    track: Track, code: CircuitCode, legs: Sequence[Leg], names: list[_CornerName]
) -> Track:
    track, legs = _reprint(track, code, legs)
    unchanged, wanted = [], Counter(code.corners)
    described = describe_corners(track, legs)
    for index, corner in enumerate(track.corners):
        if index not in described:
            unchanged.append(corner)
        elif wanted[described[index]]:
            wanted[described[index]] -= 1
            unchanged.append(corner)
    in_use = {corner.name for corner in unchanged}
    names = [name for name in names if name.text not in in_use]
    changed = (
        replace(corner_of(track, coded, legs), name=_take_name(coded, names))
        for coded in wanted.elements()
    )
    track = replace(track, corners=(*unchanged, *changed))

    old, new = track.route, route_of(track, code, legs)
    same_terms = game_of(track).race_terms(old.terms) == new.terms
    terms = old.terms if same_terms else replace(new.terms, sponsor=old.terms.sponsor)
    passed = {leg.segment for leg in legs}
    elsewhere = {branch for branch in old.branches if branch.segment not in passed}
    return track.with_route(Route(old.name, new.lines, new.branches | elsewhere, terms))


def _reprint(track: Track, code: CircuitCode, legs: Sequence[Leg]) -> tuple[Track, list[Leg]]:
    """Replace each road that is not as its step says, and keep its marks on it."""
    segments, new_legs = dict(track.by_id), list(legs)
    moves: dict[RoadId, Leg] = {}
    for index, (step, leg) in enumerate(zip(code.steps, legs, strict=True)):
        if step != game_of(track).step_of(track.road(leg), leg.forward):
            roads = list(segments[leg.segment].roads)
            roads[leg.road] = road_of(step, track.entry(leg), roads[leg.road].lanes)
            segments[leg.segment] = Segment(leg.segment, tuple(roads))
            new_legs[index] = Leg(*leg.road_id, forward=not step.red_right)
            moves[leg.road_id] = Leg(*leg.road_id, forward=leg == new_legs[index])
    return carry_marks(track, track.with_segments(segments.values()), moves), new_legs


def _pairs(old: CircuitCode, new: CircuitCode) -> Iterator[tuple[int, int]]:
    """Yield each old step that was left alone or retyped, with its index in the new code."""
    before, after = _words(old), _words(new)
    head = _common_length(before, after)
    tail = _common_length(before[head:][::-1], after[head:][::-1])
    yield from ((index, index) for index in range(head))
    was, now = before[head : len(before) - tail], after[head : len(after) - tail]
    matcher = SequenceMatcher(None, was, now, autojunk=len(now) > _MAX_EXACT_DIFF)
    for _kind, first, end, new_first, new_end in matcher.get_opcodes():
        indices = range(head + first, head + end), range(head + new_first, head + new_end)
        yield from zip(*indices, strict=False)
    yield from ((len(before) - back, len(after) - back) for back in range(tail, 0, -1))


def _words(code: CircuitCode) -> list[object]:
    """Return what tells one step from another, when two codes are lined up."""
    in_corner = {index for corner in code.corners for index in corner.steps}
    with_line = {line.step for line in code.lines}
    return [
        (step.way, index in in_corner, index in with_line) for index, step in enumerate(code.steps)
    ]


def _common_length(one: Sequence[object], other: Sequence[object]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _start_pose(track: Track, legs: Sequence[Leg], new: CircuitCode, kept: dict[int, int]) -> Pose:
    """Find where to lay the code so that the start, or else the first kept segment, stays put."""
    if not kept:
        return track.entry(legs[0]) if legs else ORIGIN
    fixed = next((at for at in kept if legs[at] in track.starts), min(kept))
    return new.poses[kept[fixed]].onto(track.entry(legs[fixed]))


def _names(track: Track, legs: Sequence[Leg], pairs: dict[int, int]) -> list[_CornerName]:
    return [
        _CornerName(
            name, frozenset((pairs[at], field) for at, field in coded.places if at in pairs)
        )
        for index, coded in describe_corners(track, legs).items()
        if (name := track.corners[index].name)
    ]


def _take_name(corner: CodedCorner, names: list[_CornerName]) -> str:
    """Take from `names` that of the old corner which shares most fields with this one."""
    steps = set(corner.steps)
    near = [name for name in names if any(step in steps for step, _field in name.places)]
    if not near:
        return ""
    best = max(near, key=lambda name: len(name.places.intersection(corner.places)))
    names.remove(best)
    return best.text
