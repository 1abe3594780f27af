"""The one-step changes to a closed circuit, each made with the least further change.

Each takes the id of the segment that the user chose, leaves locked segments where they are, and
raises `ReshapeError` if it cannot be done.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product, takewhile

import numpy as np

from trackforge.assist.reshaping.chains import (
    NONE,
    TURN_OF,
    ChainCatalogue,
    every_chain,
    laid_from,
    padded,
)
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.patches import Patches, patches_from, straight_patches, stretches
from trackforge.assist.reshaping.rebuilding import DraftTrack
from trackforge.assist.reshaping.refusals import RefusalReason, ReshapeError
from trackforge.assist.reshaping.solving import WantedChange, with_change
from trackforge.assist.tiles import Ints, Mask, move_of
from trackforge.base.progress import Progress, ignore_progress
from trackforge.track.edits.splicing import leg_through, replace_segment
from trackforge.track.faces import Way
from trackforge.track.games import analyse
from trackforge.track.marks import Leg
from trackforge.track.model import Track
from trackforge.track.segment import SegmentKind

# Turns are in steps of 30°, for a feature that sets off to the left.
_CHICANES = [
    (turn, *gap, -turn, *back)
    for turn in (2, 3)
    for gap in ((), (0,))
    for back in ((), (-turn, *gap, turn), (0, -turn, *gap, turn))
]
_HAIRPINS = [
    (*lead_in, *[0] * out, *apex, *[0] * back, *lead_out)
    for lead_in, lead_out in (((3,), (3,)), ((2,), (2, 2)), ((2, 2), (2,)))
    for apex in ((-3, -3), (-2, -2, -2))
    for out, back in product(range(3), repeat=2)
    if out + back > 1
]
_ASIDE_COST = 1.0
"""This is for each segment between the chosen one and the middle of a new feature."""
_FURTHER_COST = 4
"""This is for each segment more than the one that a straight was to gain or lose."""
_MAX_UNBENT_STRETCH = 10
_MAX_BENDS_LOST = 2
"""Taking a bend out may cost so many bends, if it reaches beyond a straight to others."""
_MAX_TURNING_BACK = 8
"""The chain that makes up for the turn of inserted bends may cost this much."""


def is_on_bend(track: Track, segment: int) -> bool:
    return bool(track.way(leg_through(track, segment)).turn)


def is_on_chicane(track: Track, segment: int) -> bool:
    return track.way(leg_through(track, segment)).face.chicane


def is_on_straight(track: Track, segment: int) -> bool:
    return track.way(leg_through(track, segment)).face.is_straight


def can_shorten(track: Track, segment: int) -> bool:
    """Tell whether the segment lies on a straight that has a plain segment to spare."""
    legs = analyse(track).lap.legs
    at = legs.index(leg_through(track, segment))
    onward = legs[at:] + legs[:at]
    return is_on_straight(track, segment) and any(
        _is_plain_straight(track, leg)
        for side in (onward, (legs[at], *onward[::-1]))
        for leg in takewhile(lambda leg: not track.way(leg).turn, side)
    )


def _is_plain_straight(track: Track, leg: Leg) -> bool:
    is_single = track.by_id[leg.segment].kind is SegmentKind.SINGLE
    is_start = any(start.segment == leg.segment for start in track.starts)
    return track.way(leg) == track.segment_set.straight() and is_single and not is_start


def lengthen(track: Track, segment: int, progress: Progress = ignore_progress) -> Track:
    """Lengthen a straight by one segment, or by up to three if that is the smaller change."""
    return with_change(EditableCircuit(track), lambda c: _stretched(c, segment, 1), progress)


def shorten(track: Track, segment: int, progress: Progress = ignore_progress) -> Track:
    """Shorten a straight by one segment, or by up to three if that is the smaller change."""
    circuit = EditableCircuit(track)
    _plain_straights(circuit, segment)
    return with_change(circuit, lambda c: _stretched(c, segment, -1), progress)


def add_chicane(
    track: Track, segment: int, progress: Progress = ignore_progress, *, left: bool
) -> Track:
    """Add the set's one-square chicane if there is one to spare, or else one made of bends."""
    circuit = EditableCircuit(track)
    way = track.segment_set.chicane(left=left)
    if way and (swapped := _swapped(circuit, segment, way)):
        return swapped
    return with_change(circuit, lambda c: _feature(c, segment, _CHICANES, left), progress)


