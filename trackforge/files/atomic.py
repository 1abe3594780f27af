"""Replace a file whole or not at all."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _


def write_atomically(path: Path, content: bytes) -> None:
    """On any failure the old file stays as it was and no temporary file is left."""
    target = Path(os.path.realpath(path))  # write through a link instead of replacing it
    temporary = target.parent / f".trackforge-{secrets.token_hex(6)}.tmp"
    try:
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise InputError(
            _("Cannot write {file}: {cause}.").format(file=path, cause=error.strerror or error)
        ) from error
    finally:
        with suppress(OSError):
            temporary.unlink()
