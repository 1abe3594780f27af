"""macOS hands a double-clicked file to the running application as an event."""

from types import SimpleNamespace

import pytest
from PySide6.QtGui import QFileOpenEvent

from trackforge.base.bundled import examples_folder
from trackforge.files.examples import open_track
from trackforge.ui.window import main_window


@pytest.fixture
def mac_bot(request, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(main_window, "sys", SimpleNamespace(platform="darwin"))
        return request.getfixturevalue("bot")


@pytest.mark.slow
def test_the_first_of_the_double_clicked_files_opens(mac_bot, qapp):
    for name in "formule-keyhole", "gp-flyover":
        qapp.postEvent(qapp, QFileOpenEvent(str(examples_folder() / f"{name}.track")))
    mac_bot.qtbot.waitUntil(lambda: mac_bot.window.page.work is not None)
    assert mac_bot.track == open_track("formule-keyhole")
