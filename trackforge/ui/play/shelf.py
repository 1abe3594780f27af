"""Where unsaved races are put aside. The welcome view lists them, so this imports nothing slow."""

from pathlib import Path

from trackforge.ui.settings import settings

_MOST_LISTED = 5


def shelf() -> Path:
    return Path(settings().fileName()).parent / "races"


def races_put_aside() -> list[Path]:
    """The newest few, newest first."""
    paths = sorted(shelf().glob("*.race"), key=lambda path: path.stat().st_mtime, reverse=True)
    return paths[:_MOST_LISTED]
