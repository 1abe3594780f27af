"""The command `edit`."""

from typing import Annotated

import typer


def edit(track: Annotated[str | None, typer.Argument(metavar="[TRACK]")] = None) -> int:
    from trackforge.ui.startup.launch import launch

    return launch(track)
