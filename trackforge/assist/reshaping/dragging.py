"""The dragging of a point of the road, which the rest of the circuit follows."""

from collections.abc import Collection
from functools import cached_property
from itertools import islice

import numpy as np

from trackforge.assist.reshaping.chains import NONE, TURN_OF, in_plane
from trackforge.assist.reshaping.circuit import EditableCircuit
from trackforge.assist.reshaping.layouts import buildable, laid_out
from trackforge.assist.reshaping.patches import NO_PATCH, bend_patches, joined, straight_patches
from trackforge.assist.reshaping.plans import PatchPlans, closing, ones_and_twos
from trackforge.assist.reshaping.rebuilding import DraftTrack, drafted
from trackforge.assist.reshaping.refusals import RefusalReason, ReshapeError
from trackforge.assist.road_lines import DIRECTIONS, from_mm
from trackforge.assist.tiles import Ints, Mask
from trackforge.base.progress import Progress, ignore_progress
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import ComplexPoints, Floats
from trackforge.track.model import Track

_DEAD_ZONE = 0.35
"""Within so many edges of where it was pressed, the pointer changes nothing."""
_MISS_COST = 20.0
"""This is for each edge by which the road misses the pointer. A small miss costs less."""
_BENDS_COST = 3.0
"""A patch with bends costs this much more, so that a pull lengthens straights first."""
_SHIFT_COST = 0.3
"""This is for each segment that goes along. It is high, as a pull is meant for one place."""
_MAX_SHARE_ALONG = 2 / 3
"""This share of the lap may go along unasked, unless a lock says which part stays."""
_ALONG_A_STRAIGHT = 0.4
"""Only this share of a miss along a straight counts, as the road is there anyway."""
_MIN_IMPROVEMENT = 1.0
"""Another answer must be this much better to take the place of the one on show."""
_MIN_SHORTFALL = 0.9
"""A road that stops so many edges from the pointer is held back by something."""
_MIN_GAIN = 0.3
"""A limit is to blame if the road comes so many edges nearer without it."""
_PULLS = 1.0, 0.75, 0.5, 0.25
"""Where something is in the way, the road goes part of the way."""
_MAX_BENDING_COST, _BENDING_REACH = 8, 10
_MAX_PAIRED, _MAX_PLANS = 130, 40_000
_MAX_LAID_OUT, _MAX_TESTED, _MAX_DRAFTED = 800, 160, 3


class RoadDrag:
    """One drag of the road: made at the press, asked for ghosts, and dropped at the release.

    The pressed segment keeps its heading and goes with the pointer, and so do those of `stretch`
    that form a row with it. Points are in millimetres.
    """

    def __init__(
        self, track: Track, segment: int, pressed: XY, stretch: Collection[int] = ()
    ) -> None:
        circuit = EditableCircuit(track)
        place = circuit.place_of(segment)
        if circuit.locked[place]:
            raise ReshapeError(
                RefusalReason.LOCKED if segment in track.locked else RefusalReason.OTHER_ROUTES
            )
        self._circuit, self._segment, self._pressed = circuit, segment, pressed
        self._stretch = stretch
        self._search = _DragSearch(circuit, place, stretch)
        self._shown: int | None = None

    def ghost(self, pointer: XY, progress: Progress = ignore_progress) -> Track:
        """Return the circuit as it would be laid, or the very same track if nothing changes."""
        self._shown = self._search.best(self._pull(pointer), self._shown, progress)
        draft = self._search.draft(self._shown)
        return draft.track if draft else self._circuit.track

    def drop(self, pointer: XY, progress: Progress = ignore_progress) -> Track:
        """Return the ghost with its corners fitted. A pull that is held raises `ReshapeError`."""
        self.ghost(pointer, progress)
        while self._shown is not None:
            if (draft := self._search.draft(self._shown)) and (track := draft.finished()):
                return track
            self._search.reject(self._shown)
            self._shown = None
            self.ghost(pointer, progress)
        if obstacle := self.obstacle(pointer, progress):
            raise ReshapeError(obstacle)
        return self._circuit.track

    def obstacle(self, pointer: XY, progress: Progress = ignore_progress) -> RefusalReason | None:
        """Return what keeps the last ghost well short of the pointer, or from moving at all."""
        pull = self._pull(pointer)
        shortfall = self._search.shortfall(pull, self._shown)
        is_near, is_still = shortfall < _MIN_SHORTFALL, self._shown is None
        if abs(pull) < _DEAD_ZONE or (is_near and not is_still):
            return None
        for reason, search in self._freer_searches:
            plan = search.best(pull, None, progress)
            moves = is_still and plan is not None
            if moves or search.shortfall(pull, plan) < shortfall - _MIN_GAIN:
                return reason
        return None if is_near else RefusalReason.NO_ROOM

    @cached_property
    def _freer_searches(self) -> list[tuple[RefusalReason, "_DragSearch"]]:
        return [
            (reason, _DragSearch(freer, freer.place_of(self._segment), self._stretch))
            for reason, freer in self._circuit.freer()
        ]

    def _pull(self, pointer: XY) -> complex:
        pressed, now = from_mm([self._pressed, pointer])
        return complex(now - pressed)


