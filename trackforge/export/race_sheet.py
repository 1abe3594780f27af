"""The export of a race sheet, for any game that has one. See docs/manual/race-sheet.md."""

from pathlib import Path

from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.base.progress import Progress, ignore_progress
from trackforge.export.font import missing_characters, missing_warning, require_letters
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.options import A4
from trackforge.files.atomic import write_atomically
from trackforge.files.races import SavedRace
from trackforge.track.model import Track


def export_race_sheet(
    track: Track,
    path: str | Path,
    paper: Paper = A4,
    saved: SavedRace | None = None,
    progress: Progress = ignore_progress,
    *,
    refuse_missing_letters: bool = False,
) -> str:
    """Writes the sheet as a PDF, and returns the characters that no font has."""
    from trackforge.export.formats.pdf import render_pdf

    pages = GAME_EXPORTS[track.game].race_sheet(track, saved).pages(paper)
    if refuse_missing_letters:
        require_letters(item for page in pages for item in page.items)
    title = " – ".join(filter(None, [_("Race sheet"), track.name]))
    content = render_pdf(pages, title, progress)
    progress(1, 1)  # the last chance to cancel
    write_atomically(Path(path), content)
    return missing_characters(item for page in pages for item in page.items)


def require_race_sheet(track: Track) -> None:
    """Refuses a track that can have no race sheet."""
    GAME_EXPORTS[track.game].race_sheet(track, None)


def race_sheet_messages(
    track: Track, saved: SavedRace | None, path: Path, missing: str
) -> list[str]:
    """Says what was written, then gives any warnings."""
    return [
        _("Wrote the race sheet to {file}.").format(file=path),
        *GAME_EXPORTS[track.game].race_sheet(track, saved).warnings(),
        *missing_warning(missing),
    ]