def take_chicane_out(track: Track, segment: int, progress: Progress = ignore_progress) -> Track:
    """Put a straight in place of a one-square chicane, whose own corner goes with it."""

    def straightened(circuit: EditableCircuit) -> Track | None:
        progress(0, 1)
        old = circuit.track
        if not circuit.removable[circuit.place_of(segment)]:
            return None
        bare = replace(old, corners=tuple(c for c in old.corners if c.segments != (segment,)))
        new = replace_segment(bare, segment, old.segment_set.straight())
        return DraftTrack(old, new).finished()

    circuit = EditableCircuit(track)
    if new := straightened(circuit):
        return new
    raise circuit.refusal(straightened)


def add_hairpin(
    track: Track,
    segment: int,
    progress: Progress = ignore_progress,
    *,
    left: bool | None = None,
) -> Track:
    """Add a hairpin out to the driver's left or right, or to whichever side has room."""
    return with_change(
        EditableCircuit(track), lambda c: _feature(c, segment, _HAIRPINS, left), progress
    )


def take_bend_out(track: Track, segment: int, progress: Progress = ignore_progress) -> Track:
    """Lay the stretch round a bend again with fewer bends, none of them where it was."""
    try:
        return with_change(EditableCircuit(track), lambda c: _unbent(c, segment), progress)
    except ReshapeError as error:
        if error.reason is RefusalReason.NO_ROOM:
            raise ReshapeError(RefusalReason.BEND_NEEDED) from error
        raise


def insert_closed(
    track: Track, segment: int, ways: Sequence[Way], progress: Progress = ignore_progress
) -> Track:
    """Insert plain roads in a row after a segment, and lay the rest so that it still closes."""
    new = with_change(EditableCircuit(track), lambda c: _inserted(c, segment, ways), progress)
    # The search knows only shapes, and it numbers the wanted segments first.
    for at, way in enumerate(ways, track.next_id):
        if new.way(leg_through(new, at)) != way:
            new = replace_segment(new, at, way)
    return new


def _inserted(circuit: EditableCircuit, segment: int, ways: Sequence[Way]) -> WantedChange:
    """Ask for these roads and, if they turn, for a few more that turn the road back."""
    place, moves = circuit.place_of(segment), [move_of(way) for way in ways]
    joint, turns = (place + 1) % circuit.size, bool(TURN_OF[moves].sum())
    after = every_chain(tuple(circuit.supply.moves.tolist()), turns * _MAX_TURNING_BACK).chains
    chains = np.hstack([np.tile(np.array(moves, np.int8), (len(after), 1)), after])
    can_lay = np.isin(moves, circuit.supply.moves).all()
    first, count = stretches(circuit, np.array([joint] if can_lay else [], int), turns * 4)
    patches = patches_from(circuit, ChainCatalogue(chains), first, count)
    # Taking a segment out of the same straight would undo the insertion.
    beside = (at for at in (place, joint) if not circuit.turns[at] and not TURN_OF[moves].any())
    straight = next(map(circuit.straight_at, beside), None)
    return WantedChange(patches[patches.tally != 0], straight)


def _stretched(circuit: EditableCircuit, segment: int, sense: int) -> WantedChange:
    straight = circuit.straight_at(circuit.place_of(segment))
    patches = straight_patches(circuit)
    gain = sense * ((patches.chains != NONE).sum(axis=1) - patches.count)
    on_it = np.isin(patches.first, [*straight, (straight[-1] + 1) % circuit.size])
    patches = patches.with_extra_cost(_FURTHER_COST * gain)[on_it & (gain > 0) & (gain <= 3)]
    return WantedChange(patches, straight, site=straight, lap_sense=sense)


def _plain_straights(circuit: EditableCircuit, segment: int) -> Ints:
    """Return the places on a segment's straight that hold nothing special, nearest first."""
    place, track = circuit.place_of(segment), circuit.track
    places = circuit.straight_at(place)
    places = places[[_is_plain_straight(track, circuit.legs[at]) for at in places]]
    if not len(places):
        raise ReshapeError(RefusalReason.NO_PLAIN_STRAIGHT)
    return np.asarray(places[circuit.apart(places, place).argsort(kind="stable")])


