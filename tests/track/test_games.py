"""Tests of the table of games, and of what shared code finds through it."""

import pytest

from tests.track.circuits import GP_OVAL, OVAL, formule, gp
from trackforge.base.game import Game
from trackforge.track.code import track_from_codes
from trackforge.track.code.reading import game_of_code
from trackforge.track.courses import course_of
from trackforge.track.games import analyse, analyse_uncached
from trackforge.track.summary import lap_length


@pytest.mark.parametrize("game", Game)
def test_every_game_gets_a_course_of_its_own(game):
    assert course_of(analyse(track_from_codes(game, [GP_OVAL])).lap).game is game


def test_equal_tracks_share_an_analysis_unless_it_is_uncached():
    assert analyse(gp(OVAL)) is analyse(gp(OVAL))
    assert analyse_uncached(gp(OVAL)) is not analyse(gp(OVAL))
    assert analyse(formule(OVAL)) is not analyse(gp(OVAL))


def test_a_lap_is_measured_in_the_unit_of_its_game():
    assert lap_length(analyse(gp("START S{fields=7}")).lap) == 12
    assert lap_length(analyse(formule("START S{fields=7}")).lap) == 10


@pytest.mark.parametrize(
    ("text", "game"), [(OVAL, None), (GP_OVAL, Game.GP), ("lanes = 3 START", Game.GP)]
)
def test_a_code_names_its_game_only_if_no_other_could_use_it(text, game):
    assert game_of_code(text) is game
