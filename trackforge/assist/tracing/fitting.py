"""The search for the chains that fit an outline best, over many sizes and tilts."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from trackforge.assist.constraints import PieceSupply, TableSpace
from trackforge.assist.road_lines import MOVE_LENGTHS
from trackforge.assist.tiles import STRAIGHT, TURNS, Ints, lay_chains
from trackforge.assist.tracing.building import bridges_of, start_of
from trackforge.assist.tracing.cleaning import crossings_of
from trackforge.assist.tracing.easing import EasedLine, eased
from trackforge.assist.tracing.following import SWERVE_COST, LoopFollower, bend_costs
from trackforge.assist.tracing.likeness import SAMPLES, ShapeMatch, chain_loop, match, sampled
from trackforge.assist.tracing.sizing import MIN_LAP_LENGTH, longest_lap
from trackforge.base.progress import Progress
from trackforge.geometry.point import FULL_TURN
from trackforge.geometry.polyline import ComplexPoints
from trackforge.geometry.pose import ORIGIN
from trackforge.track.games import game_of
from trackforge.track.model import Track

_FRESH_TRIES = 28
_IMPROVING_TRIES = 18
_MAX_FRESH_TRIES = 60
_ENOUGH_FITS = 5
_WIGGLE_COST = 0.25
_SMALLNESS_COST = 0.1
_LENGTHS_TRIED = 3.5
_TILTS = np.radians(14)
"""Fresh tries vary by `_LENGTHS_TRIED` edges, and by this many radians."""
_KEPT = 0.05, 0.3, 0.5
"""Attempts to improve a chain keep these shares of it, in turn."""
_GOLDEN = (5**0.5 - 1) / 2
"""Its multiples, less their whole parts, spread evenly however many are taken."""


class ChainFit(NamedTuple):
    """A closed chain, with how well it fits the outline."""

    score: float
    """This is the misfit, with something added for bends and for being needlessly small."""
    chain: Ints
    """Its first move is the start."""
    line: ComplexPoints
    match: ShapeMatch


class ChainFitter:
    """A search that follows an outline afresh many times, and then improves the best chains."""

    def __init__(
        self, outline: ComplexPoints, blank: Track, supply: PieceSupply, size: int
    ) -> None:
        self._outline, self._blank, self._supply = outline, blank, supply
        self._bridges = len(crossings_of(outline))
        self._most = size + self._bridges  # a bridge is one segment, and is driven twice
        self._table = TableSpace(blank)
        self._longest = longest_lap(outline, blank, supply, size)
        self._bend_costs = bend_costs(outline, self._longest)
        self._found: dict[bytes, ChainFit] = {}

    def fits(self, progress: Progress) -> list[ChainFit]:
        """Return every chain that closed, the best first."""
        total, length = _FRESH_TRIES + _IMPROVING_TRIES, self._longest
        for done in range(_MAX_FRESH_TRIES):
            progress(min(done, _FRESH_TRIES), total)
            if done >= _FRESH_TRIES and len(self._found) >= _ENOUGH_FITS:
                break
            tried = max(1.02 * length - _LENGTHS_TRIED * (done * _GOLDEN % 1), MIN_LAP_LENGTH)
            closed = self._try_afresh(tried, done)
            length = min(length * (1.03 if closed else 0.98), self._longest)
        tries: Counter[bytes] = Counter()
        for done in range(_IMPROVING_TRIES if self._found else 0):
            progress(_FRESH_TRIES + done, total)
            # Each try counts against a chain, so that the next best get their turn.
            key = min(self._found, key=lambda key: self._found[key].score * 1.03 ** tries[key])
            tries[key] += 1
            self._improve(self._found[key], done)
        return sorted(self._found.values(), key=lambda fit: fit.score)

    def _try_afresh(self, length: float, attempt: int) -> bool:
        """Begin on one of the straightest stretches, with a straight that can hold the start."""
        line, crossings = eased(self._outline, length)
        line = sampled(line)
        opening = 1 + game_of(self._blank).straights_round_the_start(self._blank)[0]
        first, heading = _straight(line, length, opening, attempt)
        span = round(opening * SAMPLES / length)
        line = np.roll(line, -first) * np.exp(-1j * heading)
        line -= line[:span].mean() - opening / 2
        return self._follow(
            EasedLine(line, crossings - first / SAMPLES), np.full(opening, STRAIGHT)
        )

    def _improve(self, fit: ChainFit, attempt: int) -> None:
        """Keep a stretch of the chain, and lay the rest again along the outline as it now lies."""
        cut = int(attempt * _GOLDEN % 1 * len(fit.chain))
        chain = np.roll(fit.chain, -cut)
        length = float(MOVE_LENGTHS[chain].sum())
        line, crossings = eased(self._outline, length)
        _misfit, (factor, offset), shift = match(chain_loop(chain), sampled(line))
        line = sampled(line, first=-shift) * factor + offset
        kept = max(int(len(chain) * _KEPT[attempt % len(_KEPT)]), 1)
        self._follow(EasedLine(line, crossings + shift), chain[:kept])

    def _follow(self, target: EasedLine, opening: Ints) -> bool:
        closed = False
        for chain in LoopFollower(*target, self._supply, self._most).circuits(opening):
            if fit := self._judged(chain):
                self._found.setdefault(fit.chain.tobytes(), fit)
                closed = True
        return closed

    def _judged(self, chain: Ints) -> ChainFit | None:
        if len(bridges_of(chain)) != self._bridges:
            return None
        if not self._table.holds(lay_chains(ORIGIN, chain[None])[0]):
            return None
        start = start_of(self._blank, chain, match(chain_loop(chain), self._outline).shift)
        if start is None:
            return None
        chain = np.roll(chain, -start)
        line, lengths = chain_loop(chain), MOVE_LENGTHS[chain]
        found = match(line, self._outline)
        shares = (lengths.cumsum() - lengths / 2) / lengths.sum() - found.shift
        bends = (shares[chain != STRAIGHT] * SAMPLES).astype(int) % SAMPLES
        swerves = (TURNS[chain] * TURNS[np.roll(chain, 1)] < 0).sum()
        wiggle = (self._bend_costs[bends].sum() + SWERVE_COST * swerves) / self._longest
        smallness = max(1 - lengths.sum() / self._longest, 0)
        return ChainFit(
            found.misfit + _WIGGLE_COST * wiggle + _SMALLNESS_COST * smallness, chain, line, found
        )


def _straight(line: ComplexPoints, length: float, opening: int, attempt: int) -> tuple[int, float]:
    """Return where to begin, and which direction of the line to lay along +x.

    Attempts take turns at the straightest stretch and the next two, each at another tilt.
    """

    def chords(edges: float) -> ComplexPoints:
        span = min(round(edges * SAMPLES / length), SAMPLES // 3)
        return (np.roll(line, -span) - line) * SAMPLES / (span * length)

    straightness = abs(chords(opening)) + abs(chords(max(opening, length / 7)))
    for _better in range((0, 1, 0, 2)[attempt % 4]):
        around = np.arange(-SAMPLES // 9, SAMPLES // 9)
        straightness[(straightness.argmax() + around) % SAMPLES] = 0
    first = int(straightness.argmax())
    # The tilt that suits the other straights best, without losing this one.
    tilts = np.angle(chords(opening)[first]) + np.radians(np.arange(-10, 11))
    others = chords(2.5)
    suits = abs(others) ** 20 * np.cos(FULL_TURN * (np.angle(others) - tilts[:, None]))
    varied = _TILTS * ((attempt * 2**0.5 + 0.5) % 1 - 0.5)
    return first, float(tilts[suits.sum(axis=1).argmax()] + varied)
