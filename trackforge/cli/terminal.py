"""What commands write to the terminal: lines, tables, JSON and progress bars."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.wording import one_line

if TYPE_CHECKING:
    from trackforge.files.races import Recording


def print_line(text: str, *, err: bool = False) -> None:
    """Print a line, so that users' names reach the terminal as text and never as control codes."""
    typer.echo(one_line(text), err=err)


def print_json(document: object) -> None:
    typer.echo(json.dumps(document, indent=2))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """Print a blank line, then the rows with all columns but the first aligned right."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    print_line("")
    for first, *rest in rows:
        cells = (str(cell).rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        print_line("   ".join([str(first).ljust(widths[0]), *cells]))


def print_recording(recording: "Recording", as_json: bool, **more: object) -> None:
    """Print a race move by move, or as a JSON document with `more` as further keys."""
    if as_json:
        print_json(
            {"moves": recording.moves, "result": recording.result, "over": recording.over} | more
        )
    else:
        for line in recording.transcript:
            print_line(line)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Show a bar on standard error while the block runs, if that is a terminal."""
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)
