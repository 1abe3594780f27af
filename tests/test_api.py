import pytest

from tests.track.circuits import GP_OVAL
from trackforge import api


def test_a_track_is_made_as_the_manual_writes_the_call():
    track = api.track_from_codes("gp", [GP_OVAL], "Oval", 3)
    assert (track.name, len(api.course(track).fields[0])) == ("Oval", 3)


def test_an_unknown_game_is_input_that_cannot_be_used():
    with pytest.raises(api.InputError, match="game: Choose one of 'formule', 'gp'"):
        api.track_from_codes("chess", [GP_OVAL])
