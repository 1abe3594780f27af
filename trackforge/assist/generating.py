"""New legal circuits, from a few wishes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

import numpy as np
from numpy.typing import NDArray

from trackforge.assist.means import Room, Supply
from trackforge.assist.sketching import Sketcher, Sketches
from trackforge.assist.sponsoring import FEWEST_CORNERS, straights_round_the_start, with_corners
from trackforge.assist.tiles import TURNS, TWINS, Ints, walk
from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, unwatched
from trackforge.geometry.point import EDGE
from trackforge.geometry.pose import ORIGIN
from trackforge.track.checks import errors, sponsor
from trackforge.track.code import lay_codes
from trackforge.track.edits.furnishing import turn_to_table
from trackforge.track.edits.laying import lay
from trackforge.track.faces import Role
from trackforge.track.marks import Route
from trackforge.track.model import Track
from trackforge.track.survey import survey

USUAL_COUNT = 20
MOST_CIRCUITS = 1000
SIZES = 6, 50
_USUAL_SIZE = 24
_TABLE_COVER = 0.75
"""Segments to a square edge of table: about the most that a circuit with an infield manages."""
_PATIENCE = 30
"""Rounds without a new circuit: the first half of them hold out for a new run of corners."""


@dataclass(frozen=True, kw_only=True)
class Wishes:
    size: int | None = None
    """Segments: so many, or up to two fewer. No more than the box holds. None suits the table."""
    twistiness: int = 5
    """From 0, for long straights, to 10, for one bend after another."""
    bridge: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        if self.size is not None:
            require_between(_("The number of segments"), self.size, *SIZES)
        require_between(_("The twistiness"), self.twistiness, 0, 10)


def generate(
    like: Track, wishes: Wishes, count: int = USUAL_COUNT, progress: Progress = unwatched
) -> list[Track]:
    """With the game, rules, set, box and table of `like`. Fewer, if no more turn up."""
    require_between(_("The number of circuits"), count, 1, MOST_CIRCUITS)
    # New circuits keep these terms, so with illegal ones every sketch would be thrown away.
    if like.game.has_marks and (fault := next(sponsor.terms(survey(like)), None)):
        raise RuleError(fault.message)
    designer = _Designer(like, wishes)
    found: list[Track] = []
    dry = 0
    while len(found) < count and dry < _PATIENCE:
        progress(len(found), count)
        wanted = min(max(3, count // 8), count - len(found))
        fresh = list(islice(designer.round(dry), wanted))
        found += fresh
        dry = 0 if fresh else dry + 1
    return found


def cleared(track: Track) -> Track:
    """An empty board with the track's game, rules, terms, set, box and table."""
    route = Route(terms=track.route.terms)
    return replace(track, name="", segments=(), corners=(), routes=(route,), chosen=0)


def shortfall(found: int) -> str:
    if not found:
        return _("No circuit turned up for these wishes. Try another size, box or table.")
    return ngettext(
        "Only {count} circuit turned up for these wishes.",
        "Only {count} different circuits turned up for these wishes.",
        found,
    ).format(count=found)


