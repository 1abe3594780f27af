"""What other programs may rely on, together with `trackforge.engine`. See docs/python.md."""

from pathlib import Path

from trackforge.base.errors import InputError, RuleError, TrackforgeError
from trackforge.base.terms import Terms
from trackforge.course.formule import FormuleCourse
from trackforge.course.gp import GpCourse
from trackforge.export.board import export_board
from trackforge.export.options import ExportOptions
from trackforge.files.examples import open_track
from trackforge.files.tracks import save_track
from trackforge.track import checks
from trackforge.track.code import code_of, track_from_codes
from trackforge.track.courses import course_of
from trackforge.track.model import Track
from trackforge.track.survey import survey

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


def findings(track: Track) -> tuple[checks.Finding, ...]:
    return checks.check(survey(track))


def circuit_code(track: Track) -> str:
    return code_of(survey(track).lap)


def course(track: Track) -> FormuleCourse | GpCourse:
    """What the engine races on. Raises `RuleError` if the track is not legal."""
    checks.require_valid(survey(track))
    return course_of(survey(track).lap)


def export(track: Track, path: str | Path) -> None:
    """An A4 poster, an SVG or a PNG, by the path's suffix."""
    export_board(track, Path(path), ExportOptions())
