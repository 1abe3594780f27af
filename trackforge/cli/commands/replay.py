"""The command `replay`."""

from pathlib import Path
from typing import Annotated

import typer

from trackforge.base.i18n import _
from trackforge.cli.options import JsonOption
from trackforge.cli.terminal import print_line, print_recording


def replay(
    file: Annotated[Path, typer.Argument(metavar=_("RACE"), help=_("A saved race."))],
    as_json: JsonOption = False,
) -> None:
    from trackforge.files.races import load_recording

    recording = load_recording(file)
    print_recording(recording, as_json, checked=recording.note is None)
    if recording.note:
        print_line(recording.note, err=True)
