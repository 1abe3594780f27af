"""A GP's race sheet: one page for the jury, then the protocol. See docs/race-sheet.md."""

from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.base.progress import Progress, ignore_progress
from trackforge.engine import GpRace
from trackforge.export.font import missing_characters, missing_warning
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.gp.race_sheet.code_pages import code_pages
from trackforge.export.gp.race_sheet.front import front_page
from trackforge.export.gp.race_sheet.protocol import protocol_pages
from trackforge.export.options import A4
from trackforge.export.page import require_segments
from trackforge.files.atomic import write_atomically
from trackforge.files.races import SavedRace
from trackforge.track.checks import errors
from trackforge.track.code import code_of
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.games import analyse
from trackforge.track.model import Track

__all__ = ["export_race_sheet", "race_sheet_messages", "require_race_sheet"]


def export_race_sheet(
    track: Track,
    path: str | Path,
    paper: Paper = A4,
    saved: SavedRace | None = None,
    progress: Progress = ignore_progress,
) -> str:
    """Returns the characters that the font lacks. A saved race brings its own terms."""
    require_race_sheet(track)
    analysis = analyse(_as_raced(track, saved))
    pages = [front_page(analysis, paper), *protocol_pages(analysis.track, saved, paper)]
    pages += code_pages(code_of(analysis.lap), paper)
    title = " – ".join(filter(None, [_("Race sheet"), track.name]))
    content = render_pdf(pages, title, progress)
    progress(1, 1)  # the last chance to cancel
    write_atomically(Path(path), content)
    return missing_characters(item for page in pages for item in page.items)


def require_race_sheet(track: Track) -> None:
    """Refuse a track that can have no race sheet."""
    if track.game is not Game.GP:
        raise InputError(
            _(
                "Only GP has a race sheet, and this is a Formule track. "
                "The results of a Formule race can be exported as CSV."
            )
        )
    require_segments(track)


def race_sheet_messages(
    track: Track, saved: SavedRace | None, path: Path, missing: str
) -> list[str]:
    """What was written, then any warnings."""
    lines = [_("Wrote the race sheet to {file}.").format(file=path)]
    analysis = analyse(_as_raced(track, saved))
    if found := errors(analysis):
        warning = _("The track is not legal, and the sheet says so. {finding}")
        lines.append(warning.format(finding=found[0].message))
    if notice := omissions_notice(analysis):
        lines.append(notice)
    return lines + missing_warning(missing)


def _as_raced(track: Track, saved: SavedRace | None) -> Track:
    if saved is None:
        return track
    if isinstance(saved.race, GpRace):
        terms = saved.race.setup.terms
        if (raced := track.with_terms(terms)) == saved.track.with_terms(terms):
            return raced
    raise InputError(_("The race was not run on this track, under its house rules."))
