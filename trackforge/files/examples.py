"""The look-up of a track by name: a file, or one of the circuits that ship with trackforge.

This module is light, so that a wrong name is refused before the editor loads anything.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from trackforge.base.bundled import examples_folder
from trackforge.base.errors import InputError
from trackforge.base.i18n import _

if TYPE_CHECKING:
    from trackforge.track.model import Track

TRACK_SUFFIX = ".track"


def example_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(examples_folder().glob(f"*{TRACK_SUFFIX}"))}


def locate_track(name: str | Path) -> Path:
    """Return the file of that name or, if there is none, the example."""
    path = Path(name)
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it takes names of any length
        return path
    if example := example_paths().get(str(name).lower().removesuffix(TRACK_SUFFIX)):
        return example
    raise InputError(
        _(
            "There is no file or example called “{name}”. `trackforge examples` lists the examples."
        ).format(name=name)
    )


def open_track(name: str | Path) -> "Track":
    """Read a track file, or a bundled example by its name."""
    from trackforge.files.tracks import load_track

    return load_track(locate_track(name))
