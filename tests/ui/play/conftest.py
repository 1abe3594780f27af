import pytest

from tests.ui.play.racer import Racer


@pytest.fixture
def racer(player):
    return Racer(player.qtbot, player.window)
