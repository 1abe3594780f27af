"""The functions that other programs may rely on, with `trackforge.engine`.

See docs/reference/python.md.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from trackforge.base.errors import InputError, RuleError, TrackforgeError
from trackforge.base.progress import Progress, ignore_progress
from trackforge.base.schema import parse
from trackforge.base.terms import Terms
from trackforge.base.units import parse_length
from trackforge.course.course import Course
from trackforge.drawing.checks import board_findings
from trackforge.export.board import export_board
from trackforge.export.choices import ground_named, landscape_named, layout_named, panels_named
from trackforge.export.formats import layout_for
from trackforge.export.options import ExportOptions
from trackforge.files.examples import open_track
from trackforge.files.tracks import save_track
from trackforge.improve.options import Aim, ImproveOptions
from trackforge.track import checks
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.courses import course_of
from trackforge.track.findings import Finding
from trackforge.track.games import analyse
from trackforge.track.model import Track

if TYPE_CHECKING:
    from trackforge.improve.results import Improvements
    from trackforge.improve.sponsor import RouteRanking

__all__ = [
    "InputError",
    "RuleError",
    "Terms",
    "TrackforgeError",
    "circuit_code",
    "course",
    "export",
    "findings",
    "improve",
    "open_track",
    "rank_routes",
    "save_track",
    "track_from_codes",
]


def findings(track: Track) -> tuple[Finding, ...]:
    """Return all that the checks find wrong or doubtful in a track."""
    return board_findings(analyse(track))


def circuit_code(track: Track) -> str:
    """Return the circuit code of the track's chosen route."""
    return code_of(analyse(track).lap)


def course(track: Track) -> Course:
    """Return what the engine races on. Raise `RuleError` if the track is not legal."""
    checks.require_valid(analyse(track))
    return course_of(analyse(track).lap)


def export(
    track: Track,
    path: str | Path,
    *,
    layout: str | None = None,
    landscape: str | None = None,
    ground: str | None = None,
    bleed: float | str | None = None,
    panels: str | None = None,
    cuts_only: bool = False,
) -> None:
    """Write an A4 poster, an SVG, a PNG or a virtual tabletop's ZIP, by the path's suffix.

    The keywords are the options of the command `export`. A bleed that is a number is in mm.
    """
    chosen = None if layout is None else layout_named(layout)
    options = ExportOptions(
        layout_for(Path(path), chosen, cuts_only=cuts_only, in_panels=panels is not None),
        bleed=parse_length(bleed) if isinstance(bleed, str) else bleed,
        landscape=None if landscape is None else landscape_named(landscape),
        ground=None if ground is None else ground_named(ground),
        panels=None if panels is None else panels_named(panels),
        cuts_only=cuts_only,
    )
    export_board(track, Path(path), options)


def improve(
    track: Track,
    *,
    aim: str | None = None,
    scope: str = ImproveOptions.scope,
    minutes: int | None = None,
    cars: int | None = None,
    seed: int = ImproveOptions.seed,
    effort: float = ImproveOptions.effort,
    processes: int | None = None,
    progress: Progress = ignore_progress,
) -> "Improvements":
    """Find the few edits that clearly make the race better, as the command `improve` does."""
    from trackforge.improve import search

    wishes = {"scope": scope, "minutes": minutes, "cars": cars, "seed": seed, "effort": effort}
    options = parse(ImproveOptions, wishes | {"aim": aim or Aim.implied_by(minutes)})
    return search.improve(track, options, processes, progress)


def rank_routes(
    track: Track,
    *,
    minutes: int | None = None,
    cars: int | None = None,
    seed: int = ImproveOptions.seed,
    effort: float = ImproveOptions.effort,
    processes: int | None = None,
    progress: Progress = ignore_progress,
) -> "RouteRanking":
    """Rank a board's legal routes and start lines by how they race, as the command `rank` does."""
    from trackforge.improve import sponsor

    aim = Aim.implied_by(minutes)
    options = ImproveOptions(aim=aim, minutes=minutes, cars=cars, seed=seed, effort=effort)
    return sponsor.rank_routes(track, options, processes, progress)
