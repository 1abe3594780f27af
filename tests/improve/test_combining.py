"""Which proven edits are offered together, for given gains."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.track.circuits import LONG_WAY, OVAL, SHORT_WAY, formule
from trackforge.improve.combining import combine
from trackforge.improve.games import design_of
from trackforge.improve.route_edits import ChooseRoute, ReverseDirection, SetTerms
from trackforge.track.games import analyse

DESIGN = design_of(formule(OVAL), 2)
TERMS = DESIGN.track.route.terms
THREE_LAPS, FOUR_LAPS = (SetTerms(TERMS, replace(TERMS, laps=laps)) for laps in (3, 4))
REVERSE = ReverseDirection(DESIGN.lap.legs[1])


def trial(gain, spread=0.0):
    """A trial whose gain has about four times this spread as its standard error."""
    blocks = [SimpleNamespace(gain=gain + sign * spread) for sign in (1, -1) * 10]
    return SimpleNamespace(gain=gain, without_each_block=blocks)


def combined(edits, *gains, original=DESIGN):
    """The best edit gains 10 alone, and each set that is raced gains the next of these."""
    judge = SimpleNamespace(
        original=original,
        allows=lambda _design: True,
        does_harm=lambda _before, after: after.gain < 0,
        gain=lambda _before, after: after.gain,
        clearly_helps=lambda _before, after, _chance: after.gain > 2,
    )
    raced = (trial(gain, 0.25) for gain in gains)
    return combine(edits, trial(0), trial(10), judge, lambda _design: next(raced), 0.05)


@pytest.mark.parametrize(("gain", "recommended"), [(11, True), (9, False)])
def test_edits_that_are_not_clearly_worse_together_are_offered(gain, recommended):
    found = combined([THREE_LAPS, REVERSE], gain)
    assert (found.indices, found.is_recommended) == ((0, 1), recommended)


def test_another_pair_is_offered_if_the_first_fails_but_is_never_recommended():
    found = combined([THREE_LAPS, FOUR_LAPS, REVERSE], 5, 12)
    assert (found.indices, found.is_recommended) == ((1, 2), False)


@pytest.mark.parametrize(
    ("second", "gain", "said"),
    [
        (FOUR_LAPS, 20, "would undo another"),
        (REVERSE, -1, "a new warning"),
        (REVERSE, 1, "do not clearly help"),
        (REVERSE, 5, "worse than the best alone"),
    ],
)
def test_otherwise_a_sentence_says_why_not(second, gain, said):
    assert said in combined([THREE_LAPS, second], gain)


def test_a_route_that_replaces_the_other_edits_terms_is_not_offered_with_it():
    board = formule(SHORT_WAY, LONG_WAY)
    route = replace(board.routes[1], terms=THREE_LAPS.after)
    edit = ChooseRoute(route, analyse(replace(board, chosen=1)).lap.legs)
    said = combined([edit, THREE_LAPS], 10, original=design_of(board, 2))
    assert "would undo another" in said
