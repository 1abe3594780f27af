"""The replacing of a stretch of the circuit with road that follows a drawn line."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trackforge.assist.reshaping.chains import NONE, padded, tallied, tiles_at
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.following import (
    STEP,
    ChainEnds,
    StrokeFollower,
    chain_to,
    pose_keys,
)
from trackforge.assist.reshaping.layouts import laid_out
from trackforge.assist.reshaping.patches import NO_PATCH, Patches, joined
from trackforge.assist.reshaping.plans import PatchPlans, matches
from trackforge.assist.reshaping.rebuilding import first_legal
from trackforge.assist.reshaping.refusals import RefusalReason, ReshapeError
from trackforge.assist.road_lines import from_mm, road_points
from trackforge.assist.tiles import REVERSED_MOVES, Ints
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.geometry.point import FULL_TURN, XY
from trackforge.geometry.polyline import (
    ComplexPoints,
    directions,
    distances_to_points,
    length,
    resampled_by_step,
)
from trackforge.track.model import Track

MAX_LINE_LENGTH = 100
"""Like every length here, this is in edges."""
_MAX_END_DISTANCE = 1.0
"""The line may begin and end this far from the middle of the road."""
_MIN_BRIDGE_COSINE = 0.5
"""The line passes a bridge only where it runs within 60° of the road there."""
_POINTS_TO_A_SEGMENT = 8
"""The old road is measured at so many points."""
_TRIES = (3, 700), (5, 2500)
"""Each try has the segments that it may lay afresh beyond each end, and its beam's width."""
_MARGIN_COST = 0.8
_MAX_MATCHES, _MAX_TESTED = 200_000, 1500


class _RedrawnStretch(NamedTuple):
    """The part of the old road that a line replaces, with that line."""

    leaves: int
    rejoins: int
    """These count points of the old road from the lap's first joint, on into the next lap."""
    line: ComplexPoints
    """This runs in driving order."""

    @property
    def places(self) -> Ints:
        """Return the segments that must go: those that lie mostly between the ends."""
        return np.arange(
            round(self.leaves / _POINTS_TO_A_SEGMENT), round(self.rejoins / _POINTS_TO_A_SEGMENT)
        )


def redraw(
    track: Track,
    line: Sequence[XY],
    progress: Progress = ignore_progress,
) -> Track:
    """Lay road along a line in millimetres, drawn with or against the direction of driving.

    All the road beyond the stretch stays where it is, and so does a bridge that the line passes.
    Raises `ReshapeError` if it cannot be done.
    """
    circuit, drawn = EditableCircuit(track), from_mm(line)
    if length(drawn) > MAX_LINE_LENGTH:
        message = _("The line is longer than {most} segments. Redraw a shorter stretch.")
        raise InputError(message.format(most=MAX_LINE_LENGTH))
    road = _road(circuit)
    if len(drawn) < 2 or distances_to_points(drawn[[0, -1]], road).max() > _MAX_END_DISTANCE:
        raise ReshapeError(RefusalReason.LINE_OFF_ROAD)
    stretch = _stretch(circuit, road, _steadied(drawn))
    places = stretch.places % circuit.size
    if not track.locked.isdisjoint(circuit.ids[places[circuit.single[places]]].tolist()):
        raise ReshapeError(RefusalReason.LOCKED)
    if not circuit.shared.isdisjoint(circuit.ids[places].tolist()):
        raise ReshapeError(RefusalReason.OTHER_ROUTES)
    parts = _between_bridges(circuit, road, stretch)
    for number, part in enumerate(parts):
        report = subprogress(progress, number / len(parts), (number + 1) / len(parts))
        track = _with_part_redrawn(EditableCircuit(track), part, report)
    return track


def _road(circuit: EditableCircuit) -> ComplexPoints:
    return road_points(circuit.track, circuit.legs, _POINTS_TO_A_SEGMENT).ravel()


