"""The generator of new legal circuits."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

import numpy as np
from numpy.typing import NDArray

from trackforge.assist.constraints import PieceSupply, TableSpace, supply_after_start
from trackforge.assist.sampling import ChainSampler, SampledChains
from trackforge.assist.tiles import REVERSED_MOVES, TURNS, Ints, lay_chains
from trackforge.base.errors import InputError, RuleError
from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import require_between
from trackforge.base.progress import Progress, ignore_progress
from trackforge.geometry.point import EDGE
from trackforge.geometry.pose import ORIGIN
from trackforge.track.checks import errors
from trackforge.track.code import lay_codes
from trackforge.track.edits.table import turn_to_table
from trackforge.track.faces import Role
from trackforge.track.games import analyse, game_of
from trackforge.track.model import Track

DEFAULT_COUNT = 20
MAX_CIRCUITS = 1000
SIZE_RANGE = 6, 50
_DEFAULT_SIZE = 24
_TABLE_COVER = 0.75
"""Segments to a square edge of table: about the most that a circuit with an infield manages."""
_MAX_EMPTY_ROUNDS = 30
"""Rounds without a new circuit: the first half of them hold out for a new run of corners."""


@dataclass(frozen=True, kw_only=True)
class GeneratorOptions:
    """The kind of circuit that the generator is asked for."""

    size: int | None = None
    """Segments: so many, or up to two fewer. No more than the box holds. None suits the table."""
    twistiness: int = 5
    """From 0, for long straights, to 10, for one bend after another."""
    bridge: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        if self.size is not None:
            require_between(_("The number of segments"), self.size, *SIZE_RANGE)
        require_between(_("The twistiness"), self.twistiness, 0, 10)


def generate(
    like: Track,
    options: GeneratorOptions,
    count: int = DEFAULT_COUNT,
    progress: Progress = ignore_progress,
) -> list[Track]:
    """Return new circuits with the game, rules, set, box and table of `like`.

    There are fewer than `count` if no more turn up.
    """
    require_between(_("The number of circuits"), count, 1, MAX_CIRCUITS)
    require_legal_terms(like)
    generator = _CircuitGenerator(like, options)
    found: list[Track] = []
    empty_rounds = 0
    while len(found) < count and empty_rounds < _MAX_EMPTY_ROUNDS:
        progress(len(found), count)
        wanted = min(max(3, count // 8), count - len(found))
        fresh = list(islice(generator.round(empty_rounds), wanted))
        found += fresh
        empty_rounds = 0 if fresh else empty_rounds + 1
    return found


def require_legal_terms(like: Track) -> None:
    """Refuse terms that would make every new circuit illegal, since new circuits keep them."""
    if fault := next(iter(game_of(like).terms_findings(analyse(like))), None):
        raise RuleError(fault.message)


def blank_like(track: Track) -> Track:
    """Return an empty board with the track's game, rules, terms, set, box and table."""
    return replace(track.cleared(), name="")


def shortfall_text(found: int) -> str:
    if not found:
        return _("No circuit turned up for these wishes. Try another size, box or table.")
    return ngettext(
        "Only {count} circuit turned up for these wishes.",
        "Only {count} different circuits turned up for these wishes.",
        found,
    ).format(count=found)


