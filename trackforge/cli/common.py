"""The arguments and the output that several commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

import typer

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, unwatched
from trackforge.files.examples import open_track
from trackforge.track.edits.marking import set_terms
from trackforge.track.edits.routing import choose_route_named
from trackforge.track.model import Track

TrackArgument = Annotated[
    str, typer.Argument(metavar="TRACK", help=_("A track file, or the name of an example."))
]
RouteOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=_("The route, where the board has several."))
]
LapsOption = Annotated[
    int | None, typer.Option(metavar="N", help=_("The number of laps, instead of the track's own."))
]
JsonOption = Annotated[bool, typer.Option("--json", help=_("Print one JSON document."))]


def chosen_track(name: str, route: str | None = None, laps: int | None = None) -> Track:
    track = open_track(name)
    if route is not None:
        track = choose_route_named(track, route)
    return track if laps is None else set_terms(track, replace(track.route.terms, laps=laps))


def say(text: str) -> None:
    """Users' names reach the terminal as text, never as control codes."""
    typer.echo("".join(character if character.isprintable() else " " for character in text))


def say_json(document: object) -> None:
    typer.echo(json.dumps(document, indent=2))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)
