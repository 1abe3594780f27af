"""All that a game needs besides its board and dice. See docs/kit.md."""

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.export.cutting import cut_sheets
from trackforge.export.formule.rulebook import formule_rulebook
from trackforge.export.gp.rulebook import gp_rulebook
from trackforge.export.gp.score_sheet import score_sheet
from trackforge.export.kit.pieces import formule_pieces, gp_pieces
from trackforge.export.kit.rules_card import rules_pages
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.track.model import Track

__all__ = ["kit_pages"]


def kit_pages(
    track: Track, options: ExportOptions, progress: Progress = ignore_progress
) -> list[Page]:
    """The pages to keep whole, then the sheets to cut up. The track needs no segments."""
    rules, terms, theme = track.house_rules, track.route.terms, options.theme
    if isinstance(rules, GpRules):
        whole = rules_pages(gp_rulebook(rules, terms, theme), track.name, options)
        whole.append(score_sheet(track, rules, options))
        pieces = gp_pieces(track, rules, options)
    else:
        whole = rules_pages(formule_rulebook(rules, theme), track.name, options)  # type: ignore
        pieces = formule_pieces(track, rules, options)  # type: ignore
    whole = [page._replace(sheet=str(number)) for number, page in enumerate(whole, 1)]
    title = track.name.strip() or _("Cars, cards and tokens")
    cut = cut_sheets(pieces, options, title, progress, len(whole) + 1)
    return whole + [
        page._replace(bookmark=_("Pieces to cut out, sheet {sheet}").format(sheet=page.sheet))
        for page in cut
    ]
