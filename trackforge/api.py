"""The functions that other programs may rely on, with `trackforge.engine`.

See docs/reference/python.md.
"""

from pathlib import Path

from trackforge.base.errors import InputError, RuleError, TrackforgeError
from trackforge.base.terms import Terms
from trackforge.base.units import parse_length
from trackforge.course.course import Course
from trackforge.export.board import export_board
from trackforge.export.choices import ground_named, landscape_named, layout_named, panels_named
from trackforge.export.formats import layout_for
from trackforge.export.options import ExportOptions
from trackforge.files.examples import open_track
from trackforge.files.tracks import save_track
from trackforge.track import checks
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.courses import course_of
from trackforge.track.findings import Finding
from trackforge.track.games import analyse
from trackforge.track.model import Track

__all__ = [
    "InputError",
    "RuleError",
    "Terms",
    "TrackforgeError",
    "circuit_code",
    "course",
    "export",
    "findings",
    "open_track",
    "save_track",
    "track_from_codes",
]


def findings(track: Track) -> tuple[Finding, ...]:
    """Return all that the checks find wrong or doubtful in a track."""
    return checks.check(analyse(track))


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
