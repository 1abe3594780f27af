"""Export a track's board, and tell the user what came of it."""

from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, ngettext
from trackforge.base.progress import Progress, unwatched
from trackforge.base.units import format_size
from trackforge.drawing.board import draw_board
from trackforge.export.font import missing_warning
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.write import Exported, export_drawing
from trackforge.track.model import Track
from trackforge.track.survey import survey


def export_board(
    track: Track,
    path: Path,
    options: ExportOptions,
    progress: Progress = unwatched,
    *,
    neutral: bool = False,
) -> Exported:
    if not track.segments:
        raise InputError(_("The track has no segments, so there is nothing to export."))
    return export_drawing(draw_board(survey(track), neutral=neutral), path, options, progress)


def report(exported: Exported, path: Path) -> list[str]:
    """What was written, then any warning."""
    if exported.layout is Layout.POSTER:
        done = ngettext(
            "Wrote {file}: a board of {size} on {count} sheet. Print it at actual size (100%).",
            "Wrote {file}: a board of {size} on {count} sheets. Print it at actual size (100%).",
            exported.sheets,
        )
    else:
        done = _("Wrote {file}: a board of {size}.")
    lines = [done.format(file=path, size=format_size(*exported.size), count=exported.sheets)]
    return lines + missing_warning(exported.missing)
