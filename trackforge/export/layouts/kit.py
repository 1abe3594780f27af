"""The kit: all that a game needs besides its board and dice. See docs/manual/kit.md."""

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.export.cutting.sheets import cut_sheets
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page, numbered_sheets
from trackforge.track.model import Track


def kit_pages(
    track: Track, options: ExportOptions, progress: Progress = ignore_progress
) -> list[Page]:
    """Lays out the pages to keep whole, then the sheets to cut up. The track needs no segments."""
    game = GAME_EXPORTS[track.game]
    whole, pieces = game.reference_pages(track, options), game.kit_pieces(track, options)
    whole = numbered_sheets(whole)
    title = track.name.strip() or _("Cars, cards and tokens")
    cut = cut_sheets(pieces, options, title, progress, len(whole) + 1)
    return whole + [
        page._replace(bookmark=_("Pieces to cut out, sheet {sheet}").format(sheet=page.sheet))
        for page in cut
    ]
