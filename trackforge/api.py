"""The functions that other programs may rely on, with `trackforge.engine`.

See docs/reference/python.md.
"""

from pathlib import Path

from trackforge.base.errors import InputError, RuleError, TrackforgeError
from trackforge.base.terms import Terms
from trackforge.course.course import Course
from trackforge.export.board import export_board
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


def export(track: Track, path: str | Path) -> None:
    """Write an A4 poster, an SVG or a PNG, by the path's suffix."""
    export_board(track, Path(path), ExportOptions())
