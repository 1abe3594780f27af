"""The choice of language: the one that the user saved, or else the system's."""

import ctypes
import locale
import os
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from platformdirs import user_config_path


class Language(StrEnum):
    """A language that trackforge is translated into, whose value is its ISO 639 code."""

    CZECH = "cs"
    ENGLISH = "en"

    @property
    def own_name(self) -> str:
        return {Language.CZECH: "Čeština", Language.ENGLISH: "English"}[self]


def saved_language() -> Language | None:
    """Return the saved choice, or None if it is left to the system or cannot be read."""
    try:
        return Language(_setting().read_text(encoding="utf-8-sig").strip().lower())
    except (OSError, ValueError):
        return None


def save_language(language: Language | None) -> None:
    _setting().parent.mkdir(parents=True, exist_ok=True)
    _setting().write_text(f"{language or 'system'}\n", encoding="utf-8")


def system_language() -> Language:
    """Return the first of the user's preferred languages that trackforge speaks."""
    for name in _from_environment() or _from_desktop():
        with suppress(ValueError):
            return Language(name.replace("-", "_").split(".")[0].split("_")[0].lower())
    return Language.ENGLISH


def _setting() -> Path:
    return user_config_path("trackforge", appauthor=False) / "language.txt"


def _from_environment() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return names.split(":")
    return []


def _from_desktop() -> list[str]:
    """Ask Windows or macOS, which keep the language outside the environment."""
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        with suppress(OSError, ValueError):
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", []))
    return []
