"""The window's log file, which a user can send along with a report of an error."""

import logging
import platform
from logging.handlers import RotatingFileHandler
from pathlib import Path

from platformdirs import user_log_path
from PySide6.QtCore import QSysInfo, qVersion

from trackforge import __version__

MAX_BYTES = 256 * 1024
"""A file of this size becomes the one backup, and a new file begins."""
_FORMAT = "%(asctime)s [%(process)d] %(levelname)s %(name)s: %(message)s"

_log = logging.getLogger(__name__)
_root = logging.getLogger("trackforge")


def start_logging() -> None:
    """Send the log to its file. If that cannot be written, the window does without one."""
    try:
        folder = user_log_path("trackforge", appauthor=False, ensure_exists=True)
        handler = RotatingFileHandler(
            folder / "trackforge.log",
            maxBytes=MAX_BYTES,
            backupCount=1,
            encoding="utf-8",
            errors="backslashreplace",  # a file's name need not be valid Unicode
        )
    except OSError:
        return
    logging.raiseExceptions = False  # or a full disk would print a traceback for each record
    handler.setFormatter(logging.Formatter(_FORMAT))
    _root.addHandler(handler)
    _root.setLevel(logging.INFO)
    _log.info("Started %s", versions())


def log_path() -> Path | None:
    """Return the file that the log goes to, or None if it goes to none."""
    files = (each for each in _root.handlers if isinstance(each, RotatingFileHandler))
    return next((Path(file.baseFilename) for file in files), None)


def versions() -> str:
    """Name the versions of trackforge, Python, Qt and the system."""
    return (
        f"trackforge {__version__}, Python {platform.python_version()}, "
        f"Qt {qVersion()}, {QSysInfo.prettyProductName()}"
    )
