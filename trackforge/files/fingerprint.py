"""Fingerprints, which tell whether a file still holds what it held before."""

import hashlib
from contextlib import suppress
from pathlib import Path

from trackforge.files.documents import MAX_RACE_MB, read_at_most


def fingerprint_of(path: Path) -> str:
    """Return a hash of the file's bytes, or an empty string if there is no file to read."""
    with suppress(OSError):
        if path.is_file():  # reading a pipe would use up its content
            return hashlib.sha256(read_at_most(path, MAX_RACE_MB << 20)).hexdigest()
    return ""
