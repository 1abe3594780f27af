"""What every command checks before it writes to the file that `-o` names."""

from pathlib import Path
from typing import Annotated

import typer

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.atomic import require_writable
from trackforge.files.documents import holds_saved_work

OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help=_("Let -o replace a track, a set or a race."))
]


def check_output(path: Path | None, overwrite: bool, *, export: bool = False) -> None:
    """Refuse a file that cannot be written, or that would be lost. Call it before slow work.

    An export replaces anything but saved work. A track, set or race replaces only an empty file.
    """
    if path is None:
        return
    require_writable(path)
    if overwrite or not path.exists() or not path.stat().st_size:
        return
    if not export:
        message = _("{file} already exists. Choose another name, or add --overwrite to replace it.")
    elif holds_saved_work(path):
        message = _(
            "{file} holds a track, a set or a race. "
            "Choose another name, or add --overwrite to replace it."
        )
    else:
        return
    raise InputError(message.format(file=path))
