"""GP's part in the printouts."""

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.drawing.cutout import Cutout
from trackforge.engine import GpRace
from trackforge.export.game import GameExports, RaceSheet
from trackforge.export.gp.kit import gp_pieces, gp_tabletop_pieces
from trackforge.export.gp.race_sheet.sheet import GpRaceSheet
from trackforge.export.gp.rulebook import gp_rulebook
from trackforge.export.gp.score_sheet import score_sheets
from trackforge.export.kit.rules_card import rules_pages
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.files.races import SavedRace
from trackforge.track.model import Track


class GpExports(GameExports):
    """GP's rules card, score sheet, kit pieces and race sheet."""

    def reference_pages(self, track: Track, options: ExportOptions) -> list[Page]:
        rules = _rules(track)
        if options.race:
            assert isinstance(options.race.race, GpRace)
            track = track.with_terms(options.race.race.setup.terms)
        book = gp_rulebook(rules, track.route.terms, options.theme)
        return [*rules_pages(book, track.name, options), *score_sheets(track, rules, options)]

    def kit_pieces(self, track: Track, options: ExportOptions) -> list[Cutout]:
        return gp_pieces(track, _rules(track), options)

    def tabletop_pieces(self, track: Track, options: ExportOptions) -> list[Cutout]:
        return gp_tabletop_pieces(track, _rules(track), options.theme)

    def set_instructions(self) -> list[str]:
        corners = _(
            "To make a corner, lay a pair of markers across the road. Lay a run-off beside its "
            "end, so that +1 touches the corner’s last field and the return lane the next field. "
            "Turn the run-off over for the other side of the road."
        )
        return [corners]

    def race_sheet(self, track: Track, saved: SavedRace | None) -> RaceSheet:
        return GpRaceSheet(track, saved)


def _rules(track: Track) -> GpRules:
    assert isinstance(track.house_rules, GpRules)
    return track.house_rules