def _between_bridges(
    circuit: EditableCircuit, road: ComplexPoints, stretch: _RedrawnStretch
) -> list[ComplexPoints]:
    """Cut the line at each bridge of the stretch, and lead the cut ends to the bridge's road."""
    places, line, parts = stretch.places % circuit.size, stretch.line, []
    for place in places[~circuit.single[places]].tolist():
        if len(line) < 2:
            raise ReshapeError(RefusalReason.BRIDGE)
        entry, beyond = road[np.array([place, place + 1]) * _POINTS_TO_A_SEGMENT % len(road)]
        is_along = (directions(line) / (beyond - entry)).real > _MIN_BRIDGE_COSINE
        distances = np.where(is_along, abs(line - (entry + beyond) / 2), np.inf)
        if distances.min() > _MAX_END_DISTANCE:
            raise ReshapeError(RefusalReason.BRIDGE)
        at, reach = int(distances.argmin()), int(1 / STEP)
        parts.append(np.append(line[: max(at - reach, 0)], entry))
        line = np.append(beyond, line[at + reach :])
    return [part for part in (*parts, line) if len(part) > 1]


def _with_part_redrawn(circuit: EditableCircuit, line: ComplexPoints, progress: Progress) -> Track:
    """Lay road along a line that runs in driving order and passes no bridge."""
    road = _road(circuit)
    leaves, rejoins = (int(abs(road - end).argmin()) for end in line[[0, -1]])
    stretch = _RedrawnStretch(leaves, leaves + (rejoins - leaves) % len(road), line)
    if not circuit.single[stretch.places % circuit.size].all():
        raise ReshapeError(RefusalReason.BRIDGE)  # the line ends beside another part of the road
    for step, limits in enumerate(_TRIES):
        report = subprogress(progress, step / 3, (step + 1) / 3)
        if redrawn := _redrawn(circuit, road, stretch, *limits, report):
            return redrawn
    last = subprogress(progress, 1, 1)
    raise circuit.refusal(lambda freer: _redrawn(freer, road, stretch, *_TRIES[0], last))


def _steadied(line: ComplexPoints) -> ComplexPoints:
    """Remove the hand's tremor, which would make the line longer than it looks."""
    line = resampled_by_step(line, STEP / 2)
    ends = np.pad(line, 3, mode="reflect", reflect_type="odd")
    return resampled_by_step(np.convolve(ends, np.ones(7) / 7, "valid"), STEP)


def _stretch(circuit: EditableCircuit, road: ComplexPoints, line: ComplexPoints) -> _RedrawnStretch:
    """Choose which of the two stretches between the line's ends it is meant to replace."""
    one, other = (int(abs(road - end).argmin()) for end in line[[0, -1]])
    if one == other:
        raise ReshapeError(RefusalReason.LINE_OFF_ROAD)

    def penalty(stretch: _RedrawnStretch) -> float:
        old = road[np.arange(stretch.leaves, stretch.rejoins + 1) % len(road)]
        places = stretch.places % circuit.size
        has_fixed_segment = not circuit.removable[places].all()
        return float(distances_to_points(old, line).sum() + len(old)) * (
            1.5 if has_fixed_segment else 1
        )

    return min(
        _RedrawnStretch(one, one + (other - one) % len(road), line),
        _RedrawnStretch(other, other + (one - other) % len(road), line[::-1]),
        key=penalty,
    )


