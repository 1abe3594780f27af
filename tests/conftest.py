import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

_SETTINGS_VARIABLES = (
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)

# Set before trackforge is imported, so that no test and no child process meets the real settings.
_settings_folder = tempfile.TemporaryDirectory(prefix="trackforge-tests-")
os.environ.update(dict.fromkeys(_SETTINGS_VARIABLES, _settings_folder.name))
os.environ["QT_QPA_PLATFORM"] = "offscreen"
# On Windows, that platform knows no fonts but those in this folder.
os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parents[1] / "resources" / "fonts")
os.environ["LANGUAGE"] = "en"

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_unconfigure():
    _settings_folder.cleanup()


@pytest.fixture
def language_setting(tmp_path, monkeypatch):
    """The file that holds the chosen language, for a test that changes it."""
    for variable in _SETTINGS_VARIABLES:
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path / "trackforge" / "language.txt"


@pytest.fixture
def installed_fonts(monkeypatch):
    """The font files of the computer: none, until a test adds to this list."""
    from trackforge.drawing import installed_fonts, shaping

    def forget():
        for cached in installed_fonts._installed_fonts, installed_fonts.fonts_with:
            cached.cache_clear()
        shaping.shape_line.cache_clear()

    paths = []
    monkeypatch.setattr(installed_fonts, "get_system_fonts_filename", lambda: paths)
    forget()
    yield paths
    forget()


@pytest.fixture
def czech():
    """Speak Czech for one test. List it before any fixture that builds something with words."""
    from trackforge.base.i18n import using_language
    from trackforge.base.languages import Language

    _forget_cached_words()
    with using_language(Language.CZECH):
        yield
    _forget_cached_words()


@pytest.fixture
def pseudo_language(czech, monkeypatch):
    from tests.base.pseudo import PseudoCatalogue

    monkeypatch.setattr("trackforge.base.i18n._catalogue", lambda _language: PseudoCatalogue())


def _forget_cached_words():
    for name, module in list(sys.modules.items()):
        if name.startswith("trackforge."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