def _swapped(circuit: EditableCircuit, segment: int, way: Way) -> Track | None:
    """Put the way in place of the chosen straight or, if that must stay, of the nearest other."""
    track = circuit.track
    try:
        places = _plain_straights(circuit, segment)
    except ReshapeError:
        return None
    for at in circuit.ids[places[circuit.removable[places]]].tolist():
        draft = DraftTrack(track, replace_segment(track, at, way), [at])
        if draft.passes_quick_checks() and (swapped := draft.finished()):
            return swapped
    return None


def _feature(
    circuit: EditableCircuit, segment: int, shapes: Iterable[Sequence[int]], left: bool | None
) -> WantedChange:
    """Ask for one of these shapes in place of a part of the segment's straight."""
    place = circuit.place_of(segment)
    straight = circuit.straight_at(place)
    move_for = {int(TURN_OF[move]): move for move in circuit.supply.moves[::-1].tolist()}
    hands = (1, -1) if left is None else (1 if left else -1,)
    turned = ([hand * turn for turn in shape] for shape in shapes for hand in hands)
    chains = padded([move_for[t] for t in turns] for turns in turned if move_for.keys() >= {*turns})
    first, count = stretches(circuit, np.append(straight, straight[-1] + 1), 4)
    flat = circuit.over(circuit.turns != 0, first, count) == 0
    patches = patches_from(circuit, ChainCatalogue(chains), first[flat], count[flat])
    middle = (patches.first - straight[0]) % circuit.size + patches.count / 2
    aside = abs(middle - (place - straight[0]) % circuit.size - 0.5)
    # A chicane that leads back onto the old line is what a player expects.
    sidestep = (TURN_OF[patches.chains] != 0).sum(axis=1) == 2
    return WantedChange(patches.with_extra_cost(_ASIDE_COST * aside + 4 * sidestep), site=straight)


def _unbent(circuit: EditableCircuit, segment: int) -> WantedChange:
    place = circuit.place_of(segment)
    if not circuit.turns[place]:
        raise ReshapeError(RefusalReason.NOT_A_BEND)
    joints = np.unique(np.arange(place - _MAX_UNBENT_STRETCH + 1, place + 1) % circuit.size)
    first, count = stretches(circuit, joints, _MAX_UNBENT_STRETCH)
    site = _bends_in_a_row(circuit, place)
    covers = ((place - first) % circuit.size < count) & circuit.lie_near(site, first, count)
    catalogue = every_chain(tuple(circuit.supply.moves.tolist()), _MAX_UNBENT_STRETCH)
    patches = patches_from(circuit, catalogue, first[covers], count[covers], trimmed=True)
    bends = (TURN_OF[patches.chains] != 0).sum(axis=1)
    lost = circuit.over(circuit.turns != 0, patches.first, patches.count) - bends
    beyond = (circuit.turns != 0) & ~np.isin(np.arange(circuit.size), site)
    is_local = circuit.over(beyond, patches.first, patches.count) == 0
    fewer = (lost > 0) & (is_local | (lost <= _MAX_BENDS_LOST))
    patches = patches.with_extra_cost(bends)[fewer]
    return WantedChange(patches[~_lay_again(circuit, patches, place)], site=site, fewer_bends=True)


def _bends_in_a_row(circuit: EditableCircuit, place: int) -> Ints:
    """Return the places of the bends that no straight parts from this one."""
    bent = np.roll(circuit.turns != 0, -place)
    ahead, behind = int(bent.cumprod().sum()), int(bent[::-1].cumprod().sum())
    return np.arange(place - behind, place + ahead) % circuit.size


def _lay_again(circuit: EditableCircuit, patches: Patches, place: int) -> Mask:
    """Tell which patches put just such a segment at this place, as seen from either end."""
    kinds, centres = laid_from(
        circuit.joints[patches.first], circuit.headings[patches.first], patches.chains
    )
    off = centres - circuit.centres[place]
    there = (off == 0) | (off == patches.shift[:, None])
    return np.asarray((there & (kinds == circuit.kinds[place])).any(axis=1))