class _DragSearch:
    """Every plan that shifts the pressed segment. Each is tested only when it looks best."""

    def __init__(self, circuit: EditableCircuit, place: int, stretch: Collection[int]) -> None:
        self._circuit = circuit
        self._direction = DIRECTIONS[circuit.headings[place]]
        self._along = 1 if circuit.turns[place] else _ALONG_A_STRAIGHT
        self._plans = plans = _plans(circuit, place, stretch)
        patches = plans.patches
        # The patches that lead up to the pressed segment are the first two of each plan.
        before = plans.rows[:, :2]
        shifts, self._shift_of = np.unique(patches.shift[before].sum(axis=1), return_inverse=True)
        self._shifts = in_plane(shifts)
        back = ((place - patches.first) % circuit.size)[before] * (before != 0)
        self._still = (place - back.max(axis=1) - 1) % circuit.size
        self._costs = plans.cost.copy()
        self._drafts: dict[int, DraftTrack | None] = {}

    def miss(self, off: ComplexPoints) -> Floats:
        off = off / self._direction
        distance = np.hypot(off.real * self._along, off.imag)
        return np.asarray(_MISS_COST * distance * np.minimum(distance + 0.25, 1))

    def shortfall(self, pull: complex, plan: int | None) -> float:
        """Return by how many edges a plan's road misses the pointer, but not along a straight."""
        off = (pull - (0 if plan is None else self._shifts[self._shift_of[plan]])) / self._direction
        return float(abs(off if self._along == 1 else off.imag))

    def draft(self, plan: int | None) -> DraftTrack | None:
        return None if plan is None else self._drafts[plan]

    def reject(self, plan: int) -> None:
        self._drafts[plan] = None

    def best(self, pull: complex, shown: int | None, progress: Progress) -> int | None:
        """Return the plan to show, or None for the track as it is."""
        if abs(pull) < _DEAD_ZONE:
            return None
        scores = self._scores(pull)
        unchanged = float(self.miss(np.array(pull)))
        if shown is not None and scores[shown] > unchanged + _MIN_IMPROVEMENT:
            shown = None
        to_beat = (unchanged if shown is None else scores[shown]) - _MIN_IMPROVEMENT
        better = np.flatnonzero(scores < to_beat)
        for share in _PULLS:
            ranks = (scores if share == 1 else self._scores(share * pull))[better]
            few = (
                np.argpartition(ranks, _MAX_LAID_OUT)[:_MAX_LAID_OUT]
                if len(ranks) > _MAX_LAID_OUT
                else ...
            )
            found = self._first_buildable(better[few][ranks[few].argsort(kind="stable")], progress)
            if found is not None:
                return found
            if len(better) <= _MAX_TESTED:
                break
        return shown

    def _scores(self, pull: complex) -> Floats:
        return np.asarray(self._costs + self.miss(self._shifts - pull)[self._shift_of])

    def _first_buildable(self, rows: Ints, progress: Progress) -> int | None:
        layouts = laid_out(self._circuit, self._plans[rows], self._still[rows])[:_MAX_TESTED]
        for layout in islice(buildable(self._circuit, layouts, progress), _MAX_DRAFTED):
            plan = int(rows[layout.numbers[0]])
            if plan not in self._drafts:
                self._drafts[plan] = drafted(self._circuit, layout)
            if self._drafts[plan]:
                return plan
        return None


