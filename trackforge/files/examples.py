"""The look-up of a track by name: a file, or one of the circuits that ship with trackforge.

This module is light, so that a wrong name is refused before the editor loads anything.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from trackforge.base.bundled import examples_folder, famous_folder
from trackforge.base.errors import InputError
from trackforge.base.i18n import _

if TYPE_CHECKING:
    from trackforge.track.model import Track

TRACK_SUFFIX = ".track"


def example_paths() -> dict[str, Path]:
    return _tracks_in(examples_folder())


def famous_paths() -> dict[str, Path]:
    """Return the circuits that were traced from real ones, by the names that open them."""
    return _tracks_in(famous_folder())


def famous_credit() -> str:
    """Return the credit that goes with every list of the famous circuits."""
    return _(
        "Traced from the outlines in Tomislav Bacinger's f1-circuits, under the MIT licence. "
        "Not endorsed by any circuit or racing series."
    )


def is_bundled(path: Path) -> bool:
    """Tell whether a path is that of an example or a famous circuit."""
    return path.parent in (examples_folder(), famous_folder())


def _tracks_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob(f"*{TRACK_SUFFIX}"))}


def locate_track(name: str | Path) -> Path:
    """Return the file of that name or, if there is none, the example or famous circuit."""
    path = Path(name)
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it takes names of any length
        return path
    bundled = example_paths() | famous_paths()
    if example := bundled.get(str(name).lower().removesuffix(TRACK_SUFFIX)):
        return example
    raise InputError(
        _(
            "There is no file or example called “{name}”. `trackforge examples` lists the examples."
        ).format(name=name)
    )


def open_track(name: str | Path) -> "Track":
    """Read a track file, or a bundled circuit by its name."""
    from trackforge.files.tracks import load_track

    return load_track(locate_track(name))
