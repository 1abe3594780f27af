"""Where unsaved races are put aside. The welcome view lists them, so this imports nothing slow."""

from contextlib import suppress
from pathlib import Path

from trackforge.ui.settings import settings

_MOST_LISTED = 5
MOST_KEPT = 30


def shelf() -> Path:
    return Path(settings().fileName()).parent / "races"


def races_put_aside() -> list[Path]:
    """The newest few, newest first."""
    return _newest_first()[:_MOST_LISTED]


def drop_the_oldest() -> None:
    for path in _newest_first()[MOST_KEPT:]:
        with suppress(OSError):
            path.unlink()


def _newest_first() -> list[Path]:
    ages = {}
    for path in shelf().glob("*.race"):
        with suppress(OSError):  # another trackforge may have just dropped it
            ages[path] = -path.stat().st_mtime
    return sorted(ages, key=ages.__getitem__)