def _plans(circuit: EditableCircuit, place: int, stretch: Collection[int]) -> PatchPlans:
    """Match up to two patches before the place with up to two after it."""
    size, joints = circuit.size, np.arange(circuit.size)
    free = circuit.zones == circuit.zones[place]
    along = np.roll(np.isin(circuit.ids, list(stretch)) & ~circuit.locked, -place)[1:]
    ahead, behind = int(along.cumprod().sum()), int(along[::-1].cumprod().sum())
    apart = np.minimum(*(circuit.apart(joints, end - 1) for end in (place - behind, place + ahead)))
    near = joints[free & (apart <= _BENDING_REACH)]
    straights = straight_patches(circuit)
    if not circuit.turns[place]:
        # Sliding a segment along its own straight would change nothing that can be seen.
        own = circuit.straight_at(place)
        straights = straights[~np.isin(straights.first, [*own, (own[-1] + 1) % size])]
    bends = bend_patches(circuit, near, _MAX_BENDING_COST).with_extra_cost(_BENDS_COST)
    patches = joined([NO_PATCH, straights, bends])
    begins = (patches.first - place - 1) % size
    ends = begins + patches.count
    usable = np.flatnonzero((begins >= ahead) & (ends < size - behind) & free[patches.first])
    usable = usable[usable != 0]
    locks = (np.flatnonzero(circuit.locked) - place - 1) % size
    sides = []
    for reach, within in (
        (size - 1 - begins, begins > locks.max(initial=0)),
        (ends, ends <= locks.min(initial=size - 2)),
    ):
        ones = usable[within[usable]]
        flat = ones[ones <= len(straights)]
        costs = patches.cost[flat] + _SHIFT_COST * reach[flat]
        side = ones_and_twos(
            circuit, patches, ones, flat[costs.argsort(kind="stable")[:_MAX_PAIRED]]
        )
        reach[0] = 0
        sides.append(side.with_extra_cost(_SHIFT_COST * np.maximum(*reach[side.rows.T])))
    plans = closing(circuit, sides[0], sides[1], _MAX_PLANS)
    earliest = np.minimum(*np.where(plans.rows[:, :2], begins[plans.rows[:, :2]], size).T)
    latest = np.maximum(*np.where(plans.rows[:, 2:], ends[plans.rows[:, 2:]], 0).T)
    plans = plans[(latest < earliest) & (patches.shift[plans.rows[:, :2]].sum(axis=1) != 0)]
    if not len(locks):
        # If most of the lap went along, the rest would seem to be pulled the other way.
        after = np.where(plans.rows[:, 2:], begins[plans.rows[:, 2:]], size).min(axis=1)
        before = np.where(plans.rows[:, :2], ends[plans.rows[:, :2]], 0).max(axis=1)
        plans = plans[size - before + after - ahead - behind <= _MAX_SHARE_ALONG * size]
    return plans[_change_shape(circuit, plans)]


def _change_shape(circuit: EditableCircuit, plans: PatchPlans) -> Mask:
    """Tell which plans do more than move the board, by taking from a straight what they add."""
    patches, bent = plans.patches, circuit.turns != 0
    has_bends = TURN_OF[patches.chains].any(axis=1)
    has_bends |= circuit.over(bent, patches.first, patches.count) > 0
    straights = ((bent.cumsum() - bent) % bent.sum())[patches.first][plans.rows]
    gains = ((patches.chains != NONE).sum(axis=1) - patches.count)[plans.rows]
    net = ((straights[:, :, None] == straights[:, None]) * gains[:, None]).sum(axis=2)
    return np.asarray(has_bends[plans.rows].any(axis=1) | net.any(axis=1))
