import pytest

from tests.ui.desktop.typist import Typist


@pytest.fixture
def typist(player):
    return Typist(player.qtbot, player.window)
