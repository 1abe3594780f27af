from functools import partial

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from tests.ui.bot import WindowBot
from tests.ui.race_bot import RaceBot
from trackforge.ui.settings import remember_scenery, settings
from trackforge.ui.window.main_window import MainWindow


@pytest.fixture(autouse=True)
def own_settings(tmp_path):
    folder = str(tmp_path / "settings")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    remember_scenery(False)  # it is slow, and few tests look at it


@pytest.fixture
def with_scenery(own_settings, tmp_path, monkeypatch):
    """Show scenery, as a new user's window does. List it before `bot`."""
    settings().remove("scenery")
    for variable in "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(variable, str(tmp_path / "cache"))


@pytest.fixture(autouse=True)
def no_print_server(tmp_path, monkeypatch):
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printers"))


@pytest.fixture
def bot(qtbot):
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=60_000)  # a busy machine is no failure
    window = MainWindow()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield WindowBot(qtbot, window)
    QApplication.clipboard().clear()
    window.hide()  # closing would ask about unsaved work
    window.deleteLater()


@pytest.fixture
def race_bot(bot):
    return RaceBot(bot.qtbot, bot.window)
