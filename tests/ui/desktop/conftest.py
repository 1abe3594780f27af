import pytest

from tests.ui.desktop.keyboard_bot import KeyboardBot


@pytest.fixture
def keyboard_bot(bot):
    return KeyboardBot(bot.qtbot, bot.window)