def _redrawn(
    circuit: EditableCircuit,
    road: ComplexPoints,
    stretch: _RedrawnStretch,
    margin: int,
    width: int,
    progress: Progress,
) -> Track | None:
    size = circuit.size
    first, last = (
        round(stretch.leaves / _POINTS_TO_A_SEGMENT),
        round(stretch.rejoins / _POINTS_TO_A_SEGMENT),
    )
    margin = max(min(margin, (size - (last - first) - 1) // 2), 0)
    heads, tails = _margin(circuit, first, -1, margin), _margin(circuit, last, 1, margin)
    before = road[np.arange(heads[-1] * _POINTS_TO_A_SEGMENT, stretch.leaves - 1) % len(road)]
    after = road[np.arange(stretch.rejoins + 2, tails[-1] * _POINTS_TO_A_SEGMENT + 1) % len(road)]
    line = resampled_by_step(np.concatenate([before, stretch.line, after]), STEP) - road[0]
    stays = np.ones(len(circuit.kinds), bool)
    stays[np.arange(heads[-1], tails[-1]) % size] = False
    board = tiles_at(circuit.kinds[stays], circuit.centres[stays])
    moves, joints = circuit.supply.moves, road[::_POINTS_TO_A_SEGMENT] - road[0]
    fronts = StrokeFollower(line, moves, board, width).follow(
        _starts(circuit, heads, joints, line, 0), subprogress(progress, 0, 0.45)
    )
    backs = StrokeFollower(line[::-1], REVERSED_MOVES[moves], board, width).follow(
        _starts(circuit, tails, joints, line[::-1], FULL_TURN // 2),
        subprogress(progress, 0.45, 0.9),
    )
    keys = pose_keys(fronts, 0), pose_keys(backs, FULL_TURN // 2)
    front, back = matches(keys[0], fronts.cost, keys[1], backs.cost, _MAX_MATCHES)
    whole = abs(fronts.along[front] + backs.along[back] - len(line)) * STEP < 0.75
    front, back = front[whole], back[whole]
    found: dict[tuple[int, int, tuple[int, ...]], None] = {}
    for at in (fronts.cost[front] + backs.cost[back]).argsort(kind="stable")[: 8 * _MAX_TESTED]:
        (head, out), (tail, home) = chain_to(fronts, front[at]), chain_to(backs, back[at])
        chain = out + REVERSED_MOVES[home[::-1]].tolist()
        found[_trimmed(circuit, int(heads[head]), int(tails[tail]), chain)] = None
        if len(found) == _MAX_TESTED:
            break
    if not found:
        return None
    if next(iter(found))[1:] == (0, ()):
        return circuit.track
    layouts = laid_out(circuit, _plans(circuit, list(found)))
    return first_legal(circuit, layouts, subprogress(progress, 0.9, 1))


def _margin(circuit: EditableCircuit, joint: int, step: int, most: int) -> Ints:
    """Return this joint, and those beyond it as far as the segments between may be removed."""
    joints = joint + step * np.arange(most + 1)
    passed = (joints[:-1] - (step < 0)) % circuit.size
    return joints[: 1 + circuit.removable[passed].cumprod().sum()]


def _starts(
    circuit: EditableCircuit, joints: Ints, places: ComplexPoints, line: ComplexPoints, turned: int
) -> ChainEnds:
    at, count = joints % circuit.size, len(joints)
    near = line[: int(count / STEP) + 1]
    return ChainEnds(
        circuit.joints[at],
        (circuit.headings[at] + turned) % FULL_TURN,
        abs(places[at, None] - near).argmin(axis=1),
        np.linspace(0, _MARGIN_COST * (count - 1), count),
        np.full(count, NONE),
        np.arange(count),
    )


def _trimmed(
    circuit: EditableCircuit, first: int, end: int, chain: list[int]
) -> tuple[int, int, tuple[int, ...]]:
    """Return a patch's first joint, count and chain, less what it would lay just as it lies."""
    while chain and first < end and chain[0] == circuit.moves[first % circuit.size]:
        first, chain = first + 1, chain[1:]
    while chain and first < end and chain[-1] == circuit.moves[(end - 1) % circuit.size]:
        end, chain = end - 1, chain[:-1]
    return first % circuit.size, end - first, tuple(chain)


def _plans(circuit: EditableCircuit, found: list[tuple[int, int, tuple[int, ...]]]) -> PatchPlans:
    firsts, counts, moves = zip(*found, strict=True)
    first, count, chains = np.array(firsts), np.array(counts), padded(moves)
    tally = tallied(chains).sum(axis=1) - circuit.over(tallied(circuit.moves), first, count)
    patches = Patches(first, count, chains, 0 * first, tally, np.zeros(len(first)))
    usable = circuit.in_box(tally) & (count < circuit.size)
    return PatchPlans.of(joined([NO_PATCH, patches]), 1 + np.flatnonzero(usable))
