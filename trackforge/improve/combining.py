"""The search for proven edits that also work together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.improve.design import Design
from trackforge.improve.edit import Edit
from trackforge.improve.guards import edited, keeps_challenge
from trackforge.improve.judge import Judge
from trackforge.improve.racing import Trial, measured


class Combination(NamedTuple):
    """Edits that were raced together, are proven, and are not clearly worse than the best alone."""

    indices: tuple[int, ...]
    """They are in the order in which the edits must be made."""
    trial: Trial
    is_recommended: bool
    """Whether it is the best edit with all that can follow it, and does better than that alone."""


def combine(
    edits: Sequence[Edit],
    before: Trial,
    alone: Trial,
    judge: Judge,
    race: Callable[[Design], Trial],
    chance: float,
) -> Combination | str:
    """Return the first set of the edits that works, or else a sentence on why none does.

    The best edit comes first, and `alone` is its trial. Luck passes a test with this `chance`.
    """

    def lead(old: Trial, one: Trial, several: Trial) -> float:
        return judge.gain(old, several) - judge.gain(old, one)

    usual = _best_and_followers(edits, judge)
    reasons = []
    for indices, design in _fitting_sets(edits, usual, judge):
        trial = race(design)
        ahead = measured(lead, before, alone, trial)
        if judge.does_harm(before, trial):
            reasons.append(_("Together they bring a new warning, or make the corners too easy."))
        elif not judge.clearly_helps(before, trial, chance):
            reasons.append(_("Together they do not clearly help."))
        elif ahead.value < -ahead.margin(chance):
            reasons.append(_("Together they do worse than the best alone."))
        else:
            return Combination(indices, trial, indices == usual and ahead.value > 0)
    unfit = _("One would undo another, or they would make the corners too easy.")
    return " ".join([_("They are offered only one at a time."), next(iter(reasons), unfit)])


def _best_and_followers(edits: Sequence[Edit], judge: Judge) -> tuple[int, ...]:
    indices: tuple[int, ...] = (0,)
    for index in range(1, len(edits)):
        if _made(edits, (*indices, index), judge):
            indices += (index,)
    return indices


def _fitting_sets(
    edits: Sequence[Edit], first: tuple[int, ...], judge: Judge
) -> Iterator[tuple[tuple[int, ...], Design]]:
    """Yield each set of two or more edits that can be made in some order, with its design.

    A set that gives the same race as one edit alone, because that replaces the others, is none.
    """
    alone = [made.setup for index in range(len(edits)) if (made := _made(edits, [index], judge))]
    sets = (s for size in range(len(edits), 1, -1) for s in combinations(range(len(edits)), size))
    for indices in sorted(sets, key=lambda each: each != first):
        for order in permutations(indices):
            if (design := _made(edits, order, judge)) and design.setup not in alone:
                yield order, design
                break


def _made(edits: Sequence[Edit], order: Sequence[int], judge: Judge) -> Design | None:
    design = judge.original
    for index in order:
        new = edited(design, edits[index])
        if not (new and judge.allows(new) and keeps_challenge(judge.original, new)):
            return None
        design = new
    return design
