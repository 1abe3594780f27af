import errno
import plistlib
import sys

import pytest

from trackforge.base.i18n import _, format_number
from trackforge.base.languages import Language, save_language, saved_language, system_language
from trackforge.base.units import format_exact_size, format_length, parse_length, parse_size
from trackforge.base.wording import corner_mention, corner_title, field_count, os_cause


@pytest.fixture
def bare_environment(monkeypatch):
    for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "cs_CZ.UTF-8"}, "cs"),
        ({"LANG": "cs_CZ.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "sk:cs:en"}, "cs"),
        ({"LANG": "cs_CZ.UTF-8", "LANGUAGE": "en_US:cs"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": ""}, "en"),
    ],
)
def test_the_environment_names_the_language(bare_environment, monkeypatch, variables, language):
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    assert system_language() == language


def test_macos_names_it_in_the_users_preferences(bare_environment, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert system_language() is Language.ENGLISH
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    wanted = {"AppleLanguages": ["sk-SK", "cs-CZ", "en-GB"]}
    preferences.write_bytes(plistlib.dumps(wanted, fmt=plistlib.FMT_BINARY))
    assert system_language() is Language.CZECH


def test_a_choice_is_saved_and_can_be_taken_back(language_setting):
    assert saved_language() is None
    save_language(Language.CZECH)
    assert saved_language() is Language.CZECH
    save_language(None)
    assert saved_language() is None


@pytest.mark.parametrize(
    ("content", "language"), [(b"\xef\xbb\xbfCS\r\n", "cs"), (b"\xff\x00", None), (b"", None)]
)
def test_a_setting_edited_by_hand_never_stops_the_start(language_setting, content, language):
    save_language(None)
    language_setting.write_bytes(content)
    assert saved_language() == language


def test_czech_has_three_plural_forms(czech):
    counts = [field_count(count) for count in (0, 1, 4, 5, 22)]
    assert counts == ["0 polí", "1 pole", "4 pole", "5 polí", "22 polí"]


def test_czech_numbers_have_a_decimal_comma_and_read_back(czech):
    assert format_number(12345.5, ",.1f") == "12\N{NO-BREAK SPACE}345,5"
    assert (format_length(172.5), parse_length(format_length(172.5))) == ("172,5 mm", 172.5)
    assert parse_size(format_exact_size(1205, 800)) == (1205, 800)
    assert _("Gap: {gap:.1f} mm").format(gap=2.25001) == "Mezera: 2,3 mm"


def test_text_in_a_message_keeps_its_full_stops(czech):
    assert _("Wrote {file}.").format(file="1.5.track") == "Zapsáno do 1.5.track."


def test_an_unnamed_corner_is_not_declined(czech):
    assert (corner_title(2), corner_mention(2)) == ("Zatáčka 2", "č. 2")
    assert corner_title(2, "Oko") == corner_mention(2, "Oko") == "Oko"


def test_the_systems_errors_are_translated_where_they_are_known(czech):
    assert os_cause(OSError(errno.ENOSPC, "No space left on device")) == "Na disku není místo"
    assert os_cause(OSError(errno.ELOOP, "Too many links")) == "Too many links"
