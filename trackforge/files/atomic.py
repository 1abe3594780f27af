"""Atomic writing, which replaces a file whole or not at all."""

import errno
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.wording import os_cause

_HELD_OPEN = 5, 32
"""What Windows answers when asked to replace a file that is open."""
_DEVICE_NAME = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *([.:].*)?")
"""The names that Windows keeps for devices, in any folder and with any suffix."""
_RETRY_SECONDS = 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file. On any failure the old one stays as it was, and no temporary file is left."""
    with _replacing(path) as (target, temporary):
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file has no mode to keep, nor has one on a memory stick
            shutil.copymode(target, temporary)
        _rename(temporary, target)


def require_writable(path: Path) -> None:
    """Refuse before slow work as `write_atomically` would after it, and change nothing."""
    with _replacing(path) as (_target, temporary):
        temporary.open("xb").close()


def _rename(temporary: Path, target: Path) -> None:
    """Rename with retries, as a sync client or a virus scanner may hold a file for a moment."""
    for seconds in _RETRY_SECONDS:
        with suppress(OSError):
            temporary.replace(target)
            return
        time.sleep(seconds)
    temporary.replace(target)


@contextmanager
def _replacing(path: Path) -> Iterator[tuple[Path, Path]]:
    """Yield the file to replace and a temporary name beside it, and put any failure into words."""
    if sys.platform == "win32" and any(map(_DEVICE_NAME.fullmatch, path.parts)):
        message = _("Cannot write {file}: Windows keeps that name for a device. Choose another.")
        raise InputError(message.format(file=path))
    target = Path(os.path.realpath(path))  # write through a link instead of replacing it
    temporary = target.parent / f".trackforge-{secrets.token_hex(6)}.tmp"
    try:
        _require_replaceable(target)
        yield target, temporary
    except OSError as error:
        if getattr(error, "winerror", None) in _HELD_OPEN and error.filename2:
            message = _("Cannot write {file}: {cause}. If another program has it open, close it.")
        else:
            message = _("Cannot write {file}: {cause}.")
        raise InputError(message.format(file=path, cause=os_cause(error))) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _require_replaceable(target: Path) -> None:
    """Renaming would go over a read-only file or a device on Linux, and fail late on Windows."""
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
