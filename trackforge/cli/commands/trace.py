"""The command `trace`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from trackforge.assist import tracing
from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.cli.options import (
    BoxesOption,
    BoxOption,
    EdgeOption,
    JsonOption,
    LanesOption,
    NameOption,
    RulesOption,
    SetOption,
    TableOption,
    number_option,
    output_option,
    with_constraints,
)
from trackforge.cli.output_file import OverwriteOption, check_output
from trackforge.cli.terminal import print_json, print_line, progress_bar
from trackforge.files.tracks import save_track
from trackforge.track.code import code_of
from trackforge.track.edits.table import set_edge, turn_to_table
from trackforge.track.games import analyse
from trackforge.track.model import empty_track
from trackforge.track.segment import DEFAULT_LANES
from trackforge.track.summary import measurements


def trace(
    outline: Annotated[
        Path, typer.Argument(metavar=_("OUTLINE"), help=_("A GeoJSON, GPX, SVG or CSV file."))
    ],
    rules: RulesOption,
    size: Annotated[int | None, number_option(_("At most so many segments."))] = None,
    box: BoxOption = False,
    boxes: BoxesOption = None,
    set_file: SetOption = None,
    table: TableOption = None,
    edge: EdgeOption = None,
    line: Annotated[
        str | None,
        typer.Option(metavar=_("NAME"), help=_("The name or number of the line to trace.")),
    ] = None,
    reverse: Annotated[
        bool, typer.Option("--reverse", help=_("Drive against the line's direction."))
    ] = False,
    name: NameOption = "",
    lanes: LanesOption = DEFAULT_LANES,
    count: Annotated[int, number_option(_("How many circuits."))] = tracing.DEFAULT_COUNT,
    as_json: JsonOption = False,
    output: Annotated[Path | None, output_option("FILE", _("Write the first as a track."))] = None,
    overwrite: OverwriteOption = False,
) -> None:
    from trackforge.files.outlines.reading import read_outlines

    like = replace(empty_track(rules), name=name, lanes=lanes)
    like = with_constraints(like, box, boxes, set_file, table)
    like = like if edge is None else set_edge(like, edge)
    check_output(output, overwrite)
    lines = read_outlines(outline).lines
    names = [each.name for each in lines]
    chosen = lines[0 if line is None else _line_index(names, line)]
    if line is None and len(lines) > 1:
        message = _("Tracing “{line}”. Choose another with --line: {lines}.")
        print_line(message.format(line=chosen.name, lines=_numbered(names)), err=True)
    points = chosen.points[::-1] if reverse else chosen.points
    with progress_bar(_("Tracing")) as progress:
        found = tracing.trace(points, like, size, count, progress)
    if output:
        save_track(turn_to_table(replace(found[0].track, name=name)), output)
    if as_json:
        rows = [
            {"code": code_of(analyse(track).lap), "segments": len(track.segments), "misfit": misfit}
            for track, misfit, _placement in found
        ]
        print_json({"circuits": rows, "line": chosen.name, "lines": names})
        return
    for number, circuit in enumerate(found, 1):
        _print_circuit(number, circuit)
    if output:
        print_line(_("Wrote the first circuit to {file}.").format(file=output))


def _print_circuit(number: int, circuit: tracing.TracedCircuit) -> None:
    analysis = analyse(circuit.track)
    likeness = _("likeness {percent:.0f}%").format(percent=100 * (1 - circuit.misfit))
    print_line(f"{number}. {' · '.join([*measurements(analysis), likeness])}")
    print_line(code_of(analysis.lap))


def _line_index(names: list[str], wanted: str) -> int:
    """Find a line by its exact name, by its name in any case, or by its number from 1."""
    typed = " ".join(wanted.split())
    numbers = [str(number) for number in range(1, len(names) + 1)]
    folded = [name.casefold() for name in names]
    for keys, key in (names, typed), (folded, typed.casefold()), (numbers, typed):
        if key in keys:
            return keys.index(key)
    message = _("The file has no line “{line}”. It has these: {lines}.")
    raise InputError(message.format(line=excerpt(wanted), lines=_numbered(names)))


def _numbered(names: list[str]) -> str:
    entry = _("{number} “{name}”")
    return ", ".join(entry.format(number=at, name=name) for at, name in enumerate(names, 1))
