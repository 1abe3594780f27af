"""The arguments and options that several commands share, and the track that they choose."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.limits import require_between
from trackforge.base.units import parse_size
from trackforge.files.examples import open_track
from trackforge.files.sets import load_set
from trackforge.track.edits.routing import choose_route_named
from trackforge.track.edits.segment_set import use_set
from trackforge.track.faces import standard_set
from trackforge.track.model import MAX_BOXES, Track

TrackArgument = Annotated[
    str, typer.Argument(metavar=_("TRACK"), help=_("A track file, or the name of an example."))
]
RulesOption = Annotated[Game, typer.Option(case_sensitive=False, help=_("The game."))]
NameOption = Annotated[str, typer.Option(help=_("The title on the board."))]
LanesOption = Annotated[int, typer.Option(metavar="3|4", help=_("GP's lanes."))]
EdgeOption = Annotated[str | None, typer.Option(metavar=_("LENGTH"), help=_("A segment's edge."))]
RouteOption = Annotated[
    str | None, typer.Option(metavar=_("NAME"), help=_("The route, where the board has several."))
]
LapsOption = Annotated[
    int | None, typer.Option(metavar="N", help=_("The number of laps, instead of the track's own."))
]
BoxOption = Annotated[bool, typer.Option("--box", help=_("Use only what the Formule box holds."))]
BoxesOption = Annotated[
    int | None, typer.Option(metavar="N", help=_("So many boxes, or so many of the set."))
]
SetOption = Annotated[
    Path | None, typer.Option("--set", metavar=_("FILE"), help=_("An owner's set, as the box."))
]
TableOption = Annotated[
    str | None, typer.Option(metavar=_("SIZE"), help=_("The table to fit, such as 120x80cm."))
]
CarsOption = Annotated[
    int | None, typer.Option(metavar="N", help=_("The number of cars; 6 by default."))
]
PaperOption = Annotated[
    str, typer.Option(help=_("A name such as A3, SRA3 or Letter, or a size such as 33x48cm."))
]
JsonOption = Annotated[bool, typer.Option("--json", help=_("Print one JSON document."))]


def number_option(help_text: str) -> Any:
    return typer.Option(metavar="N", help=help_text)


def output_option(metavar: str, help_text: str) -> Any:
    return typer.Option("--output", "-o", metavar=metavar, help=help_text)


def chosen_track(name: str, route: str | None = None, laps: int | None = None) -> Track:
    """Open a file or an example, on the route and with the laps that the options give."""
    track = open_track(name)
    if route is not None:
        track = choose_route_named(track, route)
    return track if laps is None else track.with_terms(replace(track.route.terms, laps=laps))


def with_constraints(
    track: Track, box: bool, boxes: int | None, set_file: Path | None, table: str | None
) -> Track:
    """Return the track with the box and the table that the options give, in place of its own."""
    if boxes is not None:
        require_between(_("The number of boxes"), boxes, 1, MAX_BOXES)
        track = replace(track, boxes=boxes)
    if box or set_file:
        track = use_set(track, load_set(set_file) if set_file else standard_set(), boxes or 1)
    return track if table is None else replace(track, table_mm=parse_size(table))