class _CircuitGenerator:
    """A source of distinct legal circuits, which it samples a round at a time."""

    def __init__(self, like: Track, options: GeneratorOptions) -> None:
        self._blank = blank_like(like)
        self._game, self._options = game_of(like), options
        self._random = np.random.default_rng([abs(options.seed), int(options.seed < 0)])
        self._supply = self._remaining_supply()
        self._table = TableSpace(self._blank)
        self._sampler = ChainSampler(self._supply, options.twistiness / 10, self._random)
        self._size = options.size or self._natural_size()
        if (left := self._supply.pieces_left) is not None:
            self._size = min(self._size, left + 1 + options.bridge)
        self._seen: set[tuple[int, ...]] = set()
        self._corner_runs: set[tuple[int, ...]] = set()

    def _remaining_supply(self) -> PieceSupply:
        if self._options.bridge and not self._blank.segment_set.has(Role.OVER):
            raise InputError(_("This set has no bridge."))
        supply = supply_after_start(self._blank, self._options.bridge)
        if supply is None:
            raise RuleError(_("The box has no bridge. Do without one, or choose another box."))
        return supply

    def _natural_size(self) -> int:
        track = self._blank
        limits = [_DEFAULT_SIZE + 4 * self._options.bridge]
        if track.table_mm:
            limits.append(int(math.prod(track.table_mm) / track.edge_mm**2 * _TABLE_COVER))
        return min(limits)

    def round(self, empty_rounds: int) -> Iterator[Track]:
        """Yield one round's circuits, the best first.

        The more rounds have given nothing, the less it asks of a circuit.
        """
        shrink = 3 if self._options.size else 3 + empty_rounds * self._size // _MAX_EMPTY_ROUNDS
        size = max(self._size - int(self._random.integers(shrink)), SIZE_RANGE[0])
        ahead, behind = self._game.straights_round_the_start(self._blank)
        main = max(size // 4, 1 + ahead + behind if size > 16 else ahead, 3)
        main = min(
            max(main - int(self._random.integers(1 + empty_rounds // 3)), ahead), size // 2 - 1, 10
        )
        sample = self._sampler.eights if self._options.bridge else self._sampler.circuits
        samples = sample(size, main)
        tiles = lay_chains(ORIGIN, samples.chains)
        scores = _scores(samples.chains, tiles.xy / EDGE, self._options.twistiness / 10)
        rows = np.flatnonzero(self._table.may_hold(tiles))
        for row in rows[(-scores[rows]).argsort(kind="stable")]:
            turns = TURNS[samples.chains[row]].tolist()
            shape, corner_run = _canonical(turns), _canonical(_corners(turns))
            if shape in self._seen or (
                corner_run in self._corner_runs and empty_rounds < _MAX_EMPTY_ROUNDS // 10
            ):
                continue
            if self._table.holds(tiles[row]) and (track := self._built(samples, row, main)):
                self._seen.add(shape)
                self._corner_runs.add(corner_run)
                yield track

    def _built(self, samples: SampledChains, row: int, main: int) -> Track | None:
        pieces, chain = self._blank.segment_set, samples.chains[row]
        fixed = {0: Role.OVER, samples.under: Role.UNDER} if samples.under else {}
        start = self._start(chain, fixed, main)
        if start is None:
            return None
        fixed[start] = Role.START
        plain = np.delete(chain, list(fixed))
        hands = np.array([plain, REVERSED_MOVES[plain]])
        if not len(allowed := hands[self._supply.allows(hands)]):
            return None
        ways = iter(self._supply.ways(self._random.choice(allowed).tolist()))
        tokens = [
            (pieces.straight(fixed[at]) if at in fixed else next(ways)).token
            for at in range(len(chain))
        ]
        track = lay_codes(self._blank, [" ".join(tokens[start:] + tokens[:start])])
        track = self._game.with_usual_marks(track)
        if errors(analyse(track)) or len(track.corners) < self._game.min_corners:
            return None
        return turn_to_table(track)

    def _start(self, chain: Ints, fixed: dict[int, Role], main: int) -> int | None:
        """Place the start on the longest straight, with room ahead first and then behind."""
        length = len(chain)
        straights = groupby(range(2 * length), key=lambda at: not TURNS[chain[at % length]])
        run = max(([at % length for at in run] for flat, run in straights if flat), key=len)
        ahead, behind = self._game.straights_round_the_start(self._blank)
        ideal = max(min(max(behind, len(run) // 3), len(run) - 1 - ahead), 0)
        free = [at for at in run if at not in fixed]
        if len(run) < main or not free:
            return None
        return min(free, key=lambda at: abs(run.index(at) - ideal))


def _scores(
    chains: Ints, centres: NDArray[np.complex128], twistiness: float
) -> NDArray[np.float64]:
    """Score chains for being as twisty as asked, varied in their bends, and not long and thin."""
    turns = TURNS[chains]
    bends = (turns != 0).mean(axis=1)
    variety = sum((turns == turn).any(axis=1) for turn in np.unique(TURNS))
    spread = centres - centres.mean(axis=1, keepdims=True)
    thinness = abs((spread**2).sum(axis=1)) / (abs(spread) ** 2).sum(axis=1)
    symmetric = (turns == np.roll(turns, turns.shape[1] // 2, axis=1)).mean(axis=1)
    off_target = abs(bends - (0.25 + 0.5 * twistiness))
    return np.asarray(0.45 * variety - 6 * off_target - 2 * thinness**2 - symmetric**2)


def _corners(turns: Sequence[int]) -> list[int]:
    """Return how far each run of bends to one hand turns."""
    hands = [(turn > 0) - (turn < 0) for turn in turns]
    first = hands.index(0)
    runs = groupby(range(first - len(turns), first), key=hands.__getitem__)
    return [sum(turns[at] for at in run) for hand, run in runs if hand]


def _canonical(turns: list[int]) -> tuple[int, ...]:
    """Return one key for a circuit, its mirror image and its reversal, wherever the start is."""
    mirrored = [-turn for turn in turns]
    forms = turns, turns[::-1], mirrored, mirrored[::-1]
    return min(tuple(form[at:] + form[:at]) for form in forms for at in range(len(turns)))
