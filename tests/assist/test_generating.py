"""Tests of the generator of new circuits."""

from dataclasses import replace

import pytest

from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.base.errors import RuleError
from trackforge.base.game import Game
from trackforge.base.terms import Terms
from trackforge.track.checks import errors
from trackforge.track.code import code_of, lay_codes
from trackforge.track.edits.segment_set import use_set
from trackforge.track.faces import Piece, standard_set
from trackforge.track.games import analyse
from trackforge.track.model import empty_track
from trackforge.track.segment import SegmentKind

FORMULE = empty_track(Game.FORMULE)


def turns(track):
    return [track.way(leg).turn for leg in analyse(track).lap.legs]


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize(
    ("constraints", "options"),
    [({}, {"size": 20}), ({"boxes": 1, "table_mm": (1000, 700)}, {}), ({}, {"bridge": True})],
)
def test_circuits_are_legal_and_as_asked(game, constraints, options):
    like = replace(empty_track(game), **constraints)
    tracks = generate(like, GeneratorOptions(**options), 5)
    assert len(tracks) == 5
    for track in tracks:
        code = code_of(analyse(track).lap)
        assert errors(analyse(track)) == errors(analyse(lay_codes(like, [code]))) == []
        assert "[" in code or game is Game.FORMULE
        assert sum(s.kind is SegmentKind.BRIDGE for s in track.segments) == options.get("bridge", 0)
        assert "size" not in options or 18 <= len(track.segments) <= 20
        assert "0, 0, 0" in str(turns(track) * 2)


@pytest.mark.slow
def test_no_circuit_is_another_mirrored_reversed_or_started_elsewhere():
    laps = [turns(track) for track in generate(FORMULE, GeneratorOptions(size=10), 15)]
    assert len(laps) == 15
    for at, lap in enumerate(laps):
        forms = [[sign * turn for turn in lap[::step]] for sign in (1, -1) for step in (1, -1)]
        copies = [form[n:] + form[:n] for form in forms for n in range(len(lap))]
        assert not any(other in copies for other in laps[:at])


def test_the_seed_decides():
    first, again, other = (generate(FORMULE, GeneratorOptions(seed=seed), 3) for seed in (7, 7, 8))
    assert first == again != other


def test_twistiness_adds_bends():
    calm, wild = (
        sum(
            turn != 0
            for track in generate(FORMULE, GeneratorOptions(twistiness=n), 6)
            for turn in turns(track)
        )
        for n in (0, 10)
    )
    assert wild > 1.5 * calm


def test_a_gp_box_with_only_right_bends_gives_clockwise_circuits():
    pieces = Piece(("S",), 12), Piece(("R90",), 4), Piece(("R60",), 6)
    like = use_set(empty_track(Game.GP), replace(standard_set(), pieces=pieces))
    tracks = generate(like, GeneratorOptions(), 3)
    assert [(max(turns(track)), errors(analyse(track))) for track in tracks] == [(0, [])] * 3


def test_options_that_cannot_be_met():
    assert generate(replace(FORMULE, table_mm=(300, 300)), GeneratorOptions()) == []
    with pytest.raises(RuleError, match="no bridge"):
        generate(replace(FORMULE, boxes=1), GeneratorOptions(bridge=True))


@pytest.mark.parametrize(("game", "laps"), [(Game.GP, 6), (Game.FORMULE, 0)])
def test_illegal_terms_are_named_instead_of_blaming_the_options(game, laps):
    with pytest.raises(RuleError, match=f"laps is {laps}"):
        generate(empty_track(game).with_terms(Terms(laps=laps)), GeneratorOptions(size=6), 1)