class _Designer:
    def __init__(self, like: Track, wishes: Wishes) -> None:
        self._blank = cleared(like)
        self._wishes = wishes
        self._random = np.random.default_rng([abs(wishes.seed), int(wishes.seed < 0)])
        self._supply = Supply(self._fixtures())
        self._room = Room(self._blank)
        self._sketcher = Sketcher(self._supply, wishes.twistiness / 10, self._random)
        self._size = wishes.size or self._natural_size()
        if (left := self._supply.pieces_left) is not None:
            self._size = min(self._size, left + 1 + wishes.bridge)
        self._seen: set[tuple[int, ...]] = set()
        self._characters: set[tuple[int, ...]] = set()

    def _fixtures(self) -> Track:
        """The start and the bridge, which come out of the box before anything else."""
        track, pieces = self._blank, self._blank.segment_set
        if self._wishes.bridge and not pieces.has(Role.OVER):
            raise InputError(_("This set has no bridge."))
        for place, role in enumerate([Role.START, Role.OVER][: 1 + self._wishes.bridge]):
            track, _leg = lay(track, pieces.straight(role), ORIGIN.ahead(place * EDGE))
            if any(finding.code == "over-box" for finding in errors(survey(track))):
                raise RuleError(
                    _("The box has no bridge. Do without one, or choose another box.")
                    if role is Role.OVER
                    else _("The box has no start. Add one to the set's pieces.")
                )
        return track

    def _natural_size(self) -> int:
        track = self._blank
        limits = [_USUAL_SIZE + 4 * self._wishes.bridge]
        if track.table_mm:
            limits.append(int(math.prod(track.table_mm) / track.edge_mm**2 * _TABLE_COVER))
        return min(limits)

    def round(self, dry: int) -> Iterator[Track]:
        """The best first. After `dry` rounds that gave nothing, it asks for less."""
        shrink = 3 if self._wishes.size else 3 + dry * self._size // _PATIENCE
        size = max(self._size - int(self._random.integers(shrink)), SIZES[0])
        ahead, behind = straights_round_the_start(self._blank)
        main = max(size // 4, 1 + ahead + behind if size > 16 else ahead, 3)
        main = min(max(main - int(self._random.integers(1 + dry // 3)), ahead), size // 2 - 1, 10)
        sketch = self._sketcher.eights if self._wishes.bridge else self._sketcher.circuits
        sketches = sketch(size, main)
        tiles = walk(ORIGIN, sketches.chains)
        appeal = _appeal(sketches.chains, tiles.xy / EDGE, self._wishes.twistiness / 10)
        rows = np.flatnonzero(self._room.may_hold(tiles))
        for row in rows[(-appeal[rows]).argsort(kind="stable")]:
            turns = TURNS[sketches.chains[row]].tolist()
            shape, character = _canonical(turns), _canonical(_corners(turns))
            if shape in self._seen or (character in self._characters and dry < _PATIENCE // 10):
                continue
            if self._room.holds(tiles[row]) and (track := self._built(sketches, row, main)):
                self._seen.add(shape)
                self._characters.add(character)
                yield track

    def _built(self, sketches: Sketches, row: int, main: int) -> Track | None:
        pieces, chain = self._blank.segment_set, sketches.chains[row]
        fixed = {0: Role.OVER, sketches.under: Role.UNDER} if sketches.under else {}
        start = self._start(chain, fixed, main)
        if start is None:
            return None
        fixed[start] = Role.START
        plain = np.delete(chain, list(fixed))
        hands = np.array([plain, TWINS[plain]])
        if not len(allowed := hands[self._supply.allows(hands)]):
            return None
        ways = iter(self._supply.ways(self._random.choice(allowed).tolist()))
        tokens = [
            (pieces.straight(fixed[at]) if at in fixed else next(ways)).token
            for at in range(len(chain))
        ]
        track = lay_codes(self._blank, [" ".join(tokens[start:] + tokens[:start])])
        track = with_corners(track) if track.game.has_marks else track
        if errors(survey(track)) or (track.game.has_marks and len(track.corners) < FEWEST_CORNERS):
            return None
        return turn_to_table(track)

    def _start(self, chain: Ints, fixed: dict[int, Role], main: int) -> int | None:
        """On the longest straight: with room ahead of it first, and then with room behind."""
        length = len(chain)
        straights = groupby(range(2 * length), key=lambda at: not TURNS[chain[at % length]])
        run = max(([at % length for at in run] for flat, run in straights if flat), key=len)
        ahead, behind = straights_round_the_start(self._blank)
        ideal = max(min(max(behind, len(run) // 3), len(run) - 1 - ahead), 0)
        free = [at for at in run if at not in fixed]
        if len(run) < main or not free:
            return None
        return min(free, key=lambda at: abs(run.index(at) - ideal))


def _appeal(
    chains: Ints, centres: NDArray[np.complex128], twistiness: float
) -> NDArray[np.float64]:
    """As twisty as was asked, with both kinds of bend and both hands, and not long and thin."""
    turns = TURNS[chains]
    bends = (turns != 0).mean(axis=1)
    variety = sum((turns == turn).any(axis=1) for turn in np.unique(TURNS))
    spread = centres - centres.mean(axis=1, keepdims=True)
    thinness = abs((spread**2).sum(axis=1)) / (abs(spread) ** 2).sum(axis=1)
    symmetric = (turns == np.roll(turns, turns.shape[1] // 2, axis=1)).mean(axis=1)
    off_wish = abs(bends - (0.25 + 0.5 * twistiness))
    return np.asarray(0.45 * variety - 6 * off_wish - 2 * thinness**2 - symmetric**2)


def _corners(turns: Sequence[int]) -> list[int]:
    """How far each run of bends to one hand turns."""
    hands = [(turn > 0) - (turn < 0) for turn in turns]
    first = hands.index(0)
    runs = groupby(range(first - len(turns), first), key=hands.__getitem__)
    return [sum(turns[at] for at in run) for hand, run in runs if hand]


def _canonical(turns: list[int]) -> tuple[int, ...]:
    """The same for a circuit, its mirror image and its reversal, wherever the start is."""
    mirrored = [-turn for turn in turns]
    forms = turns, turns[::-1], mirrored, mirrored[::-1]
    return min(tuple(form[at:] + form[:at]) for form in forms for at in range(len(turns)))
